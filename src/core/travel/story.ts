/** What the brief tells beside the tasks and files: the last rounds and sessions, test results, and the editor's trail. */
import { join } from 'node:path';
import { passOver } from '../base/errors';
import { type Head, readHead } from '../base/git/status';
import { contentHash } from '../base/hash';
import type { Project } from '../base/project/project';
import { transact } from '../base/store/transaction';
import { readDisposableJson } from '../base/store/user-file';
import { readConversation, type Work } from '../brief/conversation/conversation';
import { LAST_BYTES } from '../brief/conversation/digest';
import { journalParts } from '../brief/parts/journal';
import { settledHalt } from '../brief/parts/sessions';
import { judgeRun, standingRuns } from '../brief/standing-runs';
import { isSessionId } from '../clients/clients';
import { usesJournal } from '../journal/folder';
import { readRound } from '../journal/format/reader';
import type { Round } from '../journal/format/round';
import { writeRound } from '../journal/format/writer';
import { withJournal } from '../journal/journal';
import { readSessions } from '../journal/live-sessions/read';
import { journalOfBranch } from '../journal/rounds';
import type { Context } from '../operation';
import { isEntry } from '../snapshots/manifest';
import { storedTestResults, testRunPath } from '../task/claims/run-result';
import { placesOf, readWorkspaceState } from '../task/leave-point';
import type { RunResult } from '../task/records';
import type { Task } from '../task/tasks';
import { addEdits, storedEdits } from '../trail/edits';
import { withoutErased } from '../transcripts/erased';
import { findTranscripts } from '../transcripts/find';
import { keptFolder } from '../transcripts/folders';
import { ERASED_AT, keepCopy } from '../transcripts/kept';
import type { PastSession } from '../transcripts/model';
import { readSession } from '../transcripts/read';
import type { Clone } from './clone';
import type { Parcel } from './parcel';

type Story = Parcel['story'];

const MOST_ROUNDS = 15;
const REMEMBERED_ROUNDS = 500;

function keyOf({ agent, session, at, input }: Round): string {
  return contentHash([agent, session, at, input.trim()].join());
}

function remember({ history }: Clone, rounds: Round[]): void {
  history.rounds = [...new Set([...history.rounds, ...rounds.map(keyOf)])].slice(-REMEMBERED_ROUNDS);
}

export async function packStory(context: Context, clone: Clone, task: Task | undefined): Promise<Story> {
  const { project, now } = context;
  const head = await readHead(project);
  const journal = usesJournal(project) ? (await journalParts(context, task)).rounds : undefined;
  // A round that is still running would never be brought up to date. Its session tells of it.
  const rounds = (journal?.read(MOST_ROUNDS) ?? [])
    .filter(({ isOpen, status }) => !isOpen || status !== 'IN_PROGRESS')
    .reverse();
  remember(clone, rounds);
  const { work, others } = await readConversation(context, task, journal);
  const quoted = [...(work?.ids ?? []), ...others.map(({ id }) => id)].filter(isSessionId);
  const heard = usesJournal(project) ? readSessions(project) : [];
  const sessions: Story['sessions'] = [];
  for (const transcript of quoted.length > 0 ? await findTranscripts(project) : []) {
    const lastBytes = transcript.id === work?.id ? LAST_BYTES.atHand : LAST_BYTES.backdrop;
    const session =
      quoted.includes(transcript.id) && (await readSession(project, transcript, { lastBytes }).catch(passOver));
    if (session)
      sessions.push({
        ...session,
        halt: settledHalt(session, heard, now),
        path: '',
        children: undefined,
        isKept: undefined,
      });
  }
  return {
    rounds: rounds.map((round) => writeRound({ ...round, number: 1 }, 'en')),
    sessions,
    tests: await packTests(project, work),
    places: placesOf(project, task, head).filter((place) => isEntry(place)),
    edits: storedEdits(project).filter((edit) => edit.branch === head.branch && isEntry(edit)),
  };
}

/** A pass that only a transcript shows is judged by the files' times, which a pull renews. So it travels with their contents. */
async function packTests(project: Project, work: Work | undefined): Promise<string | undefined> {
  const { commit, files = [] } = await readWorkspaceState(project);
  const runs: RunResult[] = [];
  for (const run of await standingRuns(project, work)) {
    if (!('work' in run)) runs.push(run);
    else if (run.passed && (await judgeRun(project, run)).changed?.length === 0)
      runs.push({ at: run.at, command: run.command, passed: true, commit, files });
  }
  const [last, ...earlier] = runs;
  return last && JSON.stringify({ ...last, earlier });
}

export async function bringStory(context: Context, clone: Clone, story: Story, head: Head): Promise<void> {
  const { project } = context;
  await bringRounds(
    context,
    clone,
    story.rounds.map((block) => readRound(block)),
    head,
  );
  await bringSessions(context, story.sessions as unknown as PastSession[]);
  if (story.edits.length > 0) addEdits(project, story.edits);
  const { tests } = story;
  if (!tests) return;
  await transact(project, (transaction) => {
    const lastRun = (): number => Date.parse(storedTestResults(transaction, head.branch)[0]?.at ?? '') || 0;
    const path = testRunPath(project, head.branch);
    const [own, ownRun] = [transaction.read(path), lastRun()];
    transaction.copy(path, tests);
    if (own && lastRun() <= ownRun) transaction.copy(path, own);
  });
}

async function bringRounds(context: Context, clone: Clone, rounds: Round[], head: Head): Promise<void> {
  const journal = rounds.length > 0 ? journalOfBranch(context, head) : undefined;
  const present = journal ? [...journal.openRounds(), ...journal.closedRounds(4 * MOST_ROUNDS)] : [];
  const known = new Set([...clone.history.rounds, ...present.map(keyOf)]);
  const fresh = rounds.filter((round) => !known.has(keyOf(round)));
  if (fresh.length > 0) await withJournal(context, (own) => own.addRounds(head, withoutErased(context.project, fresh)));
  remember(clone, rounds);
}

/** They become kept copies, which the brief, search and erasing read as they do any other. */
async function bringSessions({ project }: Context, sessions: PastSession[]): Promise<void> {
  if (sessions.length === 0 || !project.settings.keepSessions) return;
  const present = await findTranscripts(project);
  const erasedAt = Number(readDisposableJson(join(keptFolder(project), ERASED_AT)) ?? 0);
  for (const session of sessions) {
    const own = present.find(({ agent, id }) => agent === session.agent && id === session.id);
    const isNews = own ? own.isKept && session.modifiedAt > own.modifiedAt + 1 : session.modifiedAt > erasedAt;
    if (isNews) keepCopy(project, withoutErased(project, session));
  }
}
