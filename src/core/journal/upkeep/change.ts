/** The way to rewrite a journal's files: under Leftoff's lock, and under devlog-tracker's where its hooks may run. */
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { LeftoffError, systemCode, unlessMissing } from '../../base/errors';
import type { Head } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import type { Language } from '../../base/project/settings';
import type { Rewrite } from '../../base/store/rewrite';
import { journalFile, journalFolder, journalPath } from '../folder';
import { isRound } from '../format/outline';
import { gapAfter } from '../format/writer';
import { type Journal, withJournal } from '../journal';
import { identifyProcess, isRunning } from '../live-sessions/process';
import { SAMPLE_BYTES } from '../log/log-writer';
import { isMainLog, LAST_NUMBER, lastNumberMark, originLine } from '../log/names';
import { isInherited, languageFor } from '../modes';
import { prepareJournal } from '../prepare';
import { joinPieces, type Piece, type PiecedFile, pieceOf, readPieces } from './pieces';

const WAIT_MILLISECONDS = 5000;
/** Its owner writes the id right after making the folder. */
const NAMELESS_MILLISECONDS = 2000;

/** The plan may run more than once. */
export async function rewriteJournal<T>(
  context: { project: Project; now: Date },
  plan: (journal: Journal, folder: string) => T | Promise<T>,
): Promise<T> {
  const { project } = context;
  const folder = journalFolder(project);
  await prepareJournal(project);
  const lock = isInherited(folder) ? journalFile(project, folder, '.lock') : undefined;
  if (lock) await takeOriginalLock(lock);
  try {
    return await withJournal(context, (journal) => {
      journal.mirror();
      return plan(journal, journalFolder(project));
    });
  } finally {
    if (lock) rmSync(lock, { recursive: true, force: true });
  }
}

async function takeOriginalLock(lock: string): Promise<void> {
  for (const deadline = Date.now() + WAIT_MILLISECONDS; Date.now() < deadline; ) {
    try {
      mkdirSync(lock);
      writeFileSync(join(lock, 'pid'), `${process.pid}\n`);
      return;
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error;
    }
    if (isAbandoned(lock)) rmSync(lock, { recursive: true, force: true });
    else await sleep(50);
  }
  throw new LeftoffError('refused', t`Another program holds ${lock}. Nothing was changed. Try again once it is done.`);
}

function isAbandoned(lock: string): boolean {
  const pid = Number(unlessMissing(() => readFileSync(join(lock, 'pid'), 'utf8')));
  if (Number.isInteger(pid) && pid > 0) return isRunning(identifyProcess(pid)) === false;
  return Date.now() - (unlessMissing(() => statSync(lock).mtimeMs) ?? Date.now()) > NAMELESS_MILLISECONDS;
}

export function readJournalPieces(project: Project, folder: string, name: string): PiecedFile {
  return readPieces({ name, path: journalFile(project, folder, name) });
}

/** A log that does not exist yet. */
export function newLog(project: Project, name: string, head: Head): PiecedFile {
  const opening = pieceOf('opening', isMainLog(name) ? '' : originLine(project, head), '\n');
  return { name, bytes: undefined, eol: '\n', opening, pieces: [] };
}

export function languageOfLog(project: Project, folder: string, { bytes }: PiecedFile): Language {
  return languageFor(project, folder, bytes?.subarray(-SAMPLE_BYTES).toString() ?? '');
}

/** Without bytes, removes the file. */
export function rewriteFile(
  { project, transaction }: Journal,
  { name, bytes }: Pick<PiecedFile, 'name' | 'bytes'>,
  after: Buffer | undefined,
  options?: Pick<Rewrite, 'isDispensable'>,
): void {
  const isSame = bytes && after ? bytes.equals(after) : bytes === after;
  if (!isSame) transaction.rewrite(journalPath(project, name), bytes, after, options);
}

/** A log with only these pieces left. If its highest number has gone, the opening notes it. */
export function logWith({ opening, pieces, eol }: PiecedFile, staying: readonly Piece[]): Buffer {
  const highest = (among: readonly Piece[]): number =>
    among.filter(isRound).reduce((most, { number = 0 }) => Math.max(most, number), 0);
  const text = opening.bytes.toString('latin1');
  const noted = LAST_NUMBER.exec(text);
  if (highest(pieces) <= Math.max(highest(staying), Number(noted?.[1] ?? 0))) {
    return joinPieces([opening, ...staying], eol);
  }
  const mark = lastNumberMark(highest(pieces));
  const marked = noted ? text.replace(LAST_NUMBER, mark) : text + gapAfter(opening.bytes, eol) + mark + eol;
  return joinPieces([{ kind: 'opening', bytes: Buffer.from(marked, 'latin1') }, ...staying], eol);
}
