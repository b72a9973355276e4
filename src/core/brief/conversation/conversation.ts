/** The one reading of the agents' sessions that every brief quotes. It is kept until a transcript or the journal changes. */
import { passOver } from '../../base/errors';
import { readHead } from '../../base/git/status';
import { CachedAnswer } from '../../base/store/cache';
import { DAY, HOUR } from '../../base/time';
import type { AgentName } from '../../clients/clients';
import { timeOf } from '../../journal/format/reader';
import type { ListedRound } from '../../journal/rounds';
import type { Context } from '../../operation';
import type { Task } from '../../task/tasks';
import { lastFinishedAt } from '../../task/vault';
import { findTranscripts } from '../../transcripts/find';
import { type Failure, GIST_CACHE, type Halt, type TestRun } from '../../transcripts/model';
import type { Ranking } from './excerpt';

export interface SessionOutline {
  agent: AgentName;
  id: string;
  branch?: string;
  /** When its last request was made. */
  askedAt?: string;
  endedAt: string;
  halt?: Halt;
  /** What it last asked the user. */
  question?: string;
}

/** Enough of a session for one line. */
export interface SessionGist extends SessionOutline {
  request: string;
  reply?: string;
}

export interface Work extends SessionOutline {
  title?: string;
  /** This session's id, and those of the sessions that it went on from. */
  ids: string[];
  startedAt?: string;
  /** The session that wrote the summary which is quoted. */
  summaryBy?: string;
  /** When its transcript was last written, in milliseconds. */
  modifiedAt: number;
  /** Its agent has the transcript on this machine, and so can go on with it. */
  isResumable: boolean;
  ranking: Ranking;
  /** The last edited first. */
  edited: string[];
  failure?: Failure & { editedSince: string[] };
  /** Those that still stand, newest first. */
  testRuns: (TestRun & { editedSince: string[] })[];
  /** Those of all its last runs that had a result. */
  testCommands: string[];
  todos: string[];
  /** The subjects of the commits that it made after its last push, if it has pushed. */
  unpushed: string[];
}

export interface Conversation {
  work?: Work;
  others: SessionGist[];
}

const ROUNDS_READ = 15;
const TRANSCRIPTS_READ = 12;
/** Raise it when a conversation is read or ranked differently. */
const FORMAT = 3;

/** The branch's last rounds, newest first. */
export interface Rounds {
  latest: ListedRound[];
  read(most: number): ListedRound[];
}

export async function readConversation(
  { project, actor }: Context,
  task: Task | undefined,
  journal: Rounds | undefined,
): Promise<Conversation> {
  const rounds = journal?.latest ?? [];
  // An untrusted folder could pass for one whose sessions are another project's.
  const found = project.isTrusted ? ((await findTranscripts(project).catch(passOver)) ?? []) : [];
  if (found.length + rounds.length === 0) return { others: [] };
  const since = lastFinishedAt(project);
  const transcripts = found.filter(
    ({ id, modifiedAt }, index) => modifiedAt >= since && (index < TRANSCRIPTS_READ || id === actor.session),
  );
  const isKnown = [...transcripts.map(({ id }) => id), ...rounds.map(({ session }) => session)].includes(actor.session);
  // Not the status, which git works out meanwhile.
  const { branch } = await readHead(project);
  // People often name a task when its work has begun.
  const notBefore = task?.goal && task.record ? Date.parse(task.record.started) - HOUR : 0;
  const viewpoint = {
    branch,
    notBefore,
    reader: isKnown ? actor.session : undefined,
    since,
  };
  const versions = transcripts.map(({ id, version }) => [id, version]);
  const cache = new CachedAnswer<Conversation>(project, GIST_CACHE, [FORMAT, viewpoint, versions, rounds]);
  const known = cache.read();
  if (known) return known;
  // Reading rounds takes time, and most only repeat a transcript.
  const isQuoted = rounds.some(
    ({ session, at }) =>
      !transcripts.some(({ id }) => id === session) && (timeOf(at) ?? 0) > (transcripts[0]?.modifiedAt ?? 0) - DAY,
  );
  const all = (isQuoted && journal?.read(ROUNDS_READ)) || rounds;
  const sources = { ...viewpoint, transcripts, rounds: all, hasEveryRound: isQuoted && all.length < ROUNDS_READ };
  return cache.keep(await (await import('./digest')).digest(project, sources));
}
