/** Caches git's answers about branches and history until a ref moves, as each start of git costs 3 ms. */
import { join, sep } from 'node:path';
import type { Project } from '../project/project';
import { maskSecrets } from '../secrets/mask';
import { CachedAnswer } from '../store/cache';
import { entriesIn, signatureFrom, statsOf } from '../store/glance';
import type { GitFolders } from './layout';
import { tryGit } from './run';

type Answers = [question: string, answer: string][];

interface Memory {
  cache: CachedAnswer<Answers>;
  answers: Answers;
}

const MOST_ANSWERS = 20;
/** With more refs than this, asking git is quicker than a `stat` of each. */
const MOST_REF_FILES = 150;
const LONGEST_ANSWER = 32 * 1024;
/**
 * Nothing is cached this soon after a ref has changed: another change within one tick of the file system's clock would
 * leave the same time. Some file systems count only whole seconds.
 */
const SETTLED_AFTER_MS = { fine: 20, coarse: 3000 };
const WRITE_AFTER_MS = 200;

const unwritten = new Map<Memory, () => void>();
const memories = new WeakMap<Project, Map<string, Memory | undefined>>();

/**
 * `tryGit`, for a command that reads only commits, HEAD, and local and remote branches. With `except`, the answer
 * may be from before that branch last moved.
 */
export async function askAboutHistory(
  project: Project,
  command: readonly string[],
  { except = '' } = {},
): Promise<string | undefined> {
  if (!project.git) return undefined;
  const memory = memoryOf(project, project.git, except);
  if (!memory) return tryGit(project.root, command);
  const { cache, answers } = memory;
  const question = command.join('\0');
  const known = answers.find(([asked]) => asked === question);
  if (known) return known[1];
  const answer = await tryGit(project.root, command);
  if (answer !== undefined && answer.length <= LONGEST_ANSWER) {
    answers.push([question, answer]);
    // A commit's subject may hold a secret.
    keepSoon(memory, () => cache.keep(answers.slice(-MOST_ANSWERS).filter((pair) => isPlain(pair.join('\n')))));
  }
  return answer;
}

/**
 * The refs' files are checked once for each `Project`. If a ref moves after that, newer answers are stored under the
 * older key. That is harmless: the key holds the files' change times, so no later run computes it again.
 */
function memoryOf(project: Project, git: GitFolders, except: string): Memory | undefined {
  const known = memories.get(project) ?? new Map<string, Memory | undefined>();
  if (!known.has(except)) {
    const state = refState(git, except && join(git.commonFolder, 'refs', 'heads', except));
    const cache = state ? new CachedAnswer<Answers>(project, except ? 'branches' : 'history', state) : undefined;
    memories.set(project, known.set(except, cache && { cache, answers: cache.read() ?? [] }));
  }
  return known.get(except);
}

/** Delays the cache's write, so that all of an operation's answers go into one. */
function keepSoon(memory: Memory, write: () => void): void {
  if (unwritten.size === 0) {
    process.once('exit', writeAll);
    setTimeout(writeAll, WRITE_AFTER_MS).unref();
  }
  unwritten.set(memory, write);
}

function writeAll(): void {
  process.off('exit', writeAll);
  for (const write of unwritten.values()) write();
  unwritten.clear();
}

function isPlain(output: string): boolean {
  const text = output.replaceAll('\0', '\n');
  return maskSecrets(text) === text;
}

/** The cache's key, which changes whenever a ref moves. There is none just after a change, or with too many refs. */
function refState({ folder, commonFolder }: GitFolders, exceptPath: string): string | undefined {
  const paths = [
    ...['HEAD', 'reftable/tables.list'].map((name) => join(folder, name)),
    ...['packed-refs', 'reftable/tables.list', 'shallow', 'config'].map((name) => join(commonFolder, name)),
  ];
  const folders = ['heads', 'remotes', 'replace'].map((name) => join(commonFolder, 'refs', name));
  for (const parent of folders) {
    for (const entry of entriesIn(parent)) (entry.isDirectory() ? folders : paths).push(parent + sep + entry.name);
    if (paths.length + folders.length > MOST_REF_FILES) return undefined;
  }
  const all = paths.map((path) => (path === exceptPath ? undefined : statsOf(path)));
  const last = Math.max(...all.flatMap((stats) => (stats ? [stats.ctimeMs, stats.mtimeMs] : 0)));
  const isSettled = Date.now() - last > SETTLED_AFTER_MS[last % 10 ? 'fine' : 'coarse'];
  return isSettled ? paths.join() + all.map((stats) => stats && signatureFrom(stats)).join() : undefined;
}
