/** What package.json files say about where a specifier leads. */

import { posix } from 'node:path';
import { groupBy } from '../../base/group';
import { isCovered } from '../../base/store/containment';
import { escapeRegExp } from '../../base/text';
import { foldersAbove, type Manifest, type SourceTree, stringsIn } from './files';

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies'];

export function entryPoints(manifest: Manifest | undefined): string[] {
  return stringsIn(['source', 'module', 'main', 'types', 'svelte'].map((field) => manifest?.[field]));
}

/** Looks a key up in `exports` or `imports`, under every condition. */
function mapped(map: unknown, key: string): string[] {
  const entries = Object.entries(Object(map));
  const exact = entries.find(([name]) => name === key);
  if (exact) return stringsIn(exact[1]);
  const longestPrefixFirst = entries.sort(([a], [b]) => b.indexOf('*') - a.indexOf('*'));
  for (const [pattern, targets] of longestPrefixFirst) {
    const rest = new RegExp(`^${pattern.split('*').map(escapeRegExp).join('(.+)')}$`).exec(key)?.[1];
    if (rest) return stringsIn(targets).map((target) => target.split('*').join(rest));
  }
  return [];
}

export class Packages {
  private readonly foldersByName: Map<unknown, string[]>;

  /** Only the packages that hold one of `files` are known by name, which spares reading all of a monorepo's. */
  constructor(
    private readonly tree: SourceTree,
    files: Iterable<string>,
  ) {
    const folders = new Set([...files].flatMap(foldersAbove));
    this.foldersByName = groupBy(folders, (folder) => tree.manifest(folder)?.name);
  }

  folderOf(path: string): string {
    return foldersAbove(path).find(this.tree.manifest) ?? '.';
  }

  /** `#name`, by the importer's own `imports`. */
  internal(importer: string, specifier: string): string[] {
    const folder = this.folderOf(importer);
    const targets = mapped(this.tree.manifest(folder)?.imports, specifier);
    return targets.filter((target) => target.startsWith('.')).flatMap((target) => withSource(folder, target));
  }

  /** The workspace package that a specifier names, and the paths in it. */
  workspace(importer: string, specifier: string): { folder: string; paths: string[] } | undefined {
    const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const folder = this.foldersByName.get(name)?.find((each) => this.isLinked(importer, each, name));
    if (!folder) return undefined;
    const manifest = this.tree.manifest(folder);
    const exports = manifest?.exports;
    const hasSubpaths = Object.keys(Object(exports)).some((key) => key.startsWith('.'));
    const unmapped = subpath ? [`.${subpath}`] : [...entryPoints(manifest), 'index'];
    const targets = exports ? mapped(hasSubpaths ? exports : { '.': exports }, `.${subpath}`) : unmapped;
    return { folder, paths: targets.flatMap((target) => withSource(folder, target)) };
  }

  /** A copy of a library that merely lies in the repository is not what its name imports. */
  private isLinked(importer: string, folder: string, name: string): boolean {
    if (this.folderOf(importer) === folder) return Boolean(this.tree.manifest(folder)?.exports);
    return foldersAbove(importer).some((above) => {
      const manifest = this.tree.manifest(above);
      const ranges = stringsIn(DEPENDENCY_FIELDS.map((field) => Object(manifest?.[field])[name]));
      if (ranges.some((range) => /^(workspace|file|link|portal):/.test(range))) return true;
      return isCovered(folder, above) && this.workspaceGlobs(above).some((glob) => matches(above, glob, folder));
    });
  }

  private workspaceGlobs(folder: string): string[] {
    const pnpm = this.tree.text(posix.join(folder, 'pnpm-workspace.yaml')).matchAll(/^\s*-\s*["']?([^\s"']+)/gm);
    return [...stringsIn(this.tree.manifest(folder)?.workspaces), ...[...pnpm].map(([, glob = '']) => glob)];
  }
}

function matches(base: string, glob: string, folder: string): boolean {
  const pattern = escapeRegExp(posix.join(base, glob).replace(/\/$/, ''))
    .replace(/(\\\*){2,}/g, '.+')
    .replaceAll('\\*', '[^/]*');
  return new RegExp(`^${pattern}$`).test(folder);
}

/** A clone builds `dist/a.js` itself, provided that it has `src/a.ts`. */
function withSource(folder: string, target: string): string[] {
  const source = target.replace(
    /^(\.\/)?(dist|lib|build|out)\/((esm?|cjs|types|src)\/)?(.+?)(\.d)?\.[cm]?[jt]s$/,
    'src/$5',
  );
  return [...new Set([target, source])].map((path) => posix.join(folder, path));
}
