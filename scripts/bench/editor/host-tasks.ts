/** Reads from a CPU profile how long the extension host was kept from its other work. */
import type { Report } from './probe';

/** One turn of the event loop, without its waiting. */
export interface HostTask {
  /** By the wall clock. */
  at: number;
  wholeMs: number;
  /** With Leftoff's code on the stack, so with what it calls in Node and in the editor. */
  ownMs: number;
  /** The same without its share of the turn's waiting for a core, which is other programs' time. */
  unqueuedMs: number;
}

const OWN_FILE = /[\\/]leftoff\.[^\\/]+[\\/]dist[\\/]/;

/** Only those in which Leftoff has a part. */
export function hostTasks({ profile, endedAt, turns }: Report): HostTask[] {
  const { nodes, samples = [], timeDeltas = [], startTime, endTime } = profile;
  const names = new Map(nodes.map(({ id, callFrame }) => [id, callFrame.functionName]));
  const own = new Set<number>();
  // A caller stands before those that it calls.
  for (const { id, callFrame, children = [] } of nodes) {
    if (own.has(id) || OWN_FILE.test(callFrame.url)) for (const each of [id, ...children]) own.add(each);
  }

  const tasks = turns.map(({ at, queuedMs }, index) => ({
    at,
    queuedMs: (turns[index + 1]?.queuedMs ?? queuedMs) - queuedMs,
    wholeMs: 0,
    ownMs: 0,
  }));
  let turn = -1;
  let isOwn = false;
  let at = endedAt - (endTime - startTime) / 1000;
  for (const [index, id] of samples.entries()) {
    const milliseconds = (timeDeltas[index] ?? 0) / 1000;
    at += milliseconds;
    // A sample stands for the time since the one before it.
    while ((turns[turn + 1]?.at ?? Infinity) <= at - milliseconds / 2) turn++;
    // The collector has no stack, and is put down to whoever it interrupted.
    if (names.get(id) !== '(garbage collector)') isOwn = own.has(id);
    const task = tasks[turn];
    if (!task || names.get(id) === '(idle)') continue;
    task.wholeMs += milliseconds;
    if (isOwn) task.ownMs += milliseconds;
  }
  return tasks
    .filter(({ ownMs }) => ownMs > 0)
    .map(({ queuedMs, ...task }) => ({ ...task, unqueuedMs: task.ownMs * Math.max(0, 1 - queuedMs / task.wholeMs) }));
}
