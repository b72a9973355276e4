/** The gate before a merge: it turns what must not be shipped into errors, each with its next command. */

import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { shellWord } from '../../base/text';
import type { Context } from '../../operation';
import { liveItems } from '../../task/item';
import { quoted } from '../../task/quoted';
import { readOpenTasks } from '../../task/tasks';
import { splitUncommitted } from '../../task/work/uncommitted';
import { keyOf } from '../dismissals';
import type { Finding } from '../finding';
import type { KeyedFinding } from '../findings';
import { testFindings } from './ship-tests';

const ALWAYS_BLOCKING = ['uncommitted-work', 'unverified-claim', 'git-unavailable'];
const BLOCKING_AS_WARNINGS = ['stale-build', 'git-operation'];

/** Dismissing hides a reminder, but does not make a tree clean, a claim true or an import work. */
export async function applyShipGate(
  context: Context,
  all: KeyedFinding[],
  dismissed: Set<string>,
): Promise<KeyedFinding[]> {
  const { project } = context;
  if (!project.git)
    throw new LeftoffError(
      'failed',
      t`There is nothing to ship: ${project.root} is not a git repository, or is not trusted.`,
    );
  const [{ active }, { upstream }] = await Promise.all([readOpenTasks(project), readStatus(project)]);
  const foreign = new Set(
    (active ? (await splitUncommitted(context, active)).foreign : []).map(({ file }) => file.path),
  );
  const nextCommand = ({ code, path, command }: Finding): string | undefined => {
    if (code === 'git-unavailable') return 'git status';
    if (code !== 'uncommitted-work') return command;
    if (!path) return upstream?.ahead ? 'git push' : 'git push -u origin HEAD';
    return foreign.has(path)
      ? `git stash push -u -- ${shellWord(path)}`
      : `git add -- ${shellWord(path)} && git commit`;
  };
  const gated = all.flatMap((finding): KeyedFinding[] => {
    const blocks = ALWAYS_BLOCKING.includes(finding.code) || isBrokenImport(finding);
    // The gate judges the tests itself, and more strictly.
    if (finding.code === 'failed-tests' || (!blocks && dismissed.has(finding.key))) return [];
    const isError = blocks || (BLOCKING_AS_WARNINGS.includes(finding.code) && finding.severity === 'warning');
    return [isError ? { ...finding, severity: 'error', command: nextCommand(finding) } : finding];
  });
  const blockers = liveItems(active?.items ?? [], 'risk')
    .filter(({ blocker }) => blocker)
    .map(
      (item): Finding => ({
        code: 'open-blocker',
        severity: 'error',
        message: t`The blocker ${quoted(item)} is open.`,
        path: active?.path,
        line: item.line,
        item: item.id,
        fix: { title: t`Mark it as settled`, operation: 'resolve', input: { id: item.id } },
      }),
    );
  blockers.push(...(await missingImports(project, all.filter(isBrokenImport))));
  const findings = [
    ...blockers.map((finding) => ({ ...finding, key: keyOf(finding) })),
    ...(await testFindings(context)),
    ...gated,
  ];
  return findings.sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}

function isBrokenImport({ code, severity }: Finding): boolean {
  return code === 'untracked-import' && severity === 'error';
}

/** Staging or deleting an untracked file ends the finding about it, and leaves the commit as broken as it was. */
async function missingImports(project: Project, known: Finding[]): Promise<Finding[]> {
  const missing = await (await import('../imports/committed-imports')).findMissingImports(project);
  return missing
    .filter(({ path, line }) => !known.some((finding) => finding.path === path && finding.line === line))
    .map(({ path, line, target }) => ({
      code: 'missing-import',
      severity: 'error',
      message: t`As committed, ${path} imports ${target}, which the commit does not have.`,
      path,
      line,
      evidence: [target],
    }));
}
