import { join, posix } from 'node:path';
import { attempt } from '../../base/attempt';
import { memoized } from '../../base/memoized';
import { parentsOf } from '../../base/store/containment';
import { statsOf } from '../../base/store/glance';
import { readSourceText } from '../../base/store/source';

const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

export const SCRIPT_EXTENSIONS = ['ts', 'tsx', 'js', 'jsx', 'mts', 'cts', 'mjs', 'cjs', 'vue', 'svelte'];
const SCRIPT = new RegExp(`\\.(${SCRIPT_EXTENSIONS.join('|')})$`);

export function isScript(path: string): boolean {
  return SCRIPT.test(path);
}

export function isPython(path: string): boolean {
  return path.endsWith('.py');
}

export function isTsconfig(path: string): boolean {
  return /(^|\/)[tj]sconfig[^/]*\.json$/.test(path);
}

export function isManifest(path: string): boolean {
  return /(^|\/)package\.json$/.test(path);
}

/** The nearest first, the root last. */
export function foldersAbove(path: string): string[] {
  return [...parentsOf(path).reverse(), '.'];
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

/** Empty for a file that is missing, unreadable, or too large to have been written by hand. */
export function readSource(root: string, path: string, mostBytes = MAX_SOURCE_BYTES): string {
  return readSourceText(root, path, mostBytes) ?? '';
}

export interface Manifest {
  name?: unknown;
  [field: string]: unknown;
}

/** One look at the work tree's sources and manifests, which remembers its answers. */
export class SourceTree {
  constructor(readonly root: string) {}

  readonly hasFile = memoized((path) => statsOf(join(this.root, path))?.isFile() ?? false);
  readonly text = memoized((path) => readSource(this.root, path));

  /** The folder's package.json. */
  readonly manifest = memoized((folder): Manifest | undefined => {
    const text = this.text(posix.join(folder, 'package.json')).trim();
    return text ? attempt(() => Object(JSON.parse(text))) : undefined;
  });

  readonly isPackageRoot = memoized((folder) =>
    ['package.json', 'pyproject.toml', 'setup.py', 'setup.cfg', 'manage.py'].some((name) =>
      this.hasFile(posix.join(folder, name)),
    ),
  );
}

/** Every string in a JSON value, at any depth. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}
