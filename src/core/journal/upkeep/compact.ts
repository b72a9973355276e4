import { t } from '@vscode/l10n';
import { unlessMissing } from '../../base/errors';
import { readHead } from '../../base/git/status';
import { readBytes, sizeOf } from '../../base/store/append';
import { savedName, savedPath } from '../../base/store/spelling';
import type { Context, Outcome } from '../../operation';
import { journalFile, journalPath, requireJournal } from '../folder';
import { isRound } from '../format/outline';
import { gapAfter } from '../format/writer';
import type { Journal } from '../journal';
import { ARCHIVE, logNameFor } from '../log/names';
import { logWith, readJournalPieces, rewriteFile, rewriteJournal } from './change';
import { isFinished, joinPieces } from './pieces';

const FINISHED_THAT_STAY = 5;

interface Compaction {
  /** The log, from the root. */
  file: string;
  moved: number;
  remaining: number;
  /** The log's size now. */
  bytes: number;
}

export async function compactLog(_input: object, context: Context): Promise<Outcome<Compaction>> {
  const { project } = context;
  requireJournal(project);
  const head = await readHead(project);
  const data = await rewriteJournal(context, (journal, folder) =>
    compact(journal, folder, logNameFor(project, folder, head)),
  );
  const { file, moved, remaining } = data;
  const archive = savedPath(project, journalPath(project), ARCHIVE);
  const text =
    moved > 0
      ? t`Requests moved to ${archive}: ${moved}. Still in ${file}: ${remaining}.`
      : t`Nothing to move: ${file} has no more than ${FINISHED_THAT_STAY} finished requests.`;
  return { data, text };
}

/** The archive is only appended to, so the cost does not grow with it. `spared` are the newest rounds, which stay too. */
export function compact(journal: Journal, folder: string, name: string, spared = 0): Compaction {
  const log = readJournalPieces(journal.project, folder, name);
  const rounds = log.pieces.filter(isRound);
  const newest = new Set(rounds.slice(rounds.length - Math.min(spared, rounds.length)));
  const finished = rounds.filter(isFinished);
  const moving = new Set(finished.slice(0, -FINISHED_THAT_STAY).filter((round) => !newest.has(round)));
  const result = {
    file: journalPath(journal.project, name),
    moved: moving.size,
    remaining: rounds.length - moving.size,
  };
  if (moving.size === 0) return { ...result, bytes: log.bytes?.length ?? 0 };
  const archiveName = savedName(folder, ARCHIVE);
  const archive = journalFile(journal.project, folder, archiveName);
  const size = sizeOf(archive);
  const ending = unlessMissing(() => readBytes(archive, Math.max(0, size - 4), size)) ?? Buffer.alloc(0);
  const added = Buffer.concat([Buffer.from(gapAfter(ending, log.eol)), joinPieces([...moving], log.eol)]);
  journal.transaction.append(journalPath(journal.project, archiveName), added, size);
  journal.mirror({ grows: archiveName });
  const after = logWith(
    log,
    log.pieces.filter((piece) => !moving.has(piece)),
  );
  rewriteFile(journal, log, after);
  return { ...result, bytes: after.length };
}
