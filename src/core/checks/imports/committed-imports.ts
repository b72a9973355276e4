/** The imports of the latest work that lead to no file in HEAD, whatever the work tree and the index hold. */
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readBranches } from '../../base/git/branches';
import { readCommits } from '../../base/git/history';
import { readObjects } from '../../base/git/objects';
import { readGit, splitRecords } from '../../base/git/run';
import type { Project } from '../../base/project/project';
import { parentsOf } from '../../base/store/containment';
import type { BrokenImport } from './broken-imports';
import { isPython, isScript, SourceTree, withoutExtension } from './files';
import { hasGeneratedName, isOutputFolder } from './generated-names';
import { filesMatching, scan } from './importers';
import { PythonTargets } from './python-targets';
import { ScriptTargets } from './script-targets';
import { Tsconfigs } from './tsconfig';
import { pythonPatterns, scriptPatterns, wordsFor } from './words';

const COMMITS_ON_BRANCH = 200;
const COMMITS_ON_BASE = 20;
const MAX_IMPORTERS = 2000;
/** Code that is not run where it lies. */
const SPECIMENS = /(^|\/)_*(fixtures?|templates?|testdata|snapshots)_*\//;
/** Frameworks make up modules such as `./$types`, and a URL may name a file that is yet to be written. */
const NEEDS_NO_FILE = /\/[$+]|\bnew URL\(/;

export async function findMissingImports(project: Project): Promise<BrokenImport[]> {
  const { root } = project;
  const changed = await recentlyChanged(project);
  if (changed.size === 0) return [];
  const committed = new Set(splitRecords(await readGit(root, ['ls-tree', '-r', '-z', '--name-only', 'HEAD'])));
  const removed = new Set([...changed].filter((path) => !committed.has(path)));
  const { script, python } = wordsFor(removed);
  const mentioning = await filesMatching(root, [...scriptPatterns(script), ...pythonPatterns(python)], []);
  const importers = [...new Set([...changed, ...mentioning])]
    .filter((path) => committed.has(path) && (isScript(path) || isPython(path)))
    .filter((path) => !SPECIMENS.test(path) && !hasGeneratedName(path) && !path.includes('\n'))
    .slice(0, MAX_IMPORTERS);
  const names = importers.map((path) => `HEAD:${path}`);
  const sources = await readObjects(project, names);
  const missingTargets = resolverFor(root, committed);
  const missing: (BrokenImport & { paths: string[] })[] = [];
  for (const [index, path] of importers.entries()) {
    const text = sources[index]?.content.toString() ?? '';
    const lines = text.split('\n');
    for (const { specifier, line } of await scan(path, text)) {
      const target = isPython(path) ? specifier.replace(/:.*/, '') : specifier;
      const paths = NEEDS_NO_FILE.test(lines[line - 1] ?? '') ? [] : missingTargets(path, target);
      const isNews = changed.has(path) ? paths.length > 0 : paths.some((each) => removed.has(each));
      const last = missing.at(-1);
      if (isNews && !(last?.path === path && last.line === line)) missing.push({ path, line, target, paths });
    }
  }
  if (missing.length === 0) return [];
  // An ignored file may be one that a build makes. Where it is here, the rule on untracked imports judges that.
  const input = missing.flatMap(({ paths }) => paths).join('\0');
  const ask = ['--no-literal-pathspecs', 'check-ignore', '-z', '--stdin'];
  const ignored = new Set(splitRecords(await readGit(root, ask, { input, accept: [1] })));
  // A rule such as `*.js` beside TypeScript sources says nothing of a missing source.
  const isPlausible = (importer: string, path: string): boolean =>
    [posix.extname(importer), '.json'].includes(posix.extname(path.replace(/\.d\.ts$/, ''))) ||
    existsSync(join(root, path));
  return missing.filter(
    ({ path, paths }) => !paths.some((each, index) => ignored.has(each) && (index === 0 || isPlausible(path, each))),
  );
}

/** By the branch's own commits; on the base, by its last ones. */
async function recentlyChanged(project: Project): Promise<Set<string>> {
  const { base } = await readBranches(project);
  const own = base && (await readCommits(project, [`${base.ref}..HEAD`], { most: COMMITS_ON_BRANCH, withFiles: true }));
  const commits = own?.length ? own : await readCommits(project, ['HEAD'], { most: COMMITS_ON_BASE, withFiles: true });
  return new Set(commits?.flatMap(({ files }) => files));
}

/** Gives the places where an import's file could be, if it is in none of them. */
function resolverFor(root: string, committed: Set<string>): (importer: string, specifier: string) => string[] {
  const tree = new SourceTree(root);
  const local = { candidates: new Map(), has: () => false };
  const [script, python] = [new ScriptTargets(tree, local, new Tsconfigs(tree)), new PythonTargets(tree, local)];
  // A bundler may add endings of its own, as in `button.ios.js`.
  const stems = new Set([...committed].map((path) => path.replace(/(?<=[^/])\.[^/]*$/, '')));
  const folders = new Set([...committed].flatMap(parentsOf));
  // Git lists a submodule or a link, and not what lies in it.
  const mayExist = (path: string): boolean =>
    [path, ...parentsOf(path)].some((each) => committed.has(each)) || path.startsWith('..');
  return (importer, specifier) => {
    if (!isPython(importer)) {
      const paths = script.of(importer, specifier);
      const [named = ''] = paths;
      const isBuilt = [named, `${named}.js`].some(hasGeneratedName) || isOutputFolder(named);
      return isBuilt || paths.some((path) => mayExist(path) || stems.has(path)) ? [] : paths;
    }
    const paths = python.of(importer, specifier);
    const modules = paths.filter((path) => !path.endsWith('__init__.py')).map(withoutExtension);
    if (
      paths.some((path) => mayExist(path) || hasGeneratedName(path)) ||
      modules.some((module) => stems.has(module) || folders.has(module))
    )
      return [];
    // Any other name may be that of an installed package.
    const isOwn = (module: string): boolean =>
      specifier.startsWith('.') ||
      (specifier.includes('.') && committed.has(posix.join(module, '..', '__init__.py'))) ||
      tree.hasFile(`${module}.py`);
    return modules.some(isOwn) ? paths : [];
  };
}
