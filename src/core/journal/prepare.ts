import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryGit } from '../base/git/run';
import { JOURNAL_FOLDER, type Project } from '../base/project/project';
import { isLink } from '../base/store/containment';
import { keepPrivate } from '../base/store/private-files';
import { listFolder } from '../base/store/read';
import { transact } from '../base/store/transaction';
import { BEGAN_FILE, isPrepared, journalFile, OPEN_FOLDER, PREPARED_MARK } from './folder';
import { restoreOwnJournal } from './mirror';

/** Before the first write: makes the folder private unless git tracks it, and brings back what `git clean` took. */
export async function prepareJournal(project: Project): Promise<void> {
  const folder = join(project.root, JOURNAL_FOLDER);
  if (isPrepared(project)) return;
  const isTracked = Boolean(project.git && (await tryGit(project.root, ['ls-files', '--', JOURNAL_FOLDER])));
  await transact(project, (transaction) => {
    const ignoreFile = `${JOURNAL_FOLDER}/.gitignore`;
    if (!isTracked && transaction.read(ignoreFile) === undefined) transaction.write(ignoreFile, '*\n');
    // Git does not look behind a link for that file.
    if (isLink(folder)) keepPrivate(project, transaction, '.', [JOURNAL_FOLDER]);
    transaction.followUps.push(() => {
      const mark = journalFile(project, folder, PREPARED_MARK);
      if (isPrepared(project)) return;
      mkdirSync(join(folder, OPEN_FOLDER), { recursive: true });
      restoreOwnJournal(project);
      const isNew = !listFolder(folder).some((name) => /\.md$|^\.enabled$/i.test(name));
      if (isNew) writeFileSync(journalFile(project, folder, BEGAN_FILE), '{}');
      writeFileSync(mark, '*\n');
    });
  });
}
