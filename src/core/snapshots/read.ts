import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { isCovered } from '../base/store/containment';
import type { Entry, Manifest, Skipped } from './manifest';
import { listStored, readCopy, readManifest, type Stored } from './store';

export type Snapshot = Stored & Manifest;

export interface Selection {
  /** Files or folders. None means all. */
  file: readonly string[];
  staged: boolean;
}

export function readSnapshot(project: Project, id: string): Snapshot {
  const stored = listStored(project).find((candidate) => candidate.id === id.toLowerCase());
  if (!stored) {
    throw new LeftoffError('bad-input', t`No snapshot has the id "${id}". "leftoff snapshot list" shows the ids.`);
  }
  const manifest = readManifest(stored);
  if (manifest) return { ...manifest, ...stored };
  throw new LeftoffError('failed', t`The manifest in ${stored.folder} is damaged, or is that of a newer Leftoff.`);
}

/** The exact bytes; for a link, its target. Nothing if the snapshot records that no file was there. */
export function readSnapshotFile(
  project: Project,
  id: string,
  path: string,
  { staged = false } = {},
): Buffer | undefined {
  const snapshot = readSnapshot(project, id);
  const { files, tasks } = select(snapshot, { file: [path], staged });
  const content = [...files, ...tasks].find((entry) => entry.path === path)?.content;
  return content && readCopy(snapshot, path, content);
}

export function isSelected(path: string, { file }: Selection): boolean {
  return file.length === 0 || file.some((asked) => isCovered(path, asked));
}

export function select({ id, state }: Snapshot, selection: Selection): { files: Entry[]; tasks: Entry[] } {
  const { file, staged } = selection;
  const isAsked = ({ path }: Entry): boolean => isSelected(path, selection);
  const files = (staged ? state.staged : state.files).filter(isAsked);
  const tasks = staged ? [] : state.tasks.filter(isAsked);
  const found = pathsOf([...files, ...tasks]);
  const unknown = file.find((asked) => !found.some((path) => isCovered(path, asked)));
  if (staged && (unknown || found.length === 0)) {
    const what = unknown ? t` of ${unknown}` : '';
    throw new LeftoffError(
      'bad-input',
      t`Snapshot ${id} has no staged version${what} that differed from the work tree.`,
    );
  }
  if (!unknown) return { files, tasks };
  const covers = ({ path }: Skipped): boolean => isCovered(unknown, path.replace(/\/$/, ''));
  const skipped = state.skipped.find(covers);
  const why = skipped
    ? t`It skipped ${skipped.path} (${skipped.reason}).`
    : t`It keeps only what was uncommitted at the time.`;
  throw new LeftoffError('bad-input', t`Snapshot ${id} does not hold ${unknown}. ${why}`);
}
