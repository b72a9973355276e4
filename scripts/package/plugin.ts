/**
 * A marketplace with one plugin. Each client finds a manifest of its own there, which names its hooks and its way to
 * start the server. The programs and the skills are shared.
 */
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { description, displayName, keywords, license, name, version } from '../../package.json';
import { COMMON_JS_PACKAGE, isRuntimeFile } from '../../src/core/agents/install/runtime';
import { pluginSkills } from '../../src/core/agents/install/skills';
import type { Plugin } from '../../src/core/clients/client';
import { CLIENT_NAMES, CLIENTS, type ClientName } from '../../src/core/clients/clients';
import { placesOf } from '../../src/core/clients/places';
import { PLUGIN_ARGUMENT, PLUGIN_VARIABLE } from '../../src/core/clients/plugin';
import { NOTICES } from '../bundle-notices';

export const PLUGIN_FOLDER = 'leftoff-plugin';

type File = [path: string, text: string];

const json = (path: string, value: object): File => [path, `${JSON.stringify(value, null, 2)}\n`];

function filesFor(client: ClientName, { manifest, root, server }: Plugin): File[] {
  const { hookItem, hooksVersion, mcpExtras, approval, skillFiles } = placesOf(client);
  const hooks = Object.entries(CLIENTS[client].events).map(([event, seconds]) => {
    // Without Node the agent must still go on. This reads the same in PowerShell.
    const command = `node "${root}/dist/hook.js" ${client} ${event} ${PLUGIN_ARGUMENT}; exit 0`;
    return [event, [hookItem(command, seconds)]];
  });
  const env = { LEFTOFF_CLIENT: client, [PLUGIN_VARIABLE]: client };
  const entry = { ...mcpExtras, ...approval, command: 'node', args: [`${root}/dist/cli.js`, 'mcp'], env, ...server };
  const parts = { hooks: `./${client}/hooks.json`, mcpServers: `./${client}/mcp.json` };
  return [
    json(manifest, { name, version, description, author: { name: displayName }, license, keywords, ...parts }),
    json(parts.hooks, { version: hooksVersion, hooks: Object.fromEntries(hooks) }),
    json(parts.mcpServers, { mcpServers: { leftoff: entry } }),
    ...pluginSkills().flatMap(skillFiles),
  ];
}

/** `build` is the folder of the bundles. */
export function writePlugin(build: string, folder: string): void {
  const source = `./plugins/${name}`;
  const ofClients = CLIENT_NAMES.flatMap((client) => {
    const { plugin } = placesOf(client);
    return plugin ? filesFor(client, plugin) : [];
  });
  const files: File[] = [
    json('.claude-plugin/marketplace.json', {
      name,
      description,
      owner: { name: displayName },
      plugins: [{ name, source, description }],
    }),
    [`${source}/dist/package.json`, COMMON_JS_PACKAGE],
    ...ofClients.map(([path, text]): File => [join(source, path), text]),
  ];
  rmSync(folder, { recursive: true, force: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  for (const file of [...readdirSync(build).filter(isRuntimeFile), NOTICES]) {
    cpSync(join(build, file), join(folder, source, 'dist', file));
  }
  cpSync('LICENSE', join(folder, source, 'LICENSE'));
}
