/**
 * `hook.js <client> <event> [plugin]`, with the payload on stdin. It also runs in projects that never opted in, so it loads
 * the program only after it has found one that did. Whatever happens, it exits with 0 and the agent goes on.
 */

import { loadProgram } from '../core/base/code-cache';
import { neighbourRoots } from '../core/base/project/neighbours';
import { findRoot } from '../core/base/project/project';
import type { ClientName } from '../core/clients/clients';
import { isConnected } from '../core/clients/connection';
import { type Payload, textOf, textsOf } from '../core/clients/events/payload';
import { callsConnect, PLUGIN_ARGUMENT } from '../core/clients/plugin';

const STDIN_MILLISECONDS = 2000;

function readPayload(): Promise<Payload> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => process.exit(), STDIN_MILLISECONDS);
    let text = '';
    process.stdin.setEncoding('utf8').on('data', (chunk: string) => {
      text += chunk;
      // A client may leave its end open after the payload.
      if (!chunk.trimEnd().endsWith('}')) return;
      try {
        // Trimming also drops the byte-order mark that PowerShell adds.
        resolve(JSON.parse(text.trim()));
        clearTimeout(timer);
      } catch {
        // There is more to come.
      }
    });
    process.stdin.on('end', () => timer.unref());
  });
}

/** An agent may have walked into a nested repository, and an editor may have several folders open. */
function foldersOf(client: ClientName, payload: Payload): string[] {
  const startedIn = process.env[`${client.toUpperCase()}_PROJECT_DIR`];
  const named = textsOf([textOf(payload.cwd), ...textsOf(payload.workspace_roots), startedIn]);
  // Cursor on Windows writes `/c:/…`.
  return named.length > 0 ? named.map((folder) => folder.replace(/^\/(?=[a-z]:)/i, '')) : [process.cwd()];
}

async function main([name = '', event = '', origin]: string[]): Promise<void> {
  if (!/^[a-z]+$/.test(name) || !/^[\w-]+$/.test(event)) return;
  // Only a client that Leftoff knows is ever connected.
  const client = name as ClientName;
  const payload = await readPayload();
  const folders = foldersOf(client, payload);
  const own = folders.find((candidate) => isConnected(findRoot(candidate), client));
  // A session that starts beside connected projects is told of their tasks, and no more.
  const around = !own && folders[0] && /^sessionstart$/i.test(event) ? neighbourRoots(findRoot(folders[0])) : [];
  const nearby = around.filter((root) => isConnected(root, client));
  const isPlugin = origin === PLUGIN_ARGUMENT;
  const connects = isPlugin && callsConnect(payload.prompt);
  const folder = connects ? folders[0] : (own ?? nearby[0]);
  if (!folder) return;
  const { runHook } = loadProgram<typeof import('./main')>('hook', 'hook', `${client}-${event}`);
  await runHook({ client, event, payload, folder, nearby, isPlugin, connects });
}

const leave = (): never => process.exit(0);
process.on('uncaughtException', leave);
main(process.argv.slice(2)).then(leave, leave);
