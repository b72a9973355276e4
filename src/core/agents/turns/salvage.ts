/** What can still be told of a turn that broke off without a hook, perhaps days ago. */
import { join } from 'node:path';
import { readStatus } from '../../base/git/status';
import { changedAt } from '../../base/store/glance';
import { MINUTE } from '../../base/time';
import type { FileChange } from '../../journal/format/workspace';
import type { Session, TurnFacts } from '../../journal/live-sessions/session';
import type { Context } from '../../operation';
import { readWorkspaceState } from '../../task/leave-point';
import { commitsInRound } from './commits';
import { companyOf } from './recorded';
import { changesOf, filesOf } from './round-outcome';
import { describeTestRun } from './test-runs';
import { roundMemoOf } from './turn';
import { changedSince, isClaimedBy } from './uncommitted';
import { firstTree } from './visits';

/** What changed after its last command is someone else's work. */
export async function salvageFacts(context: Context, session: Session): Promise<TurnFacts> {
  const project = firstTree(context.project, session);
  const { round } = session;
  if (!round) return {};
  const { began, commandTimes = [], tests = [] } = roundMemoOf(session);
  const state = tests.map(describeTestRun);
  const [status, { files: dirty }, made] = await Promise.all([
    readStatus(project),
    readWorkspaceState(project),
    commitsInRound(project, session, round),
  ]);
  if (!status.isKnown || !began?.files) return { state };
  // Nobody saw the end of a command that was in flight.
  const guesses = round.inFlight.map(({ at = round.at }) => Date.parse(at) + MINUTE);
  const until = Math.max(0, ...guesses, ...commandTimes.map(([, end]) => end));
  const company = companyOf(project, session);
  const byCommand = changedSince(began.files, dirty)
    .filter((file) => !isClaimedBy(company, file) && changedAt(join(project.root, file[0])) <= until)
    .map(([path]) => path);
  const own = new Set([...round.files, ...byCommand]);
  const commits = filesOf(made.filter(({ at }) => Date.parse(at) <= until));
  const uncommitted = status.files.filter(({ path }) => own.has(path)).flatMap(changesOf);
  const listed = new Set([...commits.flatMap(({ files }) => files), ...uncommitted].map(({ path }) => path));
  // Someone has committed or undone these edits since.
  const gone = round.files.filter((path) => !listed.has(path)).map((path): FileChange => ({ path, change: 'changed' }));
  return { state, files: [...commits, { files: [...uncommitted, ...gone] }] };
}
