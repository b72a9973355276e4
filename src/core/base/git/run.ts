import { type ChildProcess, execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../errors';
import { NEUTRAL_FOLDER } from '../programs';
import { firstLine } from '../text';
import { filtersOff, guarded } from './guards';
import { nearestWith } from './layout';

const TIMEOUT = 20_000;
const MAX_OUTPUT = 256 * 1024 * 1024;

// Reads take no lock, run no program that the repository's settings name, and treat paths as paths.
const SAFE_OPTIONS = ['--no-optional-locks', '--literal-pathspecs', '-c', 'core.fsmonitor='];
// Committed files can be laid out as a repository, with settings of their own.
const NO_BARE = ['-c', 'safe.bareRepository=explicit'];
/** Settings that people have, and that would change what a command finds or how it prints it. */
const PLAIN_OUTPUT = [
  'core.quotePath=false',
  'color.ui=false',
  'color.diff=false',
  'color.grep=false',
  'diff.algorithm=myers',
  'diff.interHunkContext=0',
  'diff.submodule=short',
  'i18n.logOutputEncoding=UTF-8',
  'log.follow=false',
  'log.mailmap=false',
  'log.showRoot=true',
  'log.showSignature=false',
  'status.renames=true',
  'status.showUntrackedFiles=normal',
  'submodule.recurse=false',
].flatMap((setting) => ['-c', setting]);
// A partial clone would fetch what it lacks. Only newer gits know the first variable.
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };

let deadline = Infinity;
const running = new Set<ChildProcess>();

/** For a process that must answer in time: git is ended at this moment, or when the process exits. */
export function endGitBy(time: number): void {
  deadline = time;
  process.once('exit', () => {
    for (const child of running) child.kill();
  });
}

export function gitEnvironment(): NodeJS.ProcessEnv {
  // Inside a git hook these point at the hook's repository and index.
  const { GIT_DIR, GIT_COMMON_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, GIT_PREFIX, ...env } = process.env;
  return { ...env, GIT_TERMINAL_PROMPT: '0' };
}

/** Whatever the settings say, git stays in the work tree round `folder`. */
function gitCommand(folder: string, command: readonly string[]) {
  const root = nearestWith(folder, ['.git']);
  const place = ['-C', folder, ...(root ? [`--work-tree=${root}`] : []), ...NO_BARE];
  const settings = {
    cwd: NEUTRAL_FOLDER,
    env: { ...gitEnvironment(), ...OFFLINE, GIT_CEILING_DIRECTORIES: dirname(root ?? folder) },
    maxBuffer: MAX_OUTPUT,
    windowsHide: true,
  };
  const ask = (question: string[]): string | undefined => {
    const { status, stdout } = spawnSync('git', [...place, ...question], { ...settings, timeout: timeLeft(TIMEOUT) });
    return status === 0 ? stdout.toString() : undefined;
  };
  const filters = root ? filtersOff(root, ask) : [];
  return { args: [...place, ...SAFE_OPTIONS, ...PLAIN_OUTPUT, ...filters, ...guarded(command)], settings };
}

function timeLeft(most: number): number {
  return Math.max(1, Math.min(most, deadline - Date.now()));
}

/** For the few questions that cannot wait. `status` is null if git did not finish. */
export function readGitSync(
  root: string,
  command: readonly string[],
  timeout = TIMEOUT,
): { status: number | null; stdout: string } {
  try {
    const { args, settings } = gitCommand(root, command);
    return spawnSync('git', args, { ...settings, encoding: 'utf8', timeout: timeLeft(timeout) });
  } catch {
    return { status: null, stdout: '' };
  }
}

export class GitError extends LeftoffError {
  constructor(
    message: string,
    /** Nothing if git did not start or did not finish. */
    readonly exitCode: number | undefined,
  ) {
    super('failed', message);
  }
}

interface GitOptions {
  input?: string;
  /** Exit codes besides 0 that are answers, such as 1 from `grep`. */
  accept?: readonly number[];
}

/**
 * Spawns git directly: simple-git waits 50 ms after a command that prints nothing, which alone would break the
 * speed targets. Never read with `git diff` against the work tree, as it locks the index; use `diff-index`.
 */
export function readGitBytes(root: string, command: readonly string[], options: GitOptions = {}): Promise<Buffer> {
  const timeout = Math.min(TIMEOUT, deadline - Date.now());
  if (timeout <= 0) return Promise.reject(new GitError(t`git ${command[0] ?? ''} failed: it took too long`, undefined));
  return new Promise<Buffer>((resolve, reject) => {
    const { args, settings } = gitCommand(root, command);
    const child = execFile('git', args, { ...settings, encoding: 'buffer', timeout }, (error, stdout, stderr) => {
      running.delete(child);
      const exitCode = typeof error?.code === 'number' ? error.code : undefined;
      if (!error || (exitCode && options.accept?.includes(exitCode))) return resolve(stdout);
      const cause = firstLine(stderr.toString()) || (error.killed ? t`it took too long` : error.message);
      reject(new GitError(t`git ${command[0] ?? ''} failed: ${cause}`, exitCode));
    });
    running.add(child);
    // Git may exit before it has read its input; the callback reports why.
    if (options.input === undefined) child.stdin?.destroy();
    else child.stdin?.on('error', () => {}).end(options.input);
  }).catch((error: Error) => {
    // Where spawning is forbidden, execFile throws at once.
    throw error instanceof GitError ? error : new GitError(t`git cannot start: ${error.message}`, undefined);
  });
}

export async function readGit(root: string, command: readonly string[], options?: GitOptions): Promise<string> {
  return (await readGitBytes(root, command, options)).toString();
}

/** For questions where a failure means "no" or "unknown". */
export function tryGit(root: string, command: readonly string[], options?: GitOptions): Promise<string | undefined> {
  return readGit(root, command, options).catch(() => undefined);
}

/** For a command that prints nothing. Without pipes, a short process is spared 2 ms of Node's sockets. */
export async function gitSucceeds(root: string, command: readonly string[]): Promise<boolean> {
  try {
    const { args, settings } = gitCommand(root, command);
    const child = spawn('git', args, { ...settings, stdio: 'ignore', timeout: timeLeft(TIMEOUT) });
    running.add(child);
    const [exitCode] = await once(child, 'exit').finally(() => running.delete(child));
    return exitCode === 0;
  } catch {
    return false;
  }
}

/** The records of `-z` output. */
export function splitRecords(output: string | undefined): string[] {
  return output ? output.split('\0').filter(Boolean) : [];
}
