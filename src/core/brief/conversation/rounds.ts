/** The journal's rounds as sessions, for an agent whose transcript cannot be read or whose journal another tool kept. */
import { groupBy } from '../../base/group';
import type { ClientName } from '../../clients/clients';
import { timeOf } from '../../journal/format/reader';
import { readFiles } from '../../journal/format/workspace';
import { IN_FLIGHT, WAITING } from '../../journal/live-sessions/closed-round';
import type { Session } from '../../journal/live-sessions/session';
import type { ListedRound } from '../../journal/rounds';
import type { Halt, PastSession, Turn } from '../../transcripts/model';

const ROLES = { answer: 'prompt', asked: 'answer' } as const;

/** The rounds come newest first, and so do the sessions. */
export function sessionsIn(rounds: ListedRound[], heard: Session[], isWhole: boolean): PastSession[] {
  const groups = groupBy(rounds.toReversed(), ({ agent, session }) => `${agent} ${session}`);
  return [...groups.values()].reverse().flatMap((own) => {
    const [first, last] = [own[0], own.at(-1)];
    if (!first || !last) return [];
    // A round's heading has only its start, to the second.
    const { round: open, last: closed, seenAt = '' } = heard.find(({ id }) => id === last.session) ?? {};
    const known = last.isOpen
      ? open && { at: open.at, end: open.heldAt ?? seenAt }
      : closed?.number === last.number && { at: closed.at, end: closed.closedAt };
    const startOf = (round: ListedRound): string => (round === last && known ? known.at : isoTime(round));
    // A killed client's round is closed long after it was last heard from.
    const endedAt = known ? [known.end, seenAt].sort()[0] : isoTime(last);
    const edits = own.flatMap(({ handoff }, line) => readFiles(handoff.files).map(({ path }) => ({ path, line })));
    return {
      agent: last.agent as ClientName,
      id: last.session ?? '',
      path: '',
      version: '',
      modifiedAt: Date.parse(endedAt ?? ''),
      startedAt: last.session && (isWhole || first !== rounds.at(-1)) ? startOf(first) : undefined,
      endedAt,
      turns: own.flatMap((round, line) => turnsOf(round, line, startOf(round))),
      halt: haltOf(last),
      files: edits.map(({ path }) => path),
      edits,
      commits: [],
      pushes: [],
      testRuns: [],
      pullRequests: [],
      todos: [],
    };
  });
}

function isoTime({ at }: ListedRound): string {
  return new Date(timeOf(at) ?? 0).toISOString();
}

function turnsOf(round: ListedRound, line: number, at: string): Turn[] {
  const { input, segments, summary, reply, status } = round;
  const turn = (role: Turn['role'], text: string): Turn[] => (text ? [{ role, text, line, at }] : []);
  const question = stateAfter(WAITING, round);
  // Unless the agent wrote it, the summary is the reply's start, or says that the turn was cut off.
  const isOwnSummary = status !== 'INTERRUPTED' && !reply.includes(summary.slice(0, 20));
  return [
    ...turn('prompt', input),
    ...segments.flatMap(({ kind, text }) =>
      kind === 'notice' || kind === 'tick' ? [] : turn(kind ? ROLES[kind] : 'reply', text),
    ),
    ...turn(
      'reply',
      [isOwnSummary && summary, reply, question && !reply.includes(question) && question].filter(Boolean).join('\n\n'),
    ),
  ];
}

/** The rest of the line of the round's state that begins so. */
function stateAfter(opening: string, { handoff: { state = '' } }: ListedRound): string | undefined {
  return state
    .split('\n')
    .findLast((line) => line.startsWith(opening))
    ?.slice(opening.length);
}

function haltOf(round: ListedRound): Halt | undefined {
  const { status, reason = 'unknown', isOpen } = round;
  if (status === 'INTERRUPTED') return { reason, tool: stateAfter(IN_FLIGHT, round) };
  return isOpen && status === 'IN_PROGRESS' && !stateAfter(WAITING, round) ? {} : undefined;
}
