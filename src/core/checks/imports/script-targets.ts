import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { isTsconfig, SCRIPT_EXTENSIONS, type SourceTree } from './files';
import type { LocalFiles } from './local-files';
import { entryPoints, Packages } from './packages';
import type { Tsconfigs } from './tsconfig';

const ENDINGS = [...SCRIPT_EXTENSIONS, 'json', 'd.ts'].map((extension) => `.${extension}`);
const WRITTEN_AS: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.jsx', '.d.ts'],
  '.jsx': ['.tsx'],
  '.mjs': ['.mts', '.d.mts'],
  '.cjs': ['.cts', '.d.cts'],
};

/** Where a JavaScript or TypeScript import may lead, the likeliest first. */
export class ScriptTargets {
  private readonly packages: Packages;

  constructor(
    private readonly tree: SourceTree,
    private readonly local: LocalFiles,
    private readonly tsconfigs: Tsconfigs,
  ) {
    this.packages = new Packages(tree, local.candidates.keys());
  }

  of(importer: string, written: string): string[] {
    const specifier = written.replace(/\?.*/, '');
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const path = posix.join(importer, '..', specifier);
      if (isTsconfig(importer)) return [path, `${path}.json`, posix.join(path, 'tsconfig.json')];
      return this.filesAt(path, /(^|\/)\.*$/.test(specifier));
    }
    if (isBuiltin(specifier) || isTsconfig(importer)) return [];
    const aliased = this.existing(this.tsconfigs.aliased(importer, specifier));
    if (aliased.length > 0) return aliased;
    const workspace = this.packages.workspace(importer, specifier);
    if (!workspace) return this.existing(this.packageAliases(importer, specifier));
    const files = this.existing(workspace.paths);
    // Without its manifest, a clone does not know the package at all.
    const manifest = posix.join(workspace.folder, 'package.json');
    return this.local.has(manifest) ? [...files.filter(this.local.has), manifest] : files;
  }

  /** Besides `#name`, the aliases that bundlers are customarily given, in configuration that cannot be read. */
  private packageAliases(importer: string, specifier: string): string[] {
    if (specifier.startsWith('#')) return this.packages.internal(importer, specifier);
    const [, alias, rest = ''] = /^([@~]|\$lib)\/(.*)/.exec(specifier) ?? [];
    if (!alias) return [];
    const folders = alias === '$lib' ? ['src/lib'] : ['src', '.'];
    return folders.map((folder) => posix.join(this.packages.folderOf(importer), folder, rest));
  }

  private existing(paths: string[]): string[] {
    return paths.flatMap((path) => this.filesAt(path)).filter(this.tree.hasFile);
  }

  private filesAt(path: string, isFolder = false): string[] {
    const folder = path.replace(/\/$/, '') || '.';
    const mains = entryPoints(this.tree.manifest(folder)).map((main) => posix.join(folder, main));
    const inFolder = [...mains, posix.join(folder, 'index')];
    return [...(isFolder ? [] : [folder]), ...inFolder].flatMap(spellings);
  }
}

function spellings(path: string): string[] {
  const extension = posix.extname(path);
  const sources = (WRITTEN_AS[extension] ?? []).map((ending) => path.slice(0, -extension.length) + ending);
  return [path, ...sources, ...ENDINGS.map((ending) => path + ending)];
}
