/** The programs that a repository's own settings and hooks would make `git add` or `git commit` run. */
import { existsSync, lstatSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { attempt } from '../attempt';
import { pathWithin, realPath } from '../store/containment';
import { listFolder } from '../store/read';
import { KNOWN_FILTER, ownSettings } from './guards';
import { gitFoldersOf, readGitFile } from './layout';
import { readGit, splitRecords } from './run';
import { isUnpacked } from './unpacked';

export interface OwnCommand {
  /** A setting with its value, or a hook's path. */
  name: string;
  script?: string;
}

/** Git keeps gaining settings that run a program, so this lists the harmless ones. */
const HARMLESS = new RegExp(
  `^(${[
    'core\\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks)',
    'core\\.(autocrlf|eol|safecrlf|longpaths|sparsecheckout(cone)?|hookspath)',
    '(user|branch|pull|push|color|include|includeif)\\..*',
    'remote\\..*\\.(url|pushurl|fetch|gh-resolved)',
    'submodule\\.(.*\\.)?(url|active)',
    'extensions\\.(worktreeconfig|objectformat|refstorage)',
    'filter\\..*\\.required',
    'lfs\\.(repositoryformatversion|.*\\.access)',
  ].join('|')})$`,
  's',
);
const INDEX_ENTRY = /([^\0]*)\0.*\n\s*mtime: (\d+):(\d+)\n.*ino: (\d+)\n.*\n.*\n/g;

/** Also those of the repositories inside it, in which git looks for changes. `added` may be such repositories. */
export async function ownCommands(root: string, added: readonly string[], top = root): Promise<OwnCommand[]> {
  const [listing, hooksPath, index] = await Promise.all([
    readGit(root, ['config', '--show-scope', '-z', '--list']),
    readGit(root, ['rev-parse', '--git-path', 'hooks']),
    readGit(root, ['ls-files', '--stage', '-z']),
  ]);
  const { folder = root, commonFolder = root } = gitFoldersOf(root) ?? {};
  const settings = ownSettings(listing);
  const place = root === top ? '' : `${pathWithin(top, root)}: `;
  const commands: OwnCommand[] = settings
    .filter(({ key, value }) => !HARMLESS.test(key) && !(key.startsWith('filter.') && KNOWN_FILTER.test(value)))
    .filter(({ key, value }) => key !== 'core.worktree' || resolve(folder, value) !== root)
    .map(({ key, value }) => ({ name: `${place}${key} = ${value}` }));

  const hooks = resolve(root, hooksPath.replace(/\n$/, ''));
  const areOwn =
    settings.some(({ key }) => key === 'core.hookspath') ||
    [root, commonFolder].some((home) => pathWithin(home, hooks) !== undefined);
  for (const name of areOwn ? listFolder(hooks) : []) {
    const path = join(hooks, name);
    if (/^[a-z-]+$/i.test(name.replace(/\.exe$/i, '')))
      commands.push({ name: relative(top, path).replaceAll('\\', '/'), script: readGitFile(path) });
  }

  const submodules = splitRecords(index).flatMap((entry) => /^160000 .*?\t(.*)/s.exec(entry)?.[1] ?? []);
  for (const path of new Set([...submodules, ...added].map((inner) => resolve(root, inner)))) {
    if (existsSync(join(path, '.git')) && pathWithin(root, realPath(path)))
      commands.push(...(await ownCommands(realPath(path), [], top)));
  }
  return commands;
}

/** Made by `git init` or `git clone` where it stands. A copy that keeps no times shows in the index, which fits no file. */
export async function isMadeHere(root: string): Promise<boolean> {
  const git = gitFoldersOf(root);
  if (!git || isUnpacked(git)) return false;
  const index = await readGit(root, ['ls-files', '--debug', '-z']);
  for (const [, path = '', seconds, nanoseconds = '', inode] of index.matchAll(INDEX_ENTRY)) {
    const stats = attempt(() => lstatSync(join(root, path), { bigint: true }));
    if (`${stats?.ino}` === inode || `${stats?.mtimeNs}` === seconds + nanoseconds.padStart(9, '0')) return true;
  }
  return false;
}
