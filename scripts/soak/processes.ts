/** The processes that the soak starts. It kills no other. */
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { run } from '../support/command';

interface Ending {
  /** Nothing if it was killed. */
  code: number | null;
  stdout: string;
  stderr: string;
}

interface Listed {
  pid: number;
  parent: number;
  group: number;
  command: string;
}

const GRACE_SECONDS = 30;

function listProcesses(): Listed[] {
  return run('ps', ['-Aww', '-o', 'pid=,ppid=,pgid=,stat=,args='], { maxBuffer: Infinity })
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
    .filter(([pid, , , state]) => pid && !state?.startsWith('Z'))
    .map(([pid, parent, group, , ...words]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      command: words.join(' '),
    }));
}

export function descendants(pid = process.pid, all = listProcesses()): Listed[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendants(child.pid, all)]);
}

/** Those that are still there after a while. */
export async function survivors(isWatched: (listed: Listed) => boolean): Promise<Listed[]> {
  for (let waited = 0; ; waited++) {
    const left = listProcesses().filter(isWatched);
    if (left.length === 0 || waited === GRACE_SECONDS) return left;
    await sleep(1000);
  }
}

export class Processes {
  /** Leftoff's, which may be killed. */
  readonly running = new Set<ChildProcess>();
  private readonly searches: Promise<Listed[]>[] = [];

  constructor(private readonly options: { cwd: string; env: NodeJS.ProcessEnv }) {}

  async runLeftoff(args: string[], input = ''): Promise<Ending> {
    const child = this.startLeftoff(args);
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code, stdout, stderr };
  }

  /** In a group of its own, which shows what it leaves behind. */
  startLeftoff(args: string[]): ChildProcessWithoutNullStreams {
    const child = spawn(process.execPath, args, { ...this.options, detached: true });
    this.running.add(child);
    child.once('exit', () => {
      this.running.delete(child);
      if (hasMembers(child.pid)) this.searches.push(survivors(({ group }) => group === child.pid));
    });
    return child;
  }

  async leftBehind(): Promise<Listed[]> {
    return (await Promise.all(this.searches)).flat();
  }
}

function hasMembers(group: number | undefined): boolean {
  try {
    return group !== undefined && process.kill(-group, 0);
  } catch {
    return false;
  }
}
