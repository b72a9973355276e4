/** Git commands that may reach a remote or move a branch. They run no hook, ask nobody anything, and never hang. */
import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { t } from '@vscode/l10n';
import { attempt } from '../attempt';
import { IS_WINDOWS, NEUTRAL_FOLDER } from '../programs';
import { GitError, gitEnvironment } from './run';

const SILENT_SECONDS = 20;
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=',
  'gc.auto=0',
  'maintenance.auto=false',
  'fetch.writeCommitGraph=false',
  'protocol.ext.allow=never',
  'submodule.recurse=false',
  'color.ui=false',
].flatMap((setting) => ['-c', setting]);
const PROGRESS = /\d+% \(|, done\.$|^(remote: )?(Total|Enumerating|Delta compression) |^hint: /;

export interface Unattended {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Called each second. If it throws, git is ended. */
  watch?(): void;
  /** It changes the work tree, so a silence is no reason to end it halfway. */
  isPatient?: boolean;
}

export function gitUnattended(root: string, command: string[], options: Unattended = {}): Promise<Buffer> {
  const { input, env, signal, watch, isPatient } = options;
  const failure = (cause: string, code?: number): GitError =>
    new GitError(t`git ${command[0] ?? ''} failed: ${cause}`, code);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn('git', ['-C', root, `--work-tree=${root}`, '--literal-pathspecs', ...SETTINGS, ...command], {
      cwd: NEUTRAL_FOLDER,
      env: { ...gitEnvironment(), GCM_INTERACTIVE: 'never', ...env },
      // Without a terminal ssh cannot wait for a password, and git's helpers can be ended along with it.
      detached: !IS_WINDOWS,
      windowsHide: true,
    });
    const [output, errors]: [Buffer[], Buffer[]] = [[], []];
    let silence = 0;
    const settle = (error?: unknown): void => {
      clearInterval(timer);
      signal?.removeEventListener('abort', cancel);
      if (error) reject(error);
      else resolve(Buffer.concat(output));
    };
    const end = (error: unknown): void => {
      attempt(() => (IS_WINDOWS || !child.pid ? child.kill() : process.kill(-child.pid)));
      settle(error);
    };
    const cancel = (): void => end(signal?.reason);
    const timer = setInterval(() => {
      try {
        watch?.();
        if (++silence >= (isPatient ? 30 : 1) * SILENT_SECONDS)
          throw failure(t`no answer for ${silence} s. The network may be down, or git may be waiting for credentials.`);
      } catch (error) {
        end(error);
      }
    }, 1000);
    signal?.addEventListener('abort', cancel);
    const collect = (chunks: Buffer[]) => (chunk: Buffer) => {
      silence = 0;
      chunks.push(chunk);
    };
    child.stdout.on('data', collect(output));
    child.stderr.on('data', collect(errors));
    child.stdin.on('error', () => {}).end(input);
    child.on('error', (error) => settle(new GitError(t`git cannot start: ${error.message}`, undefined)));
    child.on('close', (code) => settle(code !== 0 && failure(causeIn(Buffer.concat(errors)), code ?? undefined)));
  });
}

function causeIn(errors: Buffer): string {
  const lines = String(errors).split(/\s*[\r\n]\s*/);
  return lines
    .filter((line) => line && !PROGRESS.test(line))
    .slice(-8)
    .join('\n');
}
