import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryGit } from '../base/git/run';
import { ORIGINAL_JOURNAL, type Project } from '../base/project/project';
import { isLink } from '../base/store/containment';
import { keepPrivate } from '../base/store/private-files';
import { transact } from '../base/store/transaction';
import { isPrepared, journalFile, OPEN_FOLDER, PREPARED_MARK } from './folder';
import { restoreOwnJournal } from './mirror';

/** Before the first write to a `.devlog`: makes it private unless git tracks it, and brings back what `git clean` took. */
export async function prepareJournal(project: Project): Promise<void> {
  const folder = join(project.root, ORIGINAL_JOURNAL);
  if (isPrepared(project)) return;
  const isTracked = Boolean(project.git && (await tryGit(project.root, ['ls-files', '--', ORIGINAL_JOURNAL])));
  await transact(project, (transaction) => {
    const ignoreFile = `${ORIGINAL_JOURNAL}/.gitignore`;
    if (!isTracked && transaction.read(ignoreFile) === undefined) transaction.write(ignoreFile, '*\n');
    // Git does not follow a link to the `.gitignore` inside it, so the link itself must be ignored.
    if (isLink(folder)) keepPrivate(project, transaction, '.', [ORIGINAL_JOURNAL]);
    transaction.followUps.push(() => {
      const mark = journalFile(project, folder, PREPARED_MARK);
      if (isPrepared(project)) return;
      mkdirSync(join(folder, OPEN_FOLDER), { recursive: true });
      restoreOwnJournal(project);
      writeFileSync(mark, '*\n');
    });
  });
}
