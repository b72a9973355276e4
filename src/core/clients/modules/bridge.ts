/**
 * Runs inside a client that loads a script in place of hook commands. It calls Leftoff's hook with the events and
 * payloads of Claude Code's format. An installed copy outlives updates, so what it sends must stay readable.
 */
import { execFile } from 'node:child_process';
import type { Reply } from '../events/event';

/** The command of the hook's launcher. Install writes it above the script. */
declare const LEFTOFF_HOOK: [string, ...string[]];

const TIMEOUT_MILLISECONDS = 10_000;

export type Send = (event: string, payload: object) => Promise<Reply>;

function run(client: string, event: string, payload: object): Promise<Reply> {
  const [program, ...args] = LEFTOFF_HOOK;
  return new Promise<string>((resolve) => {
    const options = { timeout: TIMEOUT_MILLISECONDS, windowsHide: true };
    const child = execFile(program, [...args, client, event], options, (_error, output) => resolve(String(output)));
    child.stdin?.on('error', () => {}).end(JSON.stringify(payload));
  }).then((output) => JSON.parse(output || '{}'));
}

/** Events reach the hook in the order in which they were sent. A hook that fails says nothing. */
export function sender(client: string): Send {
  let last: Promise<Reply> = Promise.resolve({});
  return (event, payload) => {
    last = last.then(() => run(client, event, payload)).catch(() => ({}));
    return last;
  };
}

export function joined(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}
