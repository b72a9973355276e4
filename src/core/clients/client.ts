/**
 * What a client's folder tells about it in its `client.ts`. That file is light, as every command loads it: the
 * hooks' dialect, the transcripts' format and the approvals are loaded when they are needed.
 */
import { join, resolve } from 'node:path';
import type { KeyPath } from '../agents/install/documents/format';
import type { SettingsFile } from '../agents/install/documents/settings-file';
import type { HookEntry } from '../agents/install/hook-entries';
import type { Dialect } from './events/event';
import type { Format } from './records/format';

/** A coding agent whose past sessions are read. */
export interface Agent {
  label: string;
  /** The command that continues a session, before its id. Missing where there is none. */
  resume?: string[];
  /** Where that command finds only some of the agent's sessions. */
  canResume?(session: string): boolean;
  places(): Pick<Places, 'home'>;
  /** The folders with its transcripts. `home` is that of its places. */
  stores?(home: string): Store[];
  /** The SQLite files that may hold sessions of these work trees, whether or not they exist. */
  databases?(home: string, roots: string[]): DatabaseFile[];
  transcript(): Promise<{ format: Format }>;
}

/** One that can also be connected. */
export interface Client extends Agent {
  /** The client's own names for the events to register, each with its timeout in seconds. */
  events: Record<string, number>;
  /** Holds the session's id in the commands that the agent runs. */
  sessionVariable?: string;
  /** Stands in where that is missing. In a subagent it holds the subagent's own id. */
  threadVariable?: string;
  /** Set in those commands too, where the session's id may be missing. */
  shellVariable?: string;
  /** The command that starts a fresh session, before its prompt. */
  start: string[];
  /** On Windows too, its hook commands follow Bash's rules, and not PowerShell's. */
  usesBash?: boolean;
  places(): Places;
  /** Where another program may have made its folder: whether the client itself has run. */
  hasRun?(home: string): boolean;
  hooks(): Promise<{ dialect: Dialect }>;
  approvals?(): Promise<{ approvals: Approvals }>;
}

/** Where a client keeps its settings, and in what shape it wants ours. */
export interface Places {
  /** The client's folder in the user's home. */
  home: string;
  /** Our hooks go into the user's settings, as only those reach every work tree and subfolder. */
  hooksFile: string;
  /** For a client that runs no commands as hooks: a script that it loads, and that calls ours. */
  hooksModule?: { path: string; source(): Promise<{ default: string }> };
  /** From a work tree's root: the files whose hooks also run. */
  projectFiles: string[];
  /** An item of an event's list in the hooks file. */
  hookItem(command: string, seconds: number): object;
  /** The hooks file must say which version of its format it has. */
  hooksVersion?: number;
  /** The settings that stop all hooks, each with the value that does. */
  switches?: [KeyPath, boolean][];
  /** Its switches and plugins are set in the MCP file, and no project's settings overrule them. */
  isConfiguredInMcpFile?: boolean;
  mcpFile: string;
  mcpKey: string;
  /** The entry has the command and its arguments in one list, and its variables under `environment`. */
  hasCommandList?: boolean;
  /** What the server's entry needs besides its command. */
  mcpExtras?: object;
  /** What in that entry spares its tools an approval. They write only Leftoff's own files. */
  approval?: object;
  /** Or the rule that does, for a list in the hooks file. */
  allowRule?: { list: KeyPath; rule: string };
  /** The files that make one skill, each with its path from `home`. */
  skillFiles(skill: Skill): [path: string, text: string][];
  /** Takes the place of `home` for the skills. */
  skillsHome?: string;
  plugin?: Plugin;
}

/** How a client takes Leftoff as a plugin. */
export interface Plugin {
  /** From the plugin's folder: the manifest that this client reads before any other's. */
  manifest: string;
  /** What the client replaces with the plugin's folder. */
  root: string;
  /** What the server's entry needs, or has otherwise, so that it runs in the project. */
  server?: object;
  /** It runs the plugin's server beside one of the same name in its settings. The others choose one. */
  runsBothServers?: boolean;
  /** The file in `home`, and the key in it, under which plugins are switched on. */
  switches: [file: string, key: string];
}

export interface Skill {
  name: string;
  description: string;
  body: string;
}

export interface Store {
  folder: string;
  /** The way down to its transcripts. Each step goes into every subfolder, and from there along this path. */
  steps: string[];
  /** How the transcripts' names end, where other JSON files lie among them. The first that a folder has counts. */
  endings?: string[];
}

export interface DatabaseFile {
  path: string;
  /** Where all its sessions ran, if its place tells. */
  folder?: string;
}

export interface Trouble {
  problem: string;
  fix: string;
}

export interface Installed {
  /** The work tree. */
  root: string;
  home: string;
  hooks: SettingsFile;
  /** The file that names the MCP server. */
  config: SettingsFile;
  /** Leftoff's hooks. */
  entries: HookEntry[];
}

/** Some clients skip a hook in silence until the user has approved it. That approval is never ours to give. */
export interface Approvals {
  missing(installed: Installed): Trouble | undefined;
  missingForPlugin?(installed: Installed): Trouble | undefined;
  /** The user has switched this one hook off. `layers` are the settings files that apply. */
  isSwitchedOff?(entry: HookEntry, installed: Installed, layers: SettingsFile[]): boolean;
  /** Where approval is tied to a hook's place in its list: what to say when the hooks after ours move up. */
  afterMove?(): string;
}

/** The events of Claude Code's hook format that most clients took over. */
export const COMMON_EVENTS =
  'SessionStart UserPromptSubmit PreToolUse PostToolUse Stop PreCompact SubagentStart SubagentStop';

/** A client may ask for new trust when a timeout changes, so these stay as they are. */
export function events(names: string, seconds = 10): Client['events'] {
  return Object.fromEntries(names.split(' ').map((name) => [name, seconds]));
}

export function folderFrom(variable: string, ...fallback: string[]): string {
  return resolve(process.env[variable] || join(...fallback));
}

/** The usual shapes, for the files of these names in the client's folder. */
export function usualPlaces(home: string, hooks: string, mcp = hooks): Places {
  return {
    home,
    hooksFile: join(home, hooks),
    projectFiles: [],
    hookItem: (command, timeout) => ({ hooks: [{ type: 'command', command, timeout }] }),
    mcpFile: join(home, mcp),
    mcpKey: 'mcpServers',
    skillFiles: (skill) => [skillFile(skill)],
  };
}

export function skillFile({ name, description, body }: Skill): [string, string] {
  const header = `---\nname: ${name}\ndescription: ${description}\ndisable-model-invocation: true\n---\n\n`;
  return [join('skills', name, 'SKILL.md'), header + body];
}
