import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import { count } from '../../core/base/text';
import type { Fix } from '../../core/checks/finding';
import type { KeyedFinding } from '../../core/checks/findings';
import type { Outcome } from '../../core/operation';
import { type Choice, choose } from '../commands/prompts';
import type { Request } from '../commands/request';
import { unsavedDocuments } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import { remediesFor } from './remedies';

export function findingChoice(finding: KeyedFinding): Choice<KeyedFinding> {
  const { message, severity } = finding;
  return { value: finding, label: message, icon: severity, detail: remediesFor(finding)[0]?.title };
}

/** Asks only if there are several. */
export async function applyOneOf({ root }: ProjectModel, fixes: Fix[]): Promise<unknown> {
  const choices = fixes.map((value) => ({ value, label: value.title }));
  const fix = fixes[1] ? await choose(t`Fix`, t`What should be done?`, choices) : fixes[0];
  return fix && commands.executeCommand(`leftoff.${fix.operation}`, { root, input: fix.input });
}

export async function presentShipGate(
  { project, title }: Request,
  { data }: Outcome<{ findings: KeyedFinding[] }>,
): Promise<void> {
  // Only the editor knows of these.
  const unsaved = unsavedDocuments(project, 'all').map(({ uri }): KeyedFinding => {
    const path = project.pathOf(uri) ?? '';
    return { code: 'uncommitted-work', severity: 'error', message: t`Not saved: ${path}`, path, key: path };
  });
  const missing = [...unsaved, ...data.findings.filter(({ severity }) => severity === 'error')];
  if (missing.length === 0) return void window.showInformationMessage(t`Ready to ship.`);
  const verdict = t`Not ready to ship: ${count(missing.length, 'thing')} to settle`;
  await applyOneOf(project, remediesFor(await choose(title, verdict, missing.map(findingChoice))));
}
