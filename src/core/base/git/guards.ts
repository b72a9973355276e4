/** A repository's settings may have come in an archive, so a read runs nothing that they name. */
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../errors';
import { gitFoldersOf, readGitFile } from './layout';

const NO_DRIVERS = ['--no-ext-diff', '--no-textconv'];
// Inside a submodule git would go by that one's settings.
const NO_SUBMODULES = ['--ignore-submodules=dirty'];
const OPTIONS_OF: Record<string, string[]> = {
  status: NO_SUBMODULES,
  'diff-index': NO_SUBMODULES,
  diff: NO_DRIVERS,
  log: NO_DRIVERS,
  show: NO_DRIVERS,
};
const FILTER_KEY = /^(filter|lfs\.extension)\..*\.(clean|process)$/s;
export const KNOWN_FILTER =
  /^(git-lfs ((clean|smudge) -- %f|filter-process)|"?git-crypt"? (clean|smudge)( --key-name=\w+)?)$/;

/** With the options that no setting can stand in for. */
export function guarded(command: readonly string[]): string[] {
  const verbAt = command.findIndex((word, at) => !word.startsWith('-') && command[at - 1] !== '-c');
  return command.toSpliced(verbAt + 1, 0, ...(OPTIONS_OF[command[verbAt] ?? ''] ?? []));
}

const known = new Map<string, { basis: string; options: string[] }>();

/** Git runs a filter to compare a file whose time has changed, which after unpacking is every file. */
export function filtersOff(root: string, ask: (command: string[]) => string | undefined): string[] {
  const { folder = root, commonFolder = root } = gitFoldersOf(root) ?? {};
  const config = readGitFile(join(commonFolder, 'config')) + readGitFile(join(folder, 'config.worktree'));
  if (!/\[\s*(filter|include|lfs\W+extension)/i.test(config)) return [];
  // What is included can depend on the branch.
  const basis = config + readGitFile(join(folder, 'HEAD'));
  const remembered = known.get(root);
  if (remembered?.basis === basis) return remembered.options;
  const listing = ask(['config', '--show-scope', '-z', '--list']);
  const keys = ownFilterKeys(listing ?? '');
  // Such a name cannot be spelled in an option.
  if (listing === undefined || keys.some((key) => /[=\ufffd]/.test(key)))
    throw new LeftoffError('refused', t`The filters in git's settings for ${root} cannot be switched off.`);
  const options = keys.flatMap((key) => ['-c', `${key}=`, '-c', `${key.replace(/\w+$/, 'required')}=false`]);
  known.set(root, { basis, options });
  return options;
}

function ownFilterKeys(listing: string): string[] {
  return ownSettings(listing).flatMap(({ key, value }) =>
    FILTER_KEY.test(key) && !KNOWN_FILTER.test(value) ? key : [],
  );
}

/** Those that the repository sets, from `config --show-scope -z --list`. The user's and the system's are theirs to run. */
export function ownSettings(listing: string): { key: string; value: string }[] {
  return [...listing.matchAll(/(\w+)\0([^\n\0]*)\n?([^\0]*)\0/g)].flatMap(([, scope, key = '', value = '']) =>
    scope === 'local' || scope === 'worktree' ? { key, value } : [],
  );
}
