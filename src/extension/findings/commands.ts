import { t } from '@vscode/l10n';
import { commands } from 'vscode';
import { count } from '../../core/base/text';
import { localMinute } from '../../core/base/time';
import type { Fix, Severity } from '../../core/checks/finding';
import type { KeyedFinding } from '../../core/checks/findings';
import type { Outcome } from '../../core/operation';
import { type Choice, choose } from '../commands/prompts';
import type { Request } from '../commands/request';
import { unsavedDocuments } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import { type ReportLink, reportPage } from '../report-page';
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

export function presentShipGate({ project, services }: Request, { data }: Outcome<{ findings: KeyedFinding[] }>): void {
  // Only the editor knows of these.
  const unsaved = unsavedDocuments(project, 'all').map(({ uri }): KeyedFinding => {
    const path = project.pathOf(uri) ?? '';
    return { code: 'uncommitted-work', severity: 'error', message: t`Not saved: ${path}`, path, key: path };
  });
  const all = [...unsaved, ...data.findings];
  const list = (title: string, severity: Severity) => ({
    title,
    lines: all
      .filter((each) => each.severity === severity)
      .map((each) => ({ text: each.message, links: linksOf(each) })),
  });
  const [missing, doubts] = [list(t`To settle first`, 'error'), list(t`Worth a look`, 'warning')];
  const { length } = missing.lines;
  const verdict = length > 0 ? t`Not ready to ship: ${count(length, 'thing')} to settle.` : t`Ready to ship.`;
  const again = { title: t`Check again`, operation: 'checkShip', input: {} };
  const lead = { text: t`As of ${localMinute(new Date())}.`, links: [fixLink(again)] };
  const report = { title: verdict, lead, sections: [{ lists: [missing, doubts] }] };
  services.documents.showPage(t`Check Before Shipping`, reportPage(report, project.root));
}

function linksOf(finding: KeyedFinding): ReportLink[] {
  const { path, line } = finding;
  const open: ReportLink[] = path ? [{ title: t`Open`, command: 'reveal', input: { path, line } }] : [];
  return [...open, ...remediesFor(finding).map(fixLink)];
}

function fixLink(fix: Fix): ReportLink {
  return { title: fix.title, command: 'applyFix', input: { fixes: [fix] } };
}
