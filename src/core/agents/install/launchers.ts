/** The two scripts that agents' settings name. Their paths never change; what they start does. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath, IS_WINDOWS } from '../../base/programs';
import { userFolder } from '../../base/project/user-folder';
import { shellWord } from '../../base/text';
import { CLIENTS, type ClientName } from '../../clients/clients';

export const LAUNCHERS = { cli: 'leftoff', hook: 'leftoff-hook' } as const;

type Program = keyof typeof LAUNCHERS;

/** Something that can run our scripts. */
export interface Engine {
  path: string;
  /** An editor's own program, which acts as Node when told to. */
  isElectron: boolean;
}

const NO_ENGINE = 'leftoff: Node.js is gone. Open the editor with Leftoff, or run leftoff agents install again.';

/** Where version managers keep Node, below the home folder. An agent that no terminal started has none on its PATH. */
const MANAGED_NODES = [
  '.nvm/versions/node/*',
  '.volta/tools/image/node/*',
  '.asdf/installs/nodejs/*',
  '.local/share/mise/installs/node/*',
  '.local/share/fnm/node-versions/*/installation',
  'Library/Application\\ Support/fnm/node-versions/*/installation',
].map((folder) => `"$HOME"/${folder}/bin/node`);

export function runtimeFolder(): string {
  return join(userFolder('data'), 'runtime');
}

export function launcherPath(program: Program): string {
  return join(runtimeFolder(), LAUNCHERS[program] + (IS_WINDOWS ? '.cmd' : ''));
}

/** What runs the client's hook commands, before the command. */
export function shellOf(client: ClientName): [string, ...string[]] {
  if (!IS_WINDOWS) return ['/bin/sh', '-c'];
  if (!CLIENTS[client].usesBash) return ['powershell', '-NoProfile', '-Command'];
  return [process.env.CLAUDE_CODE_GIT_BASH_PATH ?? gitBash(), '-c'];
}

/** The PATH names Git's `cmd` folder, but inside Git Bash its `mingw64/bin` comes first. */
export function gitBash(git = findOnPath('git')): string {
  const beside = git ? ['../..', '../../..'].map((up) => join(git, up, 'bin', 'bash.exe')) : [];
  return beside.find(existsSync) ?? 'C:\\Program Files\\Git\\bin\\bash.exe';
}

/** The launcher, as the first word of a command in the client's shell. */
export function launcherWord(program: Program, client: ClientName): string {
  const path = IS_WINDOWS ? launcherPath(program).replaceAll('\\', '/') : launcherPath(program);
  const word = shellWord(path);
  if (shellOf(client)[0] === 'powershell' && word !== path) return `& '${path.replaceAll("'", "''")}'`;
  // Gemini CLI fills in `$NAME` anywhere in its settings, even between quotes.
  return word.replaceAll('$', () => "$''");
}

/** The launcher, for a client that starts it without a shell. */
export function launcherCall(program: Program): [string, ...string[]] {
  const path = launcherPath(program);
  return IS_WINDOWS ? [findOnPath('cmd') ?? 'cmd', '/d', '/c', 'call', path] : [path];
}

export function mcpCommand(client: ClientName): { command: string; args: string[] } {
  const [command, ...args] = launcherCall('cli');
  if (!IS_WINDOWS && command.includes('$'))
    return { command: '/bin/sh', args: ['-c', `exec ${launcherWord('cli', client)} mcp`] };
  return { command, args: [...args, 'mcp'] };
}

/** It tries each engine, then any other Node that is new enough. With none left a hook still lets the agent go on. */
export function launcherScript(program: Program, build: string, engines: Engine[]): string {
  const script = join(build, `${program}.js`);
  // Some clients trim the environment, and the data folder must stay the same.
  const pinned = ['LEFTOFF_HOME', 'XDG_DATA_HOME'].filter((name) => process.env[name]);
  const variables = pinned.map((name) => [name, process.env[name] ?? ''] as const);
  // A hook opens no socket, and extra certificates triple Node's start-up.
  if (program === 'hook') variables.push(['NODE_EXTRA_CA_CERTS', '']);
  const exitCode = program === 'hook' ? 0 : 1;
  return (IS_WINDOWS ? batchScript : shellScript)(script, engines, variables, exitCode);
}

type Variables = (readonly [string, string])[];

function shellScript(script: string, engines: Engine[], variables: Variables, exitCode: number): string {
  const run = `${shellWord(join(runtimeFolder(), script))} "$@"`;
  return [
    '#!/bin/sh',
    ...variables.map(([name, value]) => (value ? `export ${name}=${shellWord(value)}` : `unset ${name}`)),
    ...engines.map(({ path, isElectron }) => {
      const mode = isElectron ? 'export ELECTRON_RUN_AS_NODE=1 && ' : '';
      return `[ -x ${shellWord(path)} ] && ${mode}exec ${shellWord(path)} ${run}`;
    }),
    `run() { case $("$1" -v 2>/dev/null </dev/null) in v[2-9][0-9].*) node=$1; shift; exec "$node" ${run};; esac; }`,
    'run node "$@"',
    // A pattern could match what another user has put in a shared folder.
    `for node in ${[...otherVersionsOf(engines), ...MANAGED_NODES].join(' ')}; do [ -O "$node" ] && run "$node" "$@"; done`,
    `echo ${shellWord(NO_ENGINE)} >&2`,
    `exit ${exitCode}\n`,
  ].join('\n');
}

/** Patterns for where an upgrade puts them: the same path, with another version in it. */
function otherVersionsOf(engines: Engine[]): string[] {
  const patterns = engines
    .filter(({ isElectron }) => !isElectron)
    .map(({ path }) =>
      path
        .split(/\d+\.\d+[\d._]*/)
        .map(shellWord)
        .join('[0-9]*'),
    );
  return [...new Set(patterns)];
}

function batchScript(script: string, engines: Engine[], variables: Variables, exitCode: number): string {
  const literal = (text: string): string => text.replaceAll('%', '%%');
  return [
    '@echo off',
    'setlocal',
    // The current folder is the project, whose files must not stand in for the programs below.
    'set "NoDefaultCurrentDirectoryInExePath=1"',
    // The paths below are in UTF-8. Left with our input, chcp would swallow it.
    'chcp 65001 >nul <nul',
    ...variables.map(([name, value]) => `set "${name}=${literal(value)}"`),
    ...engines.map(({ path, isElectron }) => {
      const mode = isElectron ? 'set "ELECTRON_RUN_AS_NODE=1" & ' : '';
      return `if exist "${literal(path)}" (set "engine=${literal(path)}" & ${mode}goto run)`;
    }),
    'where /q $PATH:node.exe && (set "engine=node.exe" & goto run)',
    `echo ${NO_ENGINE} 1>&2`,
    `exit /b ${exitCode}`,
    ':run',
    `"%engine%" "%~dp0${script}" %*\r\n`,
  ].join('\r\n');
}
