/** Stands in for the installed copy's main module: it profiles the extension host from before activation. */
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { commands, type ExtensionContext } from 'vscode';
import { attempt } from '../../../src/core/base/attempt';
import type * as Main from '../../../src/extension/main';

export interface Request {
  /** Where the report is to be written. */
  path: string;
  queries: string[];
}

interface Turn {
  at: number;
  /** How long the thread has so far been ready to run, with every core taken. Only Linux tells. */
  queuedMs: number;
}

export interface Report {
  profile: Profiler.Profile;
  /** When the profile ended, by the wall clock. */
  endedAt: number;
  /** When the event loop came round. */
  turns: Turn[];
  searchesMs: number[];
}

const BETWEEN_KEYS = 100;

let main: typeof Main | undefined;

function turnNow(): Turn {
  const [, nanoseconds = 0] = attempt(() => readFileSync('/proc/thread-self/schedstat', 'utf8'))?.split(' ') ?? [];
  return { at: Date.now(), queuedMs: Number(nanoseconds) / 1e6 };
}

export async function activate(context: ExtensionContext): Promise<void> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  // Starting the profiler is a long task itself.
  await sleep(100);
  const turns = [turnNow()];
  const pulse = setInterval(() => turns.push(turnNow()), 1);
  main = require(context.asAbsolutePath('dist/extension.js')) as typeof Main;
  const { started } = main.activate(context);

  commands.registerCommand('bench.report', async ({ path, queries }: Request) => {
    clearInterval(pulse);
    const endedAt = Date.now();
    const { profile } = await session.post('Profiler.stop');
    const [project] = (await started).projects.all;
    if (!project) throw new Error('The editor has not opened the project.');
    const searchesMs: number[] = [];
    for (const query of queries) {
      await sleep(BETWEEN_KEYS);
      const start = performance.now();
      await project.core('invoke', project.caller, 'search', { query, limit: '20' });
      searchesMs.push(performance.now() - start);
    }
    writeFileSync(`${path}.part`, JSON.stringify({ profile, endedAt, turns, searchesMs } satisfies Report));
    renameSync(`${path}.part`, path);
  });
}

export async function deactivate(): Promise<void> {
  await main?.deactivate();
}
