import { join, relative, sep } from 'node:path';
import { t } from '@vscode/l10n';
import { pathsOf } from '../base/paths';
import { realPath } from '../base/store/containment';
import { count, listAll, listSome, shellWord } from '../base/text';
import type { Context } from '../operation';
import type { Skipped, State } from './manifest';
import { isSelected, type Selection, type Snapshot } from './read';

const MOST_LINES = 40;

export function describeContents({ files, staged, tasks }: State): string {
  const parts = [
    files.length > 0 ? count(files.length, 'file') : t`no uncommitted work`,
    staged.length > 0 && count(staged.length, 'staged version'),
    tasks.length > 0 && count(tasks.length, 'task'),
  ];
  return listAll(parts.filter((part) => part !== false));
}

/** Indented lines under a heading, or nothing. */
export function section(heading: string, lines: readonly string[], most = MOST_LINES): string[] {
  const rest = lines.length > most ? [t`and ${lines.length - most} more`] : [];
  return lines.length > 0 ? [heading, ...[...lines.slice(0, most), ...rest].map((line) => `  ${line}`)] : [];
}

export function describeSkipped(skipped: readonly Skipped[], heading = t`Not kept:`): string[] {
  return section(
    heading,
    skipped.map(({ path, reason }) => `${path} (${reason})`),
  );
}

/** For a command that is run in the folder where this one was. */
export function fileOption({ project, folder }: Context, path: string): string {
  const typed = relative(realPath(folder), join(project.root, path)).replaceAll(sep, '/');
  return ` --file ${shellWord(typed || '.')}`;
}

export function stagedHint(verb: 'diff' | 'restore', { id, state }: Snapshot, selection: Selection): string[] {
  const paths = selection.staged ? [] : pathsOf(state.staged).filter((path) => isSelected(path, selection));
  const hint = t`Another version was staged of ${listSome(paths, 5)}: leftoff snapshot ${verb} ${id} --staged`;
  return paths.length > 0 ? [hint] : [];
}
