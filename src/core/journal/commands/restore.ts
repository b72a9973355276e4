import { rmSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { count, listSome } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { findJournal, isJournalInPlace, isReadFromCopy, journalPath } from '../folder';
import { withJournal } from '../journal';
import { leftJournals, mirrorJournal, restoreTexts, textsIn } from '../mirror';

/** Brings back this work tree's journal, and takes in those of work trees that are gone. It replaces no file. */
export async function restoreLog(_input: object, context: Context): Promise<Outcome<{ files: string[] }>> {
  const { project } = context;
  const ownCopy = isReadFromCopy(project) ? findJournal(project) : undefined;
  const files = ownCopy ? textsIn(ownCopy) : [];
  if (ownCopy || leftJournals(project).length > 0) {
    await withJournal(context, ({ transaction }) => {
      transaction.followUps.push(() => {
        const left = leftJournals(project);
        files.push(...left.flatMap(({ mirror }) => restoreTexts(project, mirror)));
        if (!isJournalInPlace(project) || mirrorJournal(project))
          for (const { mirror } of left) rmSync(mirror, { recursive: true });
      });
    });
  }
  const text =
    files.length > 0
      ? t`Restored ${count(files.length, 'file')} to ${journalPath(project)}/: ${listSome(files, 10)}.`
      : t`The store has no journal to bring back.`;
  return { data: { files }, text };
}
