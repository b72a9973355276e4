/** The test runs that stand, whether Leftoff has kept them or only a transcript shows them, and what has changed since. */
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { readLastCommit } from '../base/git/branches';
import { readCommits } from '../base/git/history';
import { readStatus } from '../base/git/status';
import { pathsOf } from '../base/paths';
import { isHandoffPath, type Project } from '../base/project/project';
import { changedAt } from '../base/store/glance';
import { listSome } from '../base/text';
import { describeResult, filesChangedSince, readTestResults } from '../task/claims/run-result';
import type { RunResult } from '../task/records';
import type { Work } from './conversation/conversation';

const FILE_TIME_BLUR = 1000;

interface SessionRun extends Pick<RunResult, 'at' | 'passed'> {
  command: string;
  editedSince: string[];
  work: Work;
}

export type StandingRun = RunResult | SessionRun;

interface Judgement {
  /** Nothing if git cannot tell. */
  changed?: string[];
  /** Such as "passed before these files changed: a.ts". */
  result: string;
}

/**
 * Newest first. The transcript knows best which of its own runs stand, as a hook misses the end of one in the
 * background. But a result that Leftoff has kept is checked against the files' content, so it stands in where it agrees.
 */
export async function standingRuns(project: Project, work: Work | undefined): Promise<StandingRun[]> {
  const kept = await readTestResults(project);
  if (!work?.testCommands.length) return kept;
  const isOfSession = ({ at, command }: RunResult): boolean =>
    Date.parse(at) <= work.modifiedAt + FILE_TIME_BLUR && work.testCommands.some((each) => command?.endsWith(each));
  const own = work.testRuns.map(({ at = work.endedAt, command, result, editedSince }): StandingRun => {
    const passed = result === 'passed';
    const same = kept.find((each) => isOfSession(each) && each.command?.endsWith(command) && each.passed === passed);
    return same ?? { at, command, passed, editedSince, work };
  });
  if (kept.length === 0) return own;
  const others = kept.filter((run) => !isOfSession(run)).reverse();
  const isEarlier = ({ at }: RunResult): boolean => Date.parse(at) < Date.parse(own[0]?.at ?? work.endedAt);
  const { standingResults } = await import('../task/claims/standing-results');
  return standingResults(
    [...others.filter(isEarlier), ...own.toReversed(), ...others.filter((run) => !isEarlier(run))],
    project.root,
  );
}

export async function judgeRun(project: Project, run: StandingRun): Promise<Judgement> {
  if (!('work' in run))
    return { changed: await filesChangedSince(project, run), result: await describeResult(project, run) };
  const { passed, editedSince, work } = run;
  const uncommitted = pathsOf((await readStatus(project)).files);
  // A file's time may have changed without its content, which is reason enough to doubt a pass but not a failure.
  const changed = [...new Set([...editedSince, ...(passed ? await touchedSince(project, run, uncommitted) : [])])];
  const names = listSome(changed, 2);
  if (passed)
    return { changed, result: names ? t`passed before these files changed: ${names}` : t`passed in the session` };
  if (names) return { changed, result: t`failed before these files changed: ${names}` };
  if (await hasCommittedSince(project, work.endedAt)) return { result: t`failed before the last commit` };
  const hadEdits = work.edited.some((path) => uncommitted.includes(path));
  return { changed, result: hadEdits ? t`failed in the session, with uncommitted edits` : t`failed in the session` };
}

async function hasCommittedSince(project: Project, time: string): Promise<boolean> {
  return Date.parse((await readLastCommit(project))?.at ?? '') > Date.parse(time);
}

/** A transcript shows only what the agent's edit tools did. What commands and people did shows in the files' times. */
async function touchedSince(project: Project, { at, work }: SessionRun, uncommitted: string[]): Promise<string[]> {
  const ran = Date.parse(at);
  // Git keeps whole seconds.
  const since = new Date(ran - FILE_TIME_BLUR).toISOString();
  const commits =
    (await hasCommittedSince(project, since)) &&
    (await readCommits(project, ['HEAD', `--since=${since}`], { withFiles: true }));
  const committed = (commits || []).flatMap(({ files, parents }) => (parents.length > 0 ? files : []));
  return [...uncommitted, ...work.edited, ...committed].filter((path) => {
    const time = changedAt(join(project.root, path));
    // Where a session was copied here together with its files, they all have the time of the copying.
    const isCopy =
      work.edited.includes(path) && time > Date.parse(work.endedAt) && time <= work.modifiedAt + FILE_TIME_BLUR;
    return time > ran && !isCopy && !isHandoffPath(path);
  });
}
