import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isFile, onPath, run } from '../support/command';

interface Program {
  name: string;
  /** The environment variable that names its path, and wins over any search. */
  variable: string;
  candidates(): string[];
  /** Does nothing where there is no package manager that has it. */
  install(): void;
  remedy: string;
}

const condaPrefix = (name: string): string => resolve('.tools', name);

const codeServer: Program = {
  name: 'code-server',
  variable: 'CODE_SERVER',
  candidates: () => [...onPath('code-server'), join(condaPrefix('code-server'), 'bin/code-server')],
  install: () => condaOrBrewInstall('code-server', '4.101'),
  remedy: 'Install it (https://coder.com/docs/code-server/install; on Windows, inside WSL) or micromamba',
};

const chromium: Program = {
  name: 'Chromium',
  variable: 'CHROMIUM',
  candidates: () => [...onPath('chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'), ...browserApps()],
  install() {
    if (onPath('apt-get').length > 0) aptInstall('chromium');
    else if (process.platform === 'darwin') brewInstall('--cask', 'google-chrome');
  },
  remedy: 'Install Chromium, Chrome or Edge (on Debian: sudo apt-get install chromium)',
};

const gh: Program = {
  name: 'the GitHub CLI',
  variable: 'GH',
  candidates: () => [join(condaPrefix('gh'), 'bin/gh'), ...onPath('gh')],
  install: () => condaOrBrewInstall('gh', '2.102'),
  remedy: 'Install it (https://cli.github.com) or micromamba',
};

/** The path of gh, installed first if need be. Throws with the remedy. */
export function requireGh(): string {
  return findOrInstall(gh);
}

/** The path of code-server, installed first if need be. Throws with the remedy. */
export function requireCodeServer(): string {
  return findOrInstall(codeServer);
}

/** The path of Chromium, Chrome or Edge, installed first if need be. Throws with the remedy. */
export function requireChromium(): string {
  return findOrInstall(chromium);
}

function findOrInstall({ name, variable, candidates, install, remedy }: Program): string {
  const chosen = process.env[variable];
  if (chosen) {
    if (!isFile(chosen)) throw new Error(`${variable} is set to ${chosen}, which is not a file. Correct or unset it.`);
    return resolve(chosen);
  }
  const advice = `${remedy}, or set ${variable} to the path of ${name}.`;
  try {
    if (!candidates().some(isFile)) install();
  } catch (error) {
    throw new Error(`Could not install ${name}: ${(error as Error).message}\n${advice}`);
  }
  const found = candidates().find(isFile);
  if (!found) throw new Error(`${name} was not found. ${advice}`);
  return found;
}

/** Where macOS and Windows keep browsers, which are not on PATH there. */
function browserApps(): string[] {
  const mac = ['Chromium', 'Google Chrome', 'Microsoft Edge'].map(
    (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
  );
  const windows = ['ProgramFiles', 'ProgramFiles(x86)', 'LOCALAPPDATA']
    .flatMap((variable) => process.env[variable] ?? [])
    .flatMap((folder) => [
      join(folder, 'Google/Chrome/Application/chrome.exe'),
      join(folder, 'Microsoft/Edge/Application/msedge.exe'),
    ]);
  return [...mac, ...windows];
}

function condaOrBrewInstall(name: string, leastVersion: string): void {
  if (process.platform === 'win32') return;
  const [conda] = onPath('micromamba', 'mamba', 'conda');
  const prefix = condaPrefix(name);
  if (conda) {
    // An interrupted install leaves a folder that conda refuses to reuse.
    rmSync(prefix, { recursive: true, force: true });
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    runInstaller(conda, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, `${name}>=${leastVersion}`]);
  } else brewInstall(name);
}

function aptInstall(name: string): void {
  // With -n, sudo fails rather than wait for a password that nobody may be there to type.
  for (const action of [['update'], ['install', '--yes', '--no-install-recommends', name]]) {
    const args = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...action];
    if (process.getuid?.() === 0) runInstaller('env', args);
    else runInstaller('sudo', ['-n', 'env', ...args]);
  }
}

function brewInstall(...args: string[]): void {
  const [brew] = onPath('brew');
  if (brew) runInstaller(brew, ['install', ...args]);
}

function runInstaller(program: string, args: string[]): void {
  console.log(`Installing: ${program} ${args.join(' ')}`);
  run(program, args, { stdio: 'inherit' });
}
