/** Test results and verified claims, each with what has changed since. */
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { readLocalCommits } from '../../base/git/branches';
import { readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { clip } from '../../base/secrets/mask';
import { modifiedAt } from '../../base/store/glance';
import { listSome } from '../../base/text';
import { ago } from '../../base/time';
import type { Context } from '../../operation';
import { describeResult, isLongPast, readTestResults } from '../../task/claims/run-result';
import { claimState } from '../../task/claims/state';
import { liveItems } from '../../task/item';
import type { Task } from '../../task/tasks';
import type { Work } from '../conversation/conversation';
import { type BriefPart, commandSpan, part } from '../sections/part';

const MOST_RUNS = 3;
const FILE_TIME_BLUR = 1000;
const MOST_CLAIMS = 10;

/** Claims in any other state are findings. */
export async function testsPart(
  { project, now }: Context,
  task: Task | undefined,
  work: Work | undefined,
): Promise<BriefPart> {
  const kept = await readTestResults(project);
  const line = (result: string, at: string, command = ''): string =>
    t`Tests ${result} (${ago(at, now)}): ${commandSpan(command)}`;
  // A run that Leftoff saw is checked against the files' content, which a transcript does not have.
  const unseen =
    work?.testRuns.filter(({ at = work.endedAt }) => !(Date.parse(kept[0]?.at ?? '') >= Date.parse(at))) ?? [];
  const lines: string[] = [];
  for (const run of unseen)
    if (work) lines.push(line(await describeRecorded(project, run, work), run.at ?? work.endedAt, run.command));
  const { standingResults } =
    unseen.length > 0 && kept.length > 0 ? await import('../../task/claims/standing-results') : {};
  const standing = standingResults?.([...unseen, ...kept].reverse(), project.root) ?? kept;
  for (const run of kept.filter((each) => standing.includes(each))) {
    const isNews = run.passed ? run === standing[0] : !(await isLongPast(project, run, now));
    if (isNews && lines.length < MOST_RUNS) lines.push(line(await describeResult(project, run), run.at, run.command));
  }
  for (const claim of liveItems(task?.items ?? [], 'claim').slice(-MOST_CLAIMS)) {
    if (task && (await claimState(project, task, claim)) === 'verified') lines.push(t`Verified: ${clip(claim.text)}`);
  }
  return part(
    { id: 'tests', title: task ? t`Tests and verified claims` : t`Tests`, priority: 'warnings', essential: 2 },
    lines,
    String,
  );
}

/** A transcript shows the agent's own edits. Other changes show in the files' times, and in commits after the session. */
async function describeRecorded(project: Project, run: Work['testRuns'][number], work: Work): Promise<string> {
  const { endedAt, edited, modifiedAt: written } = work;
  const [{ files }, [commit]] = await Promise.all([readStatus(project), readLocalCommits(project)]);
  const accountedFor = (path: string): number =>
    edited.includes(path) ? written + FILE_TIME_BLUR : Date.parse(run.at ?? endedAt);
  const touched = files.flatMap(({ path }) =>
    (modifiedAt(join(project.root, path)) || Infinity) > accountedFor(path) ? path : [],
  );
  const hasPassed = run.result === 'passed';
  // A file's time may have changed without its content, which is reason enough to doubt a pass but not a failure.
  const changed = listSome([...new Set([...run.editedSince, ...(hasPassed ? touched : [])])], 2);
  if (changed)
    return hasPassed
      ? t`passed before these files changed: ${changed}`
      : t`failed before these files changed: ${changed}`;
  if (Date.parse(commit?.at ?? '') > Date.parse(endedAt))
    return hasPassed ? t`passed before the last commit` : t`failed before the last commit`;
  return hasPassed ? t`passed in the session` : t`failed in the session`;
}
