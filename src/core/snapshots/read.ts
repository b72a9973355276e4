import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { isCovered } from '../base/store/containment';
import type { Manifest, Skipped, SnapshotFile } from './manifest';
import { listStored, readManifest, type Stored } from './store';

export type Snapshot = Stored & Manifest;

export interface Selection {
  /** Files or folders. None means all. */
  file: readonly string[];
  staged: boolean;
}

export function openSnapshot(stored: Stored): Snapshot | undefined {
  const manifest = readManifest(stored);
  return manifest && { ...manifest, ...stored };
}

export function readSnapshot(project: Project, id: string): Snapshot {
  const stored = listStored(project).find((candidate) => candidate.id === id.toLowerCase());
  if (!stored) {
    throw new LeftoffError('bad-input', t`No snapshot has the id "${id}". "leftoff snapshot list" shows the ids.`);
  }
  const snapshot = openSnapshot(stored);
  if (snapshot) return snapshot;
  throw new LeftoffError('failed', t`The manifest in ${stored.folder} is damaged, or is that of a newer Leftoff.`);
}

export function isSelected(path: string, { file }: Selection): boolean {
  return file.length === 0 || file.some((asked) => isCovered(path, asked));
}

/** `others` are paths that the caller has found elsewhere. */
export function select(
  { id, state }: Snapshot,
  selection: Selection,
  others: readonly string[] = [],
): { files: SnapshotFile[]; tasks: SnapshotFile[] } {
  const { file, staged } = selection;
  const isAsked = ({ path }: SnapshotFile): boolean => isSelected(path, selection);
  const files = (staged ? state.staged : state.files).filter(isAsked);
  const tasks = staged ? [] : state.tasks.filter(isAsked);
  const found = [...pathsOf([...files, ...tasks]), ...others];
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
