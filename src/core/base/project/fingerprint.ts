import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readGitSync, splitRecords } from '../git/run';
import { contentHash } from '../hash';
import { pathWithin, realPath } from '../store/containment';
import { signatureFrom } from '../store/glance';
import type { Project } from './project';

export const MISSING = 'missing';
export const MAX_FINGERPRINTS = 1000;
const MAX_HASHED_BYTES = 2 * 1024 * 1024;

/** Pairs, not an object: any path is safe as a value, and none reads as a labelled secret. */
export type Fingerprints = [path: string, fingerprint: string][];

// Several rules ask about the same files.
const hashed = new WeakMap<Project, Map<string, string>>();

/** Changes when the file's content does. Large files are told apart by size and time. */
export function fingerprint(project: Project, path: string): string {
  const absolute = join(project.root, path);
  try {
    // Stored paths can come with a clone.
    if (pathWithin(project.root, absolute) === undefined) return MISSING;
    const stats = lstatSync(absolute);
    if (stats.isSymbolicLink()) return contentHash(readlinkSync(absolute));
    const known = hashed.get(project) ?? new Map<string, string>();
    const version = `${path} ${signatureFrom(stats)}`;
    if (known.has(version)) return known.get(version) as string;
    if (pathWithin(project.root, realPath(absolute)) === undefined) return 'outside';
    if (!stats.isFile()) return submodulePrint(project, absolute) ?? 'folder';
    const print = contentHash(
      stats.size > MAX_HASHED_BYTES ? `${stats.size} ${stats.mtimeMs}` : readFileSync(absolute),
    );
    hashed.set(project, known.set(version, print));
    return print;
  } catch {
    return MISSING;
  }
}

/** Of its commit and its uncommitted files, as the project's own status says only that something in it differs. */
function submodulePrint(project: Project, root: string): string | undefined {
  const hasSubmodules = project.git && existsSync(join(project.root, '.gitmodules'));
  if (!hasSubmodules || root === project.root || !existsSync(join(root, '.git'))) return undefined;
  const ask = (...command: string[]): string => readGitSync(root, command).stdout ?? '';
  const changed = splitRecords(ask('status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'));
  const paths = changed.map((record) => record.slice(3)).sort();
  return contentHash(ask('rev-parse', 'HEAD') + fingerprints({ ...project, root }, paths).join());
}

export function fingerprints(project: Project, paths: readonly string[]): Fingerprints {
  return paths.slice(0, MAX_FINGERPRINTS).map((path) => [path, fingerprint(project, path)]);
}
