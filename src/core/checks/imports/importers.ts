/**
 * The tracked files that mention certain words, with what they import. Searching the work tree is the costly part,
 * so the result is kept between runs, and only files that git reports as changed since are read again.
 */
import { isCommitId } from '../../base/git/history';
import { readGit, splitRecords, tryGit } from '../../base/git/run';
import type { GitStatus } from '../../base/git/status';
import { contentHash } from '../../base/hash';
import { pace } from '../../base/pace';
import type { Project } from '../../base/project/project';
import { CachedAnswer } from '../../base/store/cache';
import { isManifest, isPython, isScript, isTsconfig, readSource, SCRIPT_EXTENSIONS } from './files';
import type { LocalFiles } from './local-files';
import type { ImportStatement } from './statement';
import { likelySpecifiers, pythonPatterns, scriptPatterns, type Words } from './words';

// Raise it when the scanners or the saved shape change.
const CACHE_VERSION = 1;
// Beyond these, searching afresh is quicker than catching up.
const MAX_CHANGED_FILES = 2000;
const MAX_KEPT_WORDS = 5000;

const SEARCHES = {
  script: {
    patterns: scriptPatterns,
    globs: [...SCRIPT_EXTENSIONS.map((extension) => `*.${extension}`), '*package.json', '*sconfig*.json'],
  },
  python: { patterns: pythonPatterns, globs: ['*.py'] },
};

interface Importer {
  hash: string;
  /** All that look imported, even in a comment. */
  specifiers: string[];
  /** The true imports, once someone has asked for them. */
  imports?: ImportStatement[];
}

interface Saved {
  commit?: string;
  dirty: string[];
  words: Words;
  files: [path: string, importer: Importer][];
}

export class Importers {
  private files = new Map<string, Importer>();
  private words: Words = { script: [], python: [] };
  private readonly dirty: string[];
  private readonly current = new Set<string>();
  private readonly cache: CachedAnswer<Saved>;
  private isChanged = false;

  constructor(
    private readonly project: Project,
    private readonly status: GitStatus,
    private readonly local: LocalFiles,
  ) {
    this.cache = new CachedAnswer(project, 'importers', CACHE_VERSION);
    const tracked = status.files.filter(({ state }) => state !== 'untracked');
    this.dirty = tracked.flatMap(({ path, renamedFrom }) => (renamedFrom ? [path, renamedFrom] : path));
  }

  /** Takes up the last run's result, where it can be brought up to date. */
  async restore(): Promise<void> {
    const saved = this.cache.read();
    if (!saved || saved.words.script.length + saved.words.python.length > MAX_KEPT_WORDS) return;
    const committed = await this.changedSince(saved.commit);
    if (!committed || committed.length + this.dirty.length > MAX_CHANGED_FILES) return;
    this.files = new Map(saved.files);
    this.words = saved.words;
    this.isChanged = saved.commit !== this.status.commit || String(saved.dirty) !== String(this.dirty);
    await this.read([...committed, ...saved.dirty, ...this.dirty]);
  }

  /** Adds the files that mention any of the words. */
  async search(words: Words): Promise<void> {
    const searches = (['script', 'python'] as const).map(async (language) => {
      const known = new Set(this.words[language]);
      const added = [...new Set(words[language])].filter((word) => !known.has(word));
      const { patterns, globs } = SEARCHES[language];
      if (added.length === 0) return;
      await this.read(await filesMatching(this.project.root, patterns(added), globs));
      this.words[language] = [...known, ...added];
      this.isChanged = true;
    });
    await Promise.all(searches);
  }

  entries(): [path: string, importer: Importer][] {
    return [...this.files];
  }

  async importsOf(path: string): Promise<ImportStatement[]> {
    const importer = this.files.get(path);
    if (importer && !importer.imports) {
      importer.imports = await scan(path, readSource(this.project.root, path));
      this.isChanged = true;
    }
    return importer?.imports ?? [];
  }

  save(): void {
    const saved: Saved = { commit: this.status.commit, dirty: this.dirty, words: this.words, files: this.entries() };
    if (this.isChanged) this.cache.keep(saved);
  }

  private async changedSince(commit: string | undefined): Promise<string[] | undefined> {
    if (commit === this.status.commit) return [];
    if (!isCommitId(commit) || !this.status.commit) return undefined;
    const output = await tryGit(this.project.root, [
      'diff-tree',
      '-r',
      '-z',
      '--name-only',
      commit,
      this.status.commit,
    ]);
    return output === undefined ? undefined : splitRecords(output);
  }

  private async read(paths: string[]): Promise<void> {
    for (const path of paths) {
      if (this.current.has(path) || ![isScript, isPython, isTsconfig, isManifest].some((is) => is(path))) continue;
      this.current.add(path);
      await pace();
      const text = this.local.has(path) ? '' : readSource(this.project.root, path);
      const hash = text && contentHash(text);
      if (hash === (this.files.get(path)?.hash ?? '')) continue;
      this.isChanged = true;
      if (text) this.files.set(path, { hash, ...(await skim(path, text)) });
      else this.files.delete(path);
    }
  }
}

/** Tokenizing a script is slow, so it waits until one of its specifiers leads to a file that a clone lacks. */
async function skim(path: string, text: string): Promise<Omit<Importer, 'hash'>> {
  if (isScript(path)) return { specifiers: likelySpecifiers(text) };
  return { specifiers: (await scan(path, text)).map(({ specifier }) => specifier) };
}

export async function scan(path: string, text: string): Promise<ImportStatement[]> {
  if (isScript(path)) return (await import('./script-imports')).scriptImports(path, text);
  if (isPython(path)) return (await import('./python-imports')).pythonImports(text);
  return isTsconfig(path) ? (await import('./aliases')).tsconfigImports(text) : [];
}

export async function filesMatching(root: string, patterns: string[], globs: string[]): Promise<string[]> {
  if (patterns.length === 0) return [];
  const grep = (syntax: string): Promise<string> =>
    readGit(root, ['--no-literal-pathspecs', 'grep', '-lz', '--no-recurse-submodules', syntax, '-f-', '--', ...globs], {
      input: patterns.join('\n'),
      accept: [1],
    });
  // Perl syntax is many times faster, but git can be built without it.
  return splitRecords(await grep('-P').catch(() => grep('-E')));
}
