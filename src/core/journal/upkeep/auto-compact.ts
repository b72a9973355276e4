/** Keeps the logs of a journal that Leftoff began small, from the hooks. Mostly it costs one look at a size. */
import { join } from 'node:path';
import { sizeOf } from '../../base/store/append';
import type { Context } from '../../operation';
import { BEGAN_FILE, isJournalInPlace, journalFolder, journalPath, readJournalJson } from '../folder';
import { withJournal } from '../journal';
import { isInherited } from '../modes';

const LARGE_BYTES = 256 * 1024;
/** Someone waits for a turn's end, so a log that takes longer is left to the session's. */
const MOST_BYTES = { turn: 1024 * 1024, session: 16 * 1024 * 1024 };

export async function compactIfLarge(
  context: Context,
  name: string | undefined,
  ending: keyof typeof MOST_BYTES,
): Promise<void> {
  const folder = journalFolder(context.project);
  const size = name ? sizeOf(join(folder, name)) : 0;
  if (!name || size < LARGE_BYTES || size > MOST_BYTES[ending] || isInherited(folder)) return;
  const sizes = (readJournalJson(context.project, folder, BEGAN_FILE) ??
    (isJournalInPlace(context.project) ? undefined : {})) as Record<string, number> | undefined;
  // Unfinished rounds and checkpoints stay, and must not set it off at every turn.
  const left = sizes?.[name] ?? 0;
  if (!sizes || (size >= left && size < left + LARGE_BYTES)) return;
  const { compact } = await import('./compact');
  await withJournal(context, (journal) => {
    // The next checkpoint has yet to sum up the newest rounds.
    const { bytes } = compact(journal, folder, name, journal.modes.checkpointRounds);
    journal.transaction.copy(journalPath(context.project, BEGAN_FILE), JSON.stringify({ ...sizes, [name]: bytes }), {
      isBackup: true,
    });
  });
}
