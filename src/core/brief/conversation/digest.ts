/** Reads the sessions that matter, and keeps of them what a brief can show. */
import { isAbsolute } from 'node:path';
import { passOver } from '../../base/errors';
import { readStatus } from '../../base/git/status';
import { pathsOf } from '../../base/paths';
import type { Project } from '../../base/project/project';
import { firstLine, shorten } from '../../base/text';
import { DAY } from '../../base/time';
import { readSessions } from '../../journal/live-sessions/read';
import type { ListedRound } from '../../journal/rounds';
import { standingResults } from '../../task/claims/standing-results';
import { closingQuestion } from '../../text/prose';
import { firstTellingSentence } from '../../text/sentences';
import { type Candidate, choose, endOf, type Viewpoint } from '../../transcripts/conversation/choose';
import { exchangesOf, RECENT_REQUESTS } from '../../transcripts/conversation/exchanges';
import { passagesOf } from '../../transcripts/conversation/passages';
import { type PastSession, type Transcript, type TranscriptPlace, withoutRewound } from '../../transcripts/model';
import type { Conversation, SessionGist, SessionOutline } from './conversation';
import { messagesOf } from './messages';
import { rank } from './ranking';
import { sessionsIn } from './rounds';

export interface Sources extends Omit<Viewpoint, 'hasWorkedHere'> {
  transcripts: Transcript[];
  /** This branch's, newest first. */
  rounds: ListedRound[];
  hasEveryRound: boolean;
  /** What was asked before this time is about a task that is finished. */
  since: number;
}

/** How much of the end of a transcript is read whole. */
export const LAST_BYTES = { atHand: 800_000, backdrop: 100_000 };

export async function digest(project: Project, sources: Sources): Promise<Conversation> {
  const hasWorkedHere = async ({ id, edits }: PastSession): Promise<boolean> => {
    if (sources.rounds.some(({ session }) => session === id)) return true;
    const uncommitted = pathsOf((await readStatus(project)).files);
    return edits.slice(-5).some(({ path }) => uncommitted.includes(path));
  };
  const { work, others } = await choose(candidatesIn(project, sources), { ...sources, hasWorkedHere });
  const atHand = work.at(-1);
  if (!atHand) return { others: others.map(gistOf) };
  const { messages, question } = messagesOf(work);
  const { commits, pushes, pullRequests, edits, failure, todos } = atHand;
  const requests = exchangesOf(atHand).map(({ request }) => request);
  const isWithin = (most: number, { line }: TranscriptPlace): boolean => line >= (requests.at(-most)?.line ?? 0);
  const ownEdits = edits.filter(({ path }) => !isAbsolute(path) && !/^[a-z]:[\\/]/i.test(path)).reverse();
  const editedAfter = ({ line }: TranscriptPlace): string[] =>
    ownEdits.flatMap((edit) => (edit.line > line ? edit.path : []));
  const isRecent = (entry: TranscriptPlace): boolean =>
    editedAfter(entry).length === 0 ||
    (isWithin(RECENT_REQUESTS, entry) && !(endOf(atHand) - Date.parse(entry.at ?? '') > DAY));
  const known = atHand.testRuns.filter(({ result }) => result !== 'unknown').slice(-30);
  const runs = standingResults(known, atHand.folder).filter((run, index) =>
    run.result === 'failed' ? isRecent(run) : index === 0,
  );
  const pushedUpTo = Math.max(pushes.at(-1)?.line ?? 0, pullRequests[0]?.line ?? 0);
  const subjects = commits.map(({ message }) => firstLine(message));
  return {
    work: {
      ...outlineOf(atHand),
      question: atHand.halt?.question ?? question,
      title: work.findLast(({ title }) => title)?.title,
      ids: work.map(({ id }) => id),
      startedAt: work[0]?.startedAt ?? work[0]?.turns[0]?.at,
      summaryBy: work.findLast(({ turns }) => turns.some(({ role }) => role === 'compaction'))?.id,
      modifiedAt: atHand.modifiedAt,
      isResumable: Boolean(atHand.path && !atHand.isKept),
      ranking: rank(messages, subjects.slice(-4).join(' ')),
      edited: [...new Set(ownEdits.map(({ path }) => path))],
      failure: failure && isWithin(1, failure) ? { ...failure, editedSince: editedAfter(failure) } : undefined,
      testRuns: runs.map((run) => ({ ...run, editedSince: editedAfter(run) })),
      testCommands: [...new Set(known.map(({ command }) => command))],
      todos: todos.flatMap((todo) =>
        !todo.done && isWithin(atHand.halt ? RECENT_REQUESTS : 1, todo) ? todo.text : [],
      ),
      unpushed: subjects.filter((_subject, index) => pushedUpTo > 0 && (commits[index]?.line ?? 0) > pushedUpTo),
    },
    others: others.map(gistOf),
  };
}

/** A session's transcript where it can be read, else its rounds in the journal. */
function candidatesIn(project: Project, { transcripts, rounds, hasEveryRound, since }: Sources): Candidate[] {
  const recorded = rounds.length > 0 ? sessionsIn(rounds, readSessions(project), hasEveryRound) : [];
  const recent = (session: PastSession | undefined): PastSession | undefined => {
    const turns = session?.turns.filter(({ at }) => !(Date.parse(at ?? '') < since)) ?? [];
    return session && turns.length > 0 ? { ...session, turns } : undefined;
  };
  const read = async (transcript: Transcript, isBackdrop: boolean): Promise<PastSession | undefined> => {
    const { readSession } = await import('../../transcripts/read');
    const lastBytes = isBackdrop ? LAST_BYTES.backdrop : LAST_BYTES.atHand;
    const session = await readSession(project, transcript, { lastBytes }).then(withoutRewound, passOver);
    return recent(
      session && exchangesOf(session).length > 0 ? session : recorded.find(({ id }) => id === transcript.id),
    );
  };
  return [
    ...transcripts.map((transcript) => ({
      ...transcript,
      read: (isBackdrop: boolean) => read(transcript, isBackdrop),
    })),
    ...recorded
      .filter(({ id }) => !transcripts.some((transcript) => transcript.id === id))
      .map((session) => ({ ...session, read: async () => recent(session) })),
  ].sort((a, b) => b.modifiedAt - a.modifiedAt);
}

function outlineOf(session: PastSession): SessionOutline {
  const { agent, id, branch, halt } = session;
  return {
    agent,
    id,
    branch,
    halt,
    askedAt: exchangesOf(session).at(-1)?.request.at,
    endedAt: new Date(endOf(session)).toISOString(),
  };
}

function gistOf(session: PastSession): SessionGist {
  const last = exchangesOf(session).at(-1);
  const reply = session.halt ? '' : (last?.said.at(-1)?.text ?? '');
  return {
    ...outlineOf(session),
    request: passagesOf(last?.request.text ?? '', { isTyped: true })[0]?.text ?? '',
    reply: shorten(firstTellingSentence(reply), 300),
    question: session.halt?.question ?? closingQuestion(reply),
  };
}
