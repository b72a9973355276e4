/** Starting git takes a short process 3 ms. What it says of branches and history holds until a ref moves. */
import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { attempt } from '../attempt';
import type { Project } from '../project/project';
import { maskSecrets } from '../secrets/mask';
import { CachedAnswer } from '../store/cache';
import { signatureFrom, statsOf } from '../store/glance';
import type { GitFolders } from './layout';
import { tryGit } from './run';

type Answers = [question: string, answer: string][];

const MOST_ANSWERS = 20;
/** With more, asking git is quicker than looking at each. */
const MOST_REF_FILES = 150;
const LONGEST_ANSWER = 32 * 1024;
/** A second change within one tick of the file system's clock would go unseen. Some count only whole seconds. */
const SETTLED_AFTER_MS = { fine: 20, coarse: 3000 };
const WRITE_AFTER_MS = 200;

const unwritten = new Map<string, () => void>();
const memories = new WeakMap<Project, { cache: CachedAnswer<Answers>; answers: Answers } | undefined>();

/** The refs are looked at once. What git says after one has moved is kept for a state that never returns. */
function memoryOf(project: Project, git: GitFolders) {
  if (!memories.has(project)) {
    const state = refState(git);
    const cache = state ? new CachedAnswer<Answers>(project, 'history', state) : undefined;
    memories.set(project, cache && { cache, answers: cache.read() ?? [] });
  }
  return memories.get(project);
}

/** `tryGit`, for a command that reads only commits, HEAD, and local and remote branches. */
export async function askAboutHistory(project: Project, command: readonly string[]): Promise<string | undefined> {
  if (!project.git) return undefined;
  const memory = memoryOf(project, project.git);
  if (!memory) return tryGit(project.root, command);
  const { cache, answers } = memory;
  const question = command.join('\0');
  const known = answers.find(([asked]) => asked === question);
  if (known) return known[1];
  const answer = await tryGit(project.root, command);
  if (answer !== undefined && answer.length <= LONGEST_ANSWER) {
    answers.push([question, answer]);
    // A commit's subject may hold a secret.
    keepSoon(project.root, () => cache.keep(answers.slice(-MOST_ANSWERS).filter((pair) => isPlain(pair.join('\n')))));
  }
  return answer;
}

/** One write serves all of an operation's questions. */
function keepSoon(root: string, write: () => void): void {
  if (unwritten.size === 0) {
    process.once('exit', writeAll);
    setTimeout(writeAll, WRITE_AFTER_MS).unref();
  }
  unwritten.set(root, write);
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

/** A text that changes whenever a ref moves. Nothing just after a change, or with too many refs to look at. */
function refState({ folder, commonFolder }: GitFolders): string | undefined {
  const paths = [
    ...['HEAD', 'reftable/tables.list'].map((name) => join(folder, name)),
    ...['packed-refs', 'reftable/tables.list', 'shallow', 'config'].map((name) => join(commonFolder, name)),
    ...['heads', 'remotes', 'replace'].flatMap((name) => allIn(join(commonFolder, 'refs', name))),
  ];
  if (paths.length > MOST_REF_FILES) return undefined;
  const all = paths.map(statsOf);
  const last = Math.max(...all.flatMap((stats) => (stats ? [stats.ctimeMs, stats.mtimeMs] : 0)));
  const isSettled = Date.now() - last > SETTLED_AFTER_MS[last % 10 ? 'fine' : 'coarse'];
  return isSettled ? paths.join() + all.map((stats) => stats && signatureFrom(stats)).join() : undefined;
}

function allIn(folder: string): string[] {
  const names = statsOf(folder) && attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' }));
  return names?.map((name) => folder + sep + name) ?? [];
}
