import { type ChildProcess, spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { IS_WINDOWS, NEUTRAL_FOLDER } from '../../base/programs';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';

const KEPT_CHARACTERS = 200_000;
const SHOWN_LINES = 30;

interface Finished {
  /** Nothing if a signal ended it. */
  exitCode: number | null;
  /** The last lines, masked. They are shown and never stored. */
  output: string;
}

/** Runs a command that the user has just confirmed, in the project's root. */
export function runInShell(project: Project, command: string, signal?: AbortSignal): Promise<Finished> {
  if (!project.isTrusted) throw new LeftoffError('refused', t`Leftoff runs nothing in a folder that is not trusted.`);
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn(command, {
      cwd: project.root,
      shell: true,
      stdio: ['ignore', 'pipe', 'pipe'],
      windowsHide: true,
      // A group of its own can be ended whole. At a terminal it stays in ours, where Ctrl+C reaches it.
      detached: signal && !IS_WINDOWS,
    });
    const cancel = (): void => endProcessTree(child);
    signal?.addEventListener('abort', cancel);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        output = (output + text).slice(-KEPT_CHARACTERS);
      });
    }
    child.on('error', (error) => reject(new LeftoffError('failed', t`The command could not start: ${error.message}`)));
    // A server that the command left running holds the pipes open.
    child.on('exit', () =>
      setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 500).unref(),
    );
    child.on('close', (exitCode) => {
      signal?.removeEventListener('abort', cancel);
      if (signal?.aborted) return reject(signal.reason);
      const lines = maskSecrets(stripVTControlCharacters(output)).trimEnd().split(/\r?\n/);
      resolve({ exitCode, output: lines.slice(-SHOWN_LINES).join('\n') });
    });
  });
}

function endProcessTree({ pid, exitCode, signalCode }: ChildProcess): void {
  if (pid === undefined || exitCode !== null || signalCode !== null) return;
  if (IS_WINDOWS) spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { cwd: NEUTRAL_FOLDER, windowsHide: true });
  else process.kill(-pid, 'SIGKILL');
}
