import { type Dirent, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { t } from '@vscode/l10n';
import { attempt } from '../attempt';
import { LeftoffError, unlessMissing } from '../errors';
import { readGitSync } from '../git/run';
import { cameInArchive } from '../git/unpacked';
import { entriesIn } from './glance';

/** Matches a path that has an empty, `.` or `..` part. */
const UNRESOLVED = /[/\\]\.{0,2}([/\\]|$)/;

/** The path from `root` with forward slashes, as git and the files spell it; nothing for a path outside. */
export function pathWithin(root: string, path: string): string | undefined {
  // `relative` takes long enough to show among a hundred files.
  const isPlain = path.startsWith(root + sep) && !UNRESOLVED.test(path);
  const inner = isPlain ? path.slice(root.length + 1) : relative(root, path);
  return inner.split(sep)[0] === '..' || isAbsolute(inner) ? undefined : inner.split(sep).join('/');
}

/** True if `path` is that file, or lies in that folder. Both start at the project's root. */
export function isCovered(path: string, fileOrFolder: string): boolean {
  return fileOrFolder === '.' || path === fileOrFolder || path.startsWith(`${fileOrFolder}/`);
}

/** Of any repository on the way. Windows and macOS take several spellings for that folder. */
export function isInGitFolder(path: string): boolean {
  return /(^|[/\\])(\.git[. ]*(:[^/\\]*)?|git~1)([/\\]|$)/i.test(path);
}

const MAX_HOPS = 40;

/** Resolves the links in the path, also one whose target a write would only create. */
export function realPath(path: string, hops = 0): string {
  const real = unlessMissing(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const parent = realPath(dirname(path), hops);
  if (!isLink(path)) return join(parent, basename(path));
  const target = readlinkSync(path);
  if (hops >= MAX_HOPS) throw refusal(path, target);
  // Not `join`, which drops `link/..` without following the link.
  return realPath(isAbsolute(target) ? target : `${parent}${sep}${target}`, hops + 1);
}

/**
 * Where a project's path really leads. A link that the user made may leave the project;
 * one that came with a clone or an archive may not, nor lead into git's own folder.
 */
export function linkTarget(root: string, path: string, { isTrusted = true } = {}): string {
  const target = realPath(path);
  if (isInWorkTree(root, target)) return target;
  const links: string[] = [];
  for (let part = path; pathWithin(root, part); part = dirname(part)) {
    if (isLink(part) && isInWorkTree(root, realPath(dirname(part)))) links.push(part);
  }
  if (!isTrusted || links.length === 0 || !links.every(isUntracked)) throw refusal(path, target);
  const unpacked = links.find((link) => cameInArchive(root, link));
  if (!unpacked) return target;
  throw new LeftoffError(
    'refused',
    t`${unpacked} was unpacked or copied with the project, and leads outside it, to ${realPath(unpacked)}. If it is yours, make the link again.`,
  );
}

/**
 * Checks a folder of Leftoff's own state once, so that its many small files can be opened unchecked. It throws for
 * a link that leaves the project, and for a pipe or a device, which would block a reader for ever.
 */
export function assertContained(root: string, folder: string, { isTrusted = true, skip = '' } = {}): void {
  const visit = (path: string, kind: Kind | undefined): void => {
    if (!kind || kind.isFile()) return;
    if (kind.isSymbolicLink()) {
      const target = linkTarget(root, path, { isTrusted });
      // A link to another folder of the project is fine, but that folder's own links need checking too.
      if (seen.has(target) || !isInWorkTree(root, target)) return;
      seen.add(target);
      visit(target, kindOf(target));
    } else if (!kind.isDirectory()) throw new LeftoffError('bad-input', t`${path} is not a regular file.`);
    else if (dirname(path) !== skip) for (const entry of entriesIn(path)) visit(`${path}${sep}${entry.name}`, entry);
  };
  const seen = new Set<string>();
  visit(folder, kindOf(folder));
}

type Kind = Pick<Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

function kindOf(path: string): Kind | undefined {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }));
}

export function isLink(path: string): boolean {
  return kindOf(path)?.isSymbolicLink() ?? false;
}

function isInWorkTree(root: string, path: string): boolean {
  const inner = pathWithin(root, path);
  return inner !== undefined && !isInGitFolder(inner);
}

/** Nothing if git cannot say. It is asked beside the file, which may belong to a submodule. */
export function isTracked(path: string): boolean | undefined {
  const command = ['--no-literal-pathspecs', 'ls-files', '--', `:(literal,icase)${basename(path)}`];
  const { status, stdout } = readGitSync(realPath(dirname(path)), command);
  return status === 0 ? stdout !== '' : undefined;
}

function isUntracked(path: string): boolean {
  return isTracked(path) === false;
}

function refusal(path: string, target: string): LeftoffError {
  return new LeftoffError('refused', t`${path} leads outside the project, to ${target}. Leftoff does not follow it.`);
}

/** `a` and `a/b` for `a/b/c`. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) parents.push(path.slice(0, end));
  return parents;
}
