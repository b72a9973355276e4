/** Where each client keeps its settings, and in what shape it wants ours. */

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { findOnPath, IS_WINDOWS } from '../base/programs';
import { CLIENT_NAMES, CLIENTS, type ClientName, isClientName } from './clients';

interface Places {
  /** The client's folder in the user's home. */
  home: string;
  /** Our hooks go into the user's settings, as only those reach every work tree and subfolder. */
  hooksFile: string;
  /** From a work tree's root: the files whose hooks also run. */
  projectFiles: string[];
  mcpFile: string;
  mcpKey: string;
  /** What the server's entry needs besides its command. */
  mcpExtras?: object;
  /** What in that entry spares its tools an approval. They write only Leftoff's own files. */
  approval?: object;
}

function folderFrom(variable: string, ...fallback: string[]): string {
  return resolve(process.env[variable] || join(...fallback));
}

function inFolder(home: string, hooks: string, mcp: string, rest: Partial<Places> = {}): Places {
  const files = { hooksFile: join(home, hooks), mcpFile: join(home, mcp) };
  return { home, ...files, projectFiles: [], mcpKey: 'mcpServers', ...rest };
}

export function placesOf(client: ClientName): Places {
  switch (client) {
    case 'claude':
      return inFolder(folderFrom('CLAUDE_CONFIG_DIR', homedir(), '.claude'), 'settings.json', '', {
        projectFiles: ['.claude/settings.json', '.claude/settings.local.json'],
        mcpFile: join(folderFrom('CLAUDE_CONFIG_DIR', homedir()), '.claude.json'),
        mcpExtras: { type: 'stdio' },
      });
    case 'codex':
      return inFolder(folderFrom('CODEX_HOME', homedir(), '.codex'), 'hooks.json', 'config.toml', {
        projectFiles: ['.codex/hooks.json'],
        mcpKey: 'mcp_servers',
        approval: { default_tools_approval_mode: 'approve' },
      });
    case 'gemini':
      return inFolder(join(folderFrom('GEMINI_CLI_HOME', homedir()), '.gemini'), 'settings.json', 'settings.json', {
        projectFiles: ['.gemini/settings.json'],
        approval: { trust: true },
      });
    case 'cursor':
      return inFolder(join(homedir(), '.cursor'), 'hooks.json', 'mcp.json', { projectFiles: ['.cursor/hooks.json'] });
    case 'copilot':
      return inFolder(folderFrom('COPILOT_HOME', homedir(), '.copilot'), 'hooks/leftoff.json', 'mcp-config.json', {
        mcpExtras: { type: 'stdio', tools: ['*'] },
      });
    case 'hermes': {
      const usual = IS_WINDOWS
        ? [folderFrom('LOCALAPPDATA', homedir(), 'AppData', 'Local'), 'hermes']
        : [homedir(), '.hermes'];
      return inFolder(folderFrom('HERMES_HOME', ...usual), 'config.yaml', 'config.yaml', { mcpKey: 'mcp_servers' });
    }
  }
}

export function isOnMachine(client: ClientName): boolean {
  return existsSync(placesOf(client).home) || findOnPath(CLIENTS[client].start[0] ?? client) !== undefined;
}

/** The clients that the user named; with no name, those that pass the test. */
export function chooseClients(typed: string[], isDefault: (client: ClientName) => boolean): ClientName[] {
  const names = typed.map((name) => name.toLowerCase());
  const unknown = names.find((name) => !isClientName(name));
  if (unknown) {
    throw new LeftoffError(
      'bad-input',
      t`There is no agent named "${unknown}". Choose from ${CLIENT_NAMES.join(', ')}.`,
    );
  }
  return CLIENT_NAMES.filter((client) => (names.length > 0 ? names.includes(client) : isDefault(client)));
}
