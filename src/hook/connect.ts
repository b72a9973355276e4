/**
 * The user has called the plugin's connect skill. The hook does it, and not the model: only the user's own prompt is
 * consent, and the model's sandbox could not write the marker.
 */
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { render } from '../core/agents/turns/fence';
import { ownBuild } from '../core/base/own-build';
import type { ClientName } from '../core/clients/clients';
import { PLUGIN_VARIABLE } from '../core/clients/plugin';

/** Returns what to tell the model. The command runs apart, which keeps its parsers out of every other hook. */
export function connect(client: ClientName, folder: string): Promise<string> {
  const args = [join(ownBuild(), 'cli.js'), 'agents', 'install', client];
  const options = { cwd: folder, env: { ...process.env, [PLUGIN_VARIABLE]: client }, windowsHide: true };
  return new Promise((resolve) => {
    execFile(process.execPath, args, options, (error, stdout, stderr) => {
      const text = error
        ? `\`leftoff agents install ${client}\` failed, so this project is not connected.`
        : 'This project is connected. Recording starts with the next prompt, and the MCP tools come with the next session.';
      resolve(render({ text, data: (stdout + stderr).trim() }));
    });
  });
}
