/** Which of a project's sessions is the work, which led up to it, and which only ran beside it. */
import { isMainBranch } from '../../base/git/branches';
import { DAY, HOUR } from '../../base/time';
import { isQuestion } from '../../text/prose';
import type { PastSession } from '../model';
import { exchangesOf, namesNoWork } from './exchanges';

/** A session that has been found. Reading it takes time, so it is read only if it could matter. */
export interface Candidate {
  id: string;
  modifiedAt: number;
  /** With `isBackdrop`, less of it is read. */
  read(isBackdrop: boolean): Promise<PastSession | undefined>;
}

export interface Viewpoint {
  branch?: string;
  /** The session that the brief is for, if it is an agent's. */
  reader?: string;
  /** A session that ended before this time is about earlier work. */
  notBefore?: number;
  /** Whether a session that names another branch has worked on what is checked out here. */
  hasWorkedHere?(session: PastSession): Promise<boolean>;
}

export interface Choice {
  /** In time order, the session at hand last. */
  work: PastSession[];
  /** Newest first. */
  others: PastSession[];
}

/** A session that ended this long before another began is other work. */
const SAME_WORK = 14 * DAY;
/** A session that was left open this shortly before the work began is still worth a line. */
const JUST_BEFORE = HOUR;
const MOST_READ = 8;
const REQUESTS_THAT_FILL_A_BRIEF = 25;
const MOST_CHAINED = 3;

export const endOf = ({ endedAt, modifiedAt }: PastSession): number => Date.parse(endedAt ?? '') || modifiedAt;
const startOf = (session: PastSession): number => Date.parse(session.startedAt ?? '') || endOf(session);

/** The candidates come newest first. */
export async function choose(candidates: Candidate[], viewpoint: Viewpoint): Promise<Choice> {
  const { branch, reader, notBefore = 0, hasWorkedHere } = viewpoint;
  const elsewhere = new Set<PastSession>();
  const isHere = (session: PastSession): boolean => !elsewhere.has(session);
  const readersFirst = candidates.toSorted((a, b) => Number(b.id === reader) - Number(a.id === reader));
  const read: PastSession[] = [];
  let choice: Choice = { work: [], others: [] };
  for (const candidate of readersFirst.slice(0, MOST_READ)) {
    const [earliest] = choice.work;
    const atHand = choice.work.at(-1);
    const isSettled = atHand !== undefined && standingOf(atHand, reader) >= WORKING;
    if (atHand && earliest && candidate.modifiedAt < startOf(earliest) - SAME_WORK) break;
    if (isSettled && candidate.modifiedAt < startOf(atHand) - JUST_BEFORE && !goesOnFromEarlier(choice.work, branch))
      break;
    if (read.length > 0 && candidate.modifiedAt < notBefore) break;
    const session = await candidate.read(isSettled);
    if (!session || exchangesOf(session).length === 0) continue;
    const namesAnother = branch && session.branch && session.branch !== branch && session.recordedBranch !== branch;
    if (namesAnother && !(await hasWorkedHere?.(session))) elsewhere.add(session);
    read.push(session);
    choice = arrange(read, isHere, viewpoint);
  }
  return choice;
}

const [SCRIPTED_LOOK, LOOK, SCRIPTED_CHANGE, WORKING, READERS_OWN] = [0, 1, 2, 3, 4];
const MOST_REQUESTS_OF_A_LOOK = 5;

/** A review, a passing question or a script's single turn is the work only where there is no other. */
function standingOf(session: PastSession, reader?: string): number {
  const exchanges = exchangesOf(session);
  const hasChanged = session.files.length + session.commits.length > 0;
  const isOneTurn = exchanges.length === 1;
  // An agent that was only told to continue is looking for the session before it.
  const isLooking = session.halt && !hasChanged && exchanges.every(({ request }) => namesNoWork(request));
  if (session.id === reader) return isLooking ? -1 : READERS_OWN;
  if (session.isScripted && isOneTurn) return hasChanged ? SCRIPTED_CHANGE : SCRIPTED_LOOK;
  return hasChanged || exchanges.length > MOST_REQUESTS_OF_A_LOOK ? WORKING : LOOK;
}

/** A branch is one piece of work. The main branch holds many, so there a session has to begin with "continue". */
function goesOnFromEarlier(work: PastSession[], branch: string | undefined): boolean {
  const opening = work[0] && exchangesOf(work[0])[0]?.request;
  const hasRoom = work.flatMap(exchangesOf).length < REQUESTS_THAT_FILL_A_BRIEF;
  const isOwnBranch = branch !== undefined && !isMainBranch(branch) && hasRoom;
  return work.length < MOST_CHAINED && (isOwnBranch || (opening !== undefined && namesNoWork(opening)));
}

function arrange(
  read: PastSession[],
  isHere: (session: PastSession) => boolean,
  { branch, reader, notBefore = 0 }: Viewpoint,
): Choice {
  const newestFirst = read.toSorted((a, b) => endOf(b) - endOf(a));
  const recent = newestFirst.filter((session) => session.id === reader || endOf(session) >= notBefore);
  const onBranch = recent.filter((session) => session.id === reader || isHere(session));
  // A branch with no session of its own may have been cut to go on with a turn that broke off.
  const here =
    onBranch.length > 0 ? onBranch : recent.slice(0, 1).filter((each) => each.halt && isMainBranch(each.branch ?? ''));
  const [atHand] = here.toSorted((a, b) => standingOf(b, reader) - standingOf(a, reader));
  if (!atHand) return { work: [], others: newestFirst.slice(0, 1) };
  const work = [atHand];
  const least = Math.min(standingOf(atHand, reader), WORKING);
  for (const session of here) {
    const isBefore = session !== atHand && endOf(session) <= startOf(work[0] ?? atHand);
    const isWork = standingOf(session, reader) >= Math.min(least, LOOK) || session.halt;
    if (isBefore && isWork && goesOnFromEarlier(work, branch)) work.unshift(session);
  }
  const isLeftOpen = (session: PastSession): boolean =>
    Boolean(session.halt) || isQuestion(exchangesOf(session).at(-1)?.said.at(-1)?.text ?? '');
  const others = newestFirst.filter(
    (session) =>
      !work.includes(session) &&
      session.id !== reader &&
      endOf(session) >= startOf(atHand) - (isLeftOpen(session) ? JUST_BEFORE : 0),
  );
  return { work, others };
}
