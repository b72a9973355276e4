import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type ClientProcess, identifyProcess } from '../../journal/live-sessions/process';

/** What may stand between a client and its hook, and ends with the hook. */
const GO_BETWEEN = /(^|\/|^-)((ba|da|z|k|a|fi|t?c)?sh|nu|pwsh|env|timeout|[\w.-]*hook[\w.-]*)$/;
const MAX_DEPTH = 5;

function describe(pid: number): { name: string; parent: number } {
  if (process.platform === 'linux') {
    const [, name = '', parent] = /\((.*)\) \S (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? [];
    return { name, parent: Number(parent) };
  }
  const { stdout } = spawnSync('/bin/ps', ['-o', 'ppid=,comm=', '-p', String(pid)], { encoding: 'utf8', timeout: 500 });
  const [, parent, name = ''] = /(\d+) +(.*)/.exec(stdout) ?? [];
  return { name, parent: Number(parent) };
}

/** The process whose death means that the session was killed. Windows cannot tell it in the time a hook has. */
export function findClientProcess(): ClientProcess | undefined {
  if (process.platform === 'win32') return undefined;
  try {
    for (let pid = process.ppid, depth = 0; pid > 0 && depth < MAX_DEPTH; depth++) {
      const { name, parent } = describe(pid);
      if (name && !GO_BETWEEN.test(name)) return identifyProcess(pid);
      pid = parent;
    }
  } catch {
    // The session is then judged by its silence.
  }
  return undefined;
}
