import { join } from 'node:path';
import { readOtherWorktrees } from '../../base/git/worktrees';
import { inPlaceTaskFolder, type Project, TASK_FILE, TASK_FILE_PATTERN } from '../../base/project/project';
import { namesIn } from '../../base/store/glance';
import { foldersFor } from '../../base/store/locate';
import { listingOf } from '../../base/store/marks';
import { savedName } from '../../base/store/spelling';
import type { Source } from '../model';
import { folderSource } from './files';

const isShelved = (name: string): boolean => /^\w+\.md$/.test(name);

export async function taskSources(project: Project): Promise<Source[]> {
  const shelves = (shelf: string): string[] => foldersFor(project, `tasks/${shelf}`);
  const filesIn = (folder: string, pattern: RegExp): string[] =>
    namesIn(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));
  const readers = () => import('../readers/task');

  // Which copy of an open task counts depends on all the others, so they are one source.
  const files = [
    ...[project.root, ...(await readOtherWorktrees(project))].flatMap((root) => [
      join(root, savedName(root, TASK_FILE)),
      ...filesIn(join(root, inPlaceTaskFolder(project)), TASK_FILE_PATTERN),
    ]),
    ...foldersFor(project, 'tasks').flatMap((folder) => filesIn(folder, TASK_FILE_PATTERN)),
    ...shelves('written').flatMap((folder) => filesIn(folder, /\.md$/)),
  ];
  const { marks, version } = listingOf(files);
  const open: Source = {
    kind: 'task',
    key: 'open',
    version,
    split: async () => (await readers()).openTaskParts(project),
  };
  const shelved = (shelf: string, reader: 'readTaskFile' | 'readForgotten'): Source[] =>
    shelves(shelf).flatMap((folder) =>
      folderSource(project, { kind: 'task', folder, loadReader: async () => (await readers())[reader] }, isShelved),
    );
  const past = [...shelved('finished', 'readTaskFile'), ...shelved('forgotten', 'readForgotten')];
  return marks.some(Boolean) ? [open, ...past] : past;
}
