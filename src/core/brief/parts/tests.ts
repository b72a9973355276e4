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
import type { RunResult } from '../../task/records';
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
  const lines: string[] = [];
  for (const [index, run] of (await standingRuns(project, work)).entries()) {
    const isKept = 'passed' in run;
    const hasPassed = isKept ? run.passed : run.result === 'passed';
    const isNews = hasPassed ? index === 0 : !(isKept && (await isLongPast(project, run, now)));
    if (!isNews || lines.length === MOST_RUNS) continue;
    const result = isKept ? await describeResult(project, run) : work && (await describeRecorded(project, run, work));
    lines.push(
      t`Tests ${result ?? ''} (${ago(run.at ?? work?.endedAt ?? now, now)}): ${commandSpan(run.command ?? '')}`,
    );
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

/**
 * Newest first. The transcript knows best which of its own runs stand, as a hook misses the end of one in the
 * background. But a result that Leftoff has kept is checked against the files' content, so it stands in where it agrees.
 */
async function standingRuns(
  project: Project,
  work: Work | undefined,
): Promise<(RunResult | Work['testRuns'][number])[]> {
  const kept = await readTestResults(project);
  if (!work?.testCommands.length || kept.length === 0) return kept.length > 0 ? kept : (work?.testRuns ?? []);
  const isOfSession = ({ at, command }: RunResult): boolean =>
    Date.parse(at) <= work.modifiedAt + FILE_TIME_BLUR && work.testCommands.some((each) => command?.endsWith(each));
  const own = work.testRuns.map(
    (run) =>
      kept.find(
        (each) => isOfSession(each) && each.command?.endsWith(run.command) && each.passed === (run.result === 'passed'),
      ) ?? run,
  );
  const timeOf = ({ at }: { at?: string }): number => Date.parse(at ?? work.endedAt);
  const others = kept.filter((run) => !isOfSession(run)).reverse();
  const isEarlier = (run: RunResult): boolean => timeOf(run) < timeOf(own[0] ?? {});
  const { standingResults } = await import('../../task/claims/standing-results');
  return standingResults(
    [...others.filter(isEarlier), ...own.toReversed(), ...others.filter((run) => !isEarlier(run))],
    project.root,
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
