/** Tells whether a session's client still runs. */
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { attempt } from '../../base/attempt';
import { systemCode } from '../../base/errors';

export interface ClientProcess {
  pid: number;
  /** The machine and process namespace in which the id means something. A sandbox has its own. */
  scope: string;
  /** The boot and the moment at which it started, which a later owner of the id does not share. Linux only. */
  started?: string;
}

export function identifyProcess(pid: number): ClientProcess {
  return { pid, scope: ownScope(), started: startOf(pid) };
}

/** Nothing if it cannot be told from here: the process is out of sight, or its id may have been given out again. */
export function isRunning({ pid, scope, started }: ClientProcess): boolean | undefined {
  if (scope !== ownScope() || !(pid > 0)) return undefined;
  if (started) return startOf(pid) === started;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) === 'ESRCH') return false;
  }
  return undefined;
}

function ownScope(): string {
  return `${hostname()} ${attempt(() => readlinkSync('/proc/self/ns/pid')) ?? ''}`;
}

function startOf(pid: number): string | undefined {
  return attempt(() => {
    // The fields are counted from the end of the name, which may hold anything.
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').slice(0, 8);
    return fields[0] === 'Z' ? undefined : `${boot} ${fields[19]}`;
  });
}
