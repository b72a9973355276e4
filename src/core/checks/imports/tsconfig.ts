import { dirname, join, posix, resolve } from 'node:path';
import { createPathsMatcher, parseTsconfig, type TsConfigJson } from 'get-tsconfig';
import { attempt } from '../../base/attempt';
import { parseJsonc } from '../../base/jsonc';
import { memoized } from '../../base/memoized';
import { isCovered, pathWithin } from '../../base/store/containment';
import { foldersAbove, type SourceTree, stringsIn } from './files';

interface Config {
  path: string;
  json: TsConfigJson;
  aliased(specifier: string): string[];
}

/** The tsconfig and jsconfig files of a work tree. A broken one counts as empty. */
export class Tsconfigs {
  private readonly files = new Map<string, string>();

  constructor(private readonly tree: SourceTree) {}

  /** Where `paths` and `baseUrl` send a specifier, still without an extension. */
  aliased(importer: string, specifier: string): string[] {
    for (const configs of this.above(posix.dirname(importer))) {
      const targets = configs.flatMap((config) => config.aliased(specifier));
      if (targets.length > 0) return targets.flatMap((target) => pathWithin(this.tree.root, target) ?? []);
    }
    return [];
  }

  outputFolders(path: string): string[] {
    return this.above(posix.dirname(path))
      .flat()
      .flatMap(({ path, json }) =>
        stringsIn(json.compilerOptions?.outDir).flatMap((folder) => this.beside(path, folder) ?? []),
      );
  }

  /** For each folder from here up: its config, and those of its references that can hold files from here. */
  private readonly above = memoized((start) =>
    foldersAbove(`${start}/`).map((folder) => {
      const path = ['tsconfig.json', 'jsconfig.json'].map((name) => posix.join(folder, name)).find(this.tree.hasFile);
      const paths = new Set(path ? [path] : []);
      for (const each of paths) {
        for (const reference of stringsIn(this.config(each).json.references)) {
          const target = this.beside(each, reference.endsWith('.json') ? reference : `${reference}/tsconfig.json`);
          if (target && isCovered(start, posix.dirname(target))) paths.add(target);
        }
      }
      return [...paths].map(this.config);
    }),
  );

  private readonly config = memoized((path): Config => {
    try {
      return this.withAliases(path, parseTsconfig(join(this.tree.root, path), this.files));
    } catch {
      return this.withoutPackages(path, []);
    }
  });

  /** `extends` often names a package that is not installed yet. The repository's own part of the chain still holds. */
  private withoutPackages(path: string, visited: string[]): Config {
    const json: TsConfigJson = Object(parseJsonc(this.tree.text(path)).value);
    const own = this.withAliases(path, json);
    if (json.compilerOptions?.paths || visited.includes(path)) return own;
    const bases = stringsIn(json.extends)
      .filter((base) => base.startsWith('.'))
      .flatMap((base) => this.beside(path, base.endsWith('.json') ? base : `${base}.json`) ?? [])
      .map((base) => this.withoutPackages(base, [...visited, path]));
    return { ...own, aliased: (specifier) => [...bases, own].flatMap((config) => config.aliased(specifier)) };
  }

  private withAliases(path: string, json: TsConfigJson): Config {
    const matcher = attempt(() => createPathsMatcher({ path: join(this.tree.root, path), config: json }));
    return { path, json, aliased: (specifier) => matcher?.(specifier) ?? [] };
  }

  private beside(config: string, path: string): string | undefined {
    return pathWithin(this.tree.root, resolve(dirname(join(this.tree.root, config)), path));
  }
}
