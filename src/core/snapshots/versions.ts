/** Files as they were at a snapshot. It holds those that were uncommitted, and git has the others. */

import { paced } from '../base/pace';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { isSkipped, type SnapshotFile } from './manifest';
import { type Target, withLineEndsOf } from './merge';
import { isSelected, readSnapshot, type Selection, type Snapshot, select } from './read';
import { readCommittedSince, readUncommitted, readVersions } from './repositories';
import { readCopy } from './store';
import { copyOf, WorkTree } from './work-tree';

const MOST_CLEAN_FILES = 1000;

/** The committed versions of the files that had no changes at the snapshot, and differ now. */
export async function readCleanVersions(
  project: Project,
  { state }: Snapshot,
  selection: Selection,
): Promise<Target[]> {
  if (selection.staged || state.stash) return [];
  const [{ files }, { changes }] = await Promise.all([readUncommitted(project), readCommittedSince(project, state)]);
  const held = new Set(pathsOf([...state.files, ...state.tasks]));
  const tracked = files.flatMap(({ path, code, renamedFrom }) => (code === '??' ? [] : (renamedFrom ?? path)));
  const wanted = [...new Set([...tracked, ...pathsOf(changes)])]
    .filter((path) => !held.has(path) && isSelected(path, selection) && !isSkipped(state, path))
    .slice(0, MOST_CLEAN_FILES)
    .map((path) => ({ path }));
  const tree = new WorkTree(project.root);
  return [...(await readVersions(project, state, wanted))].flatMap(([{ path }, committed]) => {
    const present = tree.read(path);
    const data = present ? withLineEndsOf(present.data, committed) : committed;
    return present?.data.equals(data) ? [] : { path, copy: copyOf(data, present?.content.mode ?? 0o644) };
  });
}

/**
 * Reads and verifies every copy, so that a damaged snapshot fails before anything is changed. A file that had no
 * changes at the snapshot counts only if it is named itself.
 */
export async function readSelected(
  project: Project,
  snapshot: Snapshot,
  selection: Selection,
): Promise<{ files: Target[]; clean: Target[]; tasks: SnapshotFile[] }> {
  const found = selection.file.length > 0 ? await readCleanVersions(project, snapshot, selection) : [];
  const clean = found.filter(({ path }) => selection.file.includes(path));
  const { files: entries, tasks } = select(snapshot, selection, pathsOf(clean));
  const files: Target[] = [];
  await paced(entries, ({ path, content }) => {
    files.push({ path, copy: content && { content, data: readCopy(snapshot, path, content) } });
  });
  return { files, clean, tasks };
}

/** The exact bytes; for a link, its target. Nothing if the snapshot records that no file was there. */
export async function readSnapshotFile(
  project: Project,
  id: string,
  path: string,
  { staged = false } = {},
): Promise<Buffer | undefined> {
  const snapshot = readSnapshot(project, id);
  const { files, clean, tasks } = await readSelected(project, snapshot, { file: [path], staged });
  const task = tasks.find((entry) => entry.path === path)?.content;
  return task ? readCopy(snapshot, path, task) : [...files, ...clean].find((file) => file.path === path)?.copy?.data;
}
