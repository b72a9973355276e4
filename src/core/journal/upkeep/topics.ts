/** Kept topics as `overview` and `resume` tell them. */

import type { Project } from '../../base/project/project';
import { type JournalFile, listJournalFiles } from '../files';
import { journalPath } from '../folder';
import { decode, isRound } from '../format/outline';
import { entriesOf, readCheckpoint, readRound } from '../format/reader';
import type { Carried, Round, RoundStatus } from '../format/round';
import { readKeptHeader } from '../format/topics';
import { readFiles } from '../format/workspace';
import { Log } from '../log/log';
import { checkpointRemovers, checkpointWithoutPrompts, withoutPrompts } from '../report/prompts';
import { readPieces } from './pieces';

export interface Topic extends Carried {
  name: string;
  /** From the root. */
  path: string;
  description?: string;
  keptAt?: string;
  rounds: number;
  from?: string;
  to?: string;
  /** These are the last round's. */
  status?: RoundStatus;
  summary?: string;
  next?: string;
  /** Like the carried lists, the newest first. */
  files: string[];
}

/** By file, from the index of every log. */
export function indexedTopics(project: Project, files = listJournalFiles(project)): Map<string, string> {
  const logs = files.filter(({ kind }) => kind === 'main' || kind === 'branch');
  const rows = logs.flatMap(({ path }) => new Log(project, path).keptIndex());
  // A row that says something wins over one that does not.
  rows.sort((a, b) => Number(Boolean(a.description)) - Number(Boolean(b.description)));
  return new Map(rows.map(({ file, description }) => [file, description]));
}

export function readTopic(
  project: Project,
  file: JournalFile,
  description?: string,
  withInput = false,
): { topic: Topic; rounds: Round[] } {
  const { opening, pieces } = readPieces(file);
  const stored = new Map(pieces.filter(isRound).map((piece) => [piece, readRound(decode(piece.bytes))]));
  const removerFor = checkpointRemovers(withInput ? [] : [...stored.values()]);
  const rounds: Round[] = [];
  const carried = pieces.flatMap((piece): Partial<Carried>[] => {
    if (piece.kind === 'checkpoint') {
      const checkpoint = readCheckpoint(decode(piece.bytes));
      return [checkpointWithoutPrompts(checkpoint, removerFor(checkpoint.heading))];
    }
    const whole = stored.get(piece);
    if (!whole) return [];
    const round = withInput ? whole : withoutPrompts(whole);
    rounds.push(round);
    return [{ decisions: entriesOf(round.handoff.decisions) }, round.sessionHandoff ?? {}];
  });
  const newestFirst = (texts: string[]): string[] => [...new Set(texts.reverse())].filter(Boolean);
  const last = rounds.findLast(({ status }) => status !== 'INTERRUPTED') ?? rounds.at(-1);
  const changes = rounds.flatMap(({ handoff }) => readFiles(handoff.files));
  const topic: Topic = {
    name: file.kind === 'kept' ? file.topic : file.kind === 'branch' ? file.branch : file.name,
    path: journalPath(project, file.name),
    description: description || undefined,
    keptAt: readKeptHeader(decode(opening.bytes)).keptAt,
    rounds: rounds.length,
    from: rounds[0]?.at,
    to: rounds.at(-1)?.at,
    status: rounds.at(-1)?.status,
    summary: last?.summary || undefined,
    next: last?.handoff.next,
    decisions: newestFirst(carried.flatMap((each) => each.decisions ?? [])),
    openQuestions: last?.sessionHandoff?.openQuestions ?? [],
    failedAttempts: newestFirst(carried.flatMap((each) => each.failedAttempts ?? [])),
    files: newestFirst(changes.map(({ path }) => path)),
  };
  return { topic, rounds };
}
