/** Carries a plan out in one transaction, after a backup of every file that it changes. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Head } from '../../../base/git/status';
import type { Language } from '../../../base/project/settings';
import { secondsTime } from '../../../base/time';
import { journalPath } from '../../folder';
import type { Journal } from '../../journal';
import type { LoggedBranch } from '../branch-states';
import { languageOfLog, logWith, newLog, rewriteFile } from '../change';
import { changeIndex } from '../index-block';
import { joinPieces, type PiecedFile, pieceOf } from '../pieces';
import { type KeptFacts, keptDescriptions, writeKeptHeader, writeKeptRow } from './kept-file';
import { type Moves, parcelsOf, planMoves } from './moves';
import type { Group } from './plan';
import type { Source, Stock } from './stock';

export const BACKUP_FOLDER = '.keep-all-backup';

interface Keeping {
  journal: Journal;
  folder: string;
  head: Head;
  stock: Stock;
  branches: readonly LoggedBranch[];
}

/** Without `after`, the file goes. */
interface Draft {
  file: Pick<PiecedFile, 'name' | 'bytes'>;
  after?: Buffer;
}

type Rows = Map<string, ((language: Language) => string) | undefined>;

/** Returns paths from the root. */
export function applyPlan(keeping: Keeping, groups: readonly Group[]): { backup: string; removed: string[] } {
  const { journal, stock, branches } = keeping;
  const over = branches.filter(({ state }) => state === 'merged' || state === 'gone').map(({ file }) => file);
  const mayGo = (source: Source): boolean =>
    source.kind === 'kept'
      ? !groups.some(({ existing }) => existing === source)
      : source.kind === 'archive' || (over.includes(source.name) && source.name !== stock.current);
  const moves = planMoves(groups, mayGo);
  const rows: Rows = new Map();
  const drafts = [...draftKeptFiles(keeping, moves, rows), ...draftLogs(keeping, moves, rows, mayGo)].filter(
    ({ file, after }) => !(after && file.bytes?.equals(after)),
  );
  const backup = backUp(keeping, drafts);
  for (const { file, after } of drafts) rewriteFile(journal, file, after);
  return {
    backup,
    removed: drafts.flatMap(({ file, after }) => (after ? [] : journalPath(journal.project, file.name))),
  };
}

/** Those that take rounds come first. Fills in their index rows. */
function draftKeptFiles({ journal, stock }: Keeping, { arriving, staying }: Moves, rows: Rows): Draft[] {
  const descriptions = keptDescriptions(stock.sources);
  const takers = new Set([...arriving.keys()].map(({ existing }) => existing));
  const givers = [...staying.keys()].filter((source) => source.kind === 'kept' && !takers.has(source));
  const targets = [
    ...[...arriving].map(([group, parcels]) => ({ ...group, parcels })),
    ...givers.map((existing) => ({ existing, file: existing.name, description: undefined, parcels: [] })),
  ];
  return targets.map(({ file: name, existing, description, parcels }) => {
    const own = existing && parcelsOf(existing, staying.get(existing) ?? existing.pieces);
    const all = [...(own?.parcels ?? []), ...parcels].sort(
      ({ round: a }, { round: b }) =>
        a.time - b.time || (a.source === b.source ? (a.piece.line ?? 0) - (b.piece.line ?? 0) : 0),
    );
    const file = existing ?? { name, bytes: undefined };
    const facts: KeptFacts = {
      rounds: all.map(({ round }) => round),
      existing,
      description: description || descriptions.get(name),
      keptAt: secondsTime(journal.now),
      isPlain: !stock.acrossAll && !existing,
    };
    rows.set(name, all[0] && ((language) => writeKeptRow(facts, language)));
    if (!all[0]) return { file };
    const { eol } = existing ?? all[0].round.source;
    const header = pieceOf('opening', writeKeptHeader(facts), eol);
    return { file, after: joinPieces([header, ...(own?.before ?? []), ...all.flatMap(({ pieces }) => pieces)], eol) };
  });
}

/** The current log's index gains the rows; those of other logs are only kept true. */
function draftLogs(keeping: Keeping, { staying }: Moves, rows: Rows, mayGo: (source: Source) => boolean): Draft[] {
  const { journal, folder, head, stock } = keeping;
  const draft = (file: PiecedFile, pieces = file.pieces): Draft => {
    const addsIn = file.name === stock.current ? languageOfLog(journal.project, folder, file) : undefined;
    return { file, after: logWith(file, changeIndex({ pieces, eol: file.eol }, { kind: 'kept', rows, addsIn })) };
  };
  const logs = stock.sources.filter(({ kind }) => kind !== 'kept');
  const drafts = logs.map((source) => {
    const left = staying.get(source);
    const isEmpty = left?.length === 0 && !/\S/.test(source.opening.bytes.toString().replace(/<!--.*?-->/g, ''));
    return isEmpty && mayGo(source) ? { file: source } : draft(source, left);
  });
  return logs.some(({ name }) => name === stock.current)
    ? drafts
    : [...drafts, draft(newLog(journal.project, stock.current, head))];
}

function backUp({ journal, folder }: Keeping, drafts: readonly Draft[]): string {
  const stamp = secondsTime(journal.now).slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  let backup = `${BACKUP_FOLDER}/${stamp}`;
  for (let copy = 2; existsSync(join(folder, backup)); copy++) backup = `${BACKUP_FOLDER}/${stamp}-${copy}`;
  // Git may track the journal, and has no use for these.
  journal.transaction.write(journalPath(journal.project, `${BACKUP_FOLDER}/.gitignore`), '*\n');
  for (const { file } of drafts) rewriteFile(journal, { name: `${backup}/${file.name}`, bytes: undefined }, file.bytes);
  return journalPath(journal.project, backup);
}
