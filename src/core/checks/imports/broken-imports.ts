import type { GitStatus } from '../../base/git/status';
import { memoized } from '../../base/memoized';
import { pace } from '../../base/pace';
import type { Project } from '../../base/project/project';
import { compareText } from '../../base/text';
import { isManifest, isPython, isTsconfig, SourceTree } from './files';
import { Importers } from './importers';
import type { LocalFiles } from './local-files';
import { wordOf, wordsFor } from './words';

export interface BrokenImport {
  path: string;
  line: number;
  target: string;
  /** The place of the rule, if the target is ignored. */
  ignoredBy?: string;
}

interface Suspect {
  path: string;
  specifiers: string[];
}

/** Narrows in steps, each dearer than the last: files that spell a name, specifiers that lead there, true imports. */
export async function findBrokenImports(
  project: Project,
  status: GitStatus,
  local: LocalFiles,
): Promise<BrokenImport[]> {
  const tree = new SourceTree(project.root);
  const importers = new Importers(project, status, local);
  const words = wordsFor(local.candidates.keys());
  await importers.restore();
  await importers.search(words);
  const configs = [...importers.entries().map(([path]) => path), ...local.candidates.keys()];
  words.script.push(...(await aliasWords(tree, configs, new Set(words.script))));
  await importers.search(words);

  const scriptWords = new Set(words.script);
  const pythonWords = new Set(words.python);
  const isSpelled = {
    script: memoized((specifier) => scriptWords.has(wordOf(specifier))),
    python: memoized((specifier) =>
      specifier
        .replace(/^\.+:/, ':')
        .split(':')
        .some((part) => pythonWords.has(part.split('.').at(-1) || '.')),
    ),
  };
  const suspects: Suspect[] = [];
  for (const [path, importer] of importers.entries()) {
    await pace();
    const specifiers = importer.specifiers.filter(isPython(path) ? isSpelled.python : isSpelled.script);
    if (specifiers.length > 0) suspects.push({ path, specifiers });
  }
  const broken = suspects.length > 0 ? await confirm(suspects, importers, tree, local) : [];
  importers.save();
  return broken;
}

/** The further words under which configuration makes the same files available. */
async function aliasWords(tree: SourceTree, paths: string[], words: Set<string>): Promise<string[]> {
  const found: string[] = [];
  for (const path of paths.filter((each) => isManifest(each) || isTsconfig(each))) {
    const { aliasesIn } = await import('./aliases');
    await pace();
    for (const [name, target] of aliasesIn(path, tree.text(path))) {
      if (words.has(wordOf(target))) found.push(wordOf(name));
    }
  }
  return found;
}

async function confirm(
  suspects: Suspect[],
  importers: Importers,
  tree: SourceTree,
  local: LocalFiles,
): Promise<BrokenImport[]> {
  const { Resolver } = await import('./resolver');
  const resolver = new Resolver(tree, local);
  const broken = new Map<string, BrokenImport>();
  for (const { path, specifiers } of suspects) {
    for (const specifier of new Set(specifiers)) {
      await pace();
      const target = resolver.missingTarget(path, specifier);
      if (!target) continue;
      for (const { line } of (await importers.importsOf(path)).filter((each) => each.specifier === specifier)) {
        broken.set(`${path}\0${line}\0${target}`, { path, line, target });
      }
    }
  }
  const isIgnored = (target: string): boolean => local.candidates.get(target) === 'ignored';
  const targets = new Set([...broken.values()].map(({ target }) => target));
  const ignoreRules = await resolver.handWritten([...targets].filter(isIgnored));
  return [...broken.values()]
    .map((each) => ({ ...each, ignoredBy: ignoreRules.get(each.target) }))
    .filter(({ target, ignoredBy }) => ignoredBy || !isIgnored(target))
    .sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
}
