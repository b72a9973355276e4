import { posix } from 'node:path';
import { memoized } from '../../base/memoized';
import { escapeRegExp } from '../../base/text';
import { foldersAbove, isPython, type SourceTree } from './files';
import type { LocalFiles } from './local-files';
import { withoutStrings } from './python-imports';
import { STANDARD_LIBRARY } from './python-library';

/** Where a Python import may lead, if that can be a local file. Nothing records the search path, so this tries the customary ones. */
export class PythonTargets {
  /** The import roots of the repository's other projects, which are usually installed side by side. */
  private readonly projectRoots = new Set<string>();

  constructor(
    private readonly tree: SourceTree,
    private readonly local: LocalFiles,
  ) {
    const folders = new Set([...local.candidates.keys()].filter(isPython).flatMap(foldersAbove));
    for (const folder of folders) {
      const isProject = ['pyproject.toml', 'setup.py'].some((name) => this.isTracked(posix.join(folder, name)));
      if (isProject) this.projectRoots.add(folder).add(posix.join(folder, 'src'));
    }
  }

  of(importer: string, specifier: string): string[] {
    const [, dots = '', dotted = '', name] = /^(\.*)([^:]*):?(.+)?/.exec(specifier) ?? [];
    const modules = dots
      ? [posix.join(importer, '../'.repeat(dots.length), dotted.replaceAll('.', '/'), '.').replace(/\/$/, '')]
      : this.absoluteModules(importer, dotted);
    const own = modules.flatMap((module) => filesOf(module, dotted !== ''));
    if (!name) return own;
    const possible = modules.flatMap((module) => filesOf(posix.join(module, name)));
    if (![...own, ...possible].some((path) => this.local.candidates.has(path))) return [];
    const submodules = possible.filter(this.tree.hasFile);
    return submodules.length > 0 && !own.some((path) => this.defines(path, name)) ? submodules : own;
  }

  private absoluteModules(importer: string, dotted: string): string[] {
    const [top = ''] = dotted.split('.');
    if (STANDARD_LIBRARY.has(top)) return [];
    const elsewhere = [...this.projectRoots].filter((root) => this.isPackage(posix.join(root, top)));
    const roots = new Set([...this.rootsAbove(posix.dirname(importer)), ...elsewhere]);
    return [...roots].map((root) => posix.join(root, dotted.replaceAll('.', '/')));
  }

  private readonly rootsAbove = memoized((start) =>
    foldersAbove(`${start}/`).flatMap((folder) => {
      if (folder === '.' || this.tree.isPackageRoot(folder)) return [folder, posix.join(folder, 'src')];
      return this.isPackage(folder) && posix.basename(folder) !== 'src' ? [] : [folder];
    }),
  );

  private readonly code = memoized((path) => withoutStrings(this.tree.text(path)));

  private isPackage(folder: string): boolean {
    return this.tree.hasFile(posix.join(folder, '__init__.py'));
  }

  private isTracked(path: string): boolean {
    return this.tree.hasFile(path) && !this.local.has(path);
  }

  /** `from package import name` takes what the package defines before a module of that name. */
  private defines(path: string, name: string): boolean {
    const word = escapeRegExp(name);
    const definition = `^((async +)?def|class) +${word}\\b|^${word} *[:=]|^from +\\.*\\w\\S* +import\\b.*\\b${word}\\b`;
    const ownPackage = new RegExp(
      `^from +(\\S*\\.)?${escapeRegExp(posix.basename(posix.dirname(path)))} +import.*`,
      'gm',
    );
    const code = this.code(path).replace(ownPackage, '');
    return new RegExp(definition, 'm').test(code);
  }
}

function filesOf(module: string, mayBeFile = true): string[] {
  return [posix.join(module, '__init__.py'), ...(mayBeFile ? [`${module}.py`] : [])];
}
