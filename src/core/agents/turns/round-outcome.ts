/** What the machine knows about a round when its turn is over. Git says what changed; the agent's words do not. */
import { join } from 'node:path';
import type { Commit } from '../../base/git/history';
import { type ChangedFile, readStatus } from '../../base/git/status';
import { changedAt } from '../../base/store/glance';
import { type FileChange, type FileGroup, workspaceOf } from '../../journal/format/workspace';
import type { OpenRound, Session, TurnFacts } from '../../journal/live-sessions/session';
import type { Context } from '../../operation';
import { copyOf, liveItems } from '../../task/item';
import { readWorkspaceState } from '../../task/leave-point';
import { readOpenTasks } from '../../task/tasks';
import { commitsInRound } from './commits';
import { companyOf, recordedInRound } from './recorded';
import { roundMemoOf } from './turn';
import { changedSince, isClaimedBy } from './uncommitted';
import { firstTree, workInVisits } from './visits';

const MAX_COMMITS = 20;

export interface RoundOutcome {
  facts: TurnFacts;
  hasChanged: boolean;
  hasCommitted: boolean;
  hasRecorded: boolean;
}

export async function readOutcome(context: Context, session: Session, round: OpenRound): Promise<RoundOutcome> {
  const { project } = context;
  const first = firstTree(project, session);
  const [made, status, firstStatus, point, visited, { active }, { items, hasRecorded }] = await Promise.all([
    commitsInRound(first, session, round),
    readStatus(project),
    readStatus(first),
    readWorkspaceState(first),
    workInVisits(project, session),
    readOpenTasks(project),
    recordedInRound(context, session),
  ]);
  const { began, commandTimes = [] } = roundMemoOf(session);
  const company = companyOf(first, session);
  // Beside other sessions, a change that no edit explains is this one's only if it came during its commands.
  const mayBeOwn = (path: string): boolean => {
    if (company.length === 0) return true;
    const at = changedAt(join(first.root, path));
    return commandTimes.some(([start, end]) => start <= at && at <= end);
  };
  const own = changedSince(began?.files ?? [], point.files)
    .filter(
      (file) => round.files.includes(file[0]) || (began?.files && mayBeOwn(file[0]) && !isClaimedBy(company, file)),
    )
    .map(([path]) => path);
  const dirty = [...firstStatus.files.filter(({ path }) => own.includes(path)), ...visited.files];
  const uncommitted = [...new Map(dirty.map((file) => [file.path, file])).values()].flatMap(changesOf);
  const mayHaveCommitted = company.length === 0 || commandTimes.length > 0;
  // A work tree's commits may have been merged into the first one.
  const byId = new Map([...(mayHaveCommitted ? made : []), ...visited.commits].map((commit) => [commit.id, commit]));
  const commits = status.isKnown ? filesOf([...byId.values()]) : [];
  const hasChanged = commits.length + (status.isKnown ? uncommitted : round.files).length > 0;
  const isWork = hasChanged || hasRecorded;
  const steps = isWork ? liveItems(active?.items ?? [], 'step') : [];
  // The task's other steps do not keep a round open that has committed its work or ticked a step.
  const hasFinished = commits.length > 0 || items.some(({ kind, done }) => kind === 'step' && done);
  const facts: TurnFacts = {
    files: status.isKnown ? [...commits, { files: uncommitted }] : undefined,
    // A git that did not answer does not make this a folder without git.
    workspace: status.failure ? undefined : workspaceOf(status),
    decisions: liveItems(items, 'decision').map(copyOf),
    openQuestions: liveItems(items, 'question').map(copyOf),
    failedAttempts: liveItems(items, 'attempt').map(copyOf),
    doneWhen: isWork ? active?.document.doneWhen.text : undefined,
    next: steps[0]?.text,
    status: steps[0] && !hasFinished ? 'IN_PROGRESS' : undefined,
  };
  return { facts, hasChanged, hasCommitted: commits.length > 0, hasRecorded };
}

export function changesOf({ path, code, state, renamedFrom }: ChangedFile): FileChange[] {
  const change = state === 'deleted' ? 'deleted' : /[?ARC]/.test(code) ? 'added' : 'changed';
  return [{ path, change }, ...(renamedFrom ? [{ path: renamedFrom, change: 'deleted' as const }] : [])];
}

/** Oldest first. */
export function filesOf(commits: Commit[]): FileGroup[] {
  return commits
    .slice(0, MAX_COMMITS)
    .map(({ id, changes }) => ({ commit: id, files: changes }))
    .reverse();
}
