/** A copy of the CLI and the hooks in the user's data folder, as the extension's own folder goes with each update. */

import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { version } from '../../../../package.json';
import { fileError, LeftoffError, unlessMissing } from '../../base/errors';
import { contentHash } from '../../base/hash';
import { TRANSLATIONS } from '../../base/locale';
import { ownBuild } from '../../base/own-build';
import { takeLock } from '../../base/store/lock';
import { listFolder } from '../../base/store/read';
import { readDisposableJson, replaceFile } from '../../base/store/user-file';
import { type Engine, launcherPath, launcherScript, runtimeFolder } from './launchers';
import { writeInPlace } from './write';

interface Runtime {
  version: string;
  /** The build's folder, named by its content. */
  build: string;
  engines: Engine[];
}

const MOST_ENGINES = 4;

/** Goes beside the scripts, as a package.json further up could declare them to be ES modules. */
export const COMMON_JS_PACKAGE = '{ "type": "commonjs" }\n';

export function isRuntimeFile(name: string): boolean {
  return /^(cli|hook|mcp|sqlite)\b.*\.js$/.test(name) || name === TRANSLATIONS;
}

function statePath(): string {
  return join(runtimeFolder(), 'runtime.json');
}

export function readRuntime(): Runtime | undefined {
  const runtime = readDisposableJson(statePath()) as Runtime | null | undefined;
  return runtime?.build && runtime.version && Array.isArray(runtime.engines) ? runtime : undefined;
}

/** The program that installed the hooks, if it and every other that they know have been removed. */
export function lostEngine(): string | undefined {
  const engines = readRuntime()?.engines ?? [];
  return engines.some(({ path }) => existsSync(path)) ? undefined : engines[0]?.path;
}

function enginesAfter(known: Engine[]): Engine[] {
  const own = { path: process.execPath, isElectron: Boolean(process.versions.electron) };
  const all = known.some(({ path }) => path === own.path) ? known : [own, ...known];
  const alive = all.filter(({ path }) => existsSync(path));
  // Node starts faster, and an editor outlives a version manager's clean-up.
  return [false, true].flatMap((kind) => alive.filter(({ isElectron }) => isElectron === kind).slice(0, MOST_ENGINES));
}

/** The files that are missing or out of date, in the order in which to write them. */
export function planRuntime(source = ownBuild()): Map<string, string> {
  const current = readRuntime();
  const isNewer = current && current.version.localeCompare(version, 'en', { numeric: true }) > 0;
  // An older editor on the same machine must not take the runtime back.
  const kept = isNewer && existsSync(join(runtimeFolder(), current.build, 'cli.js')) ? current : undefined;
  const names = kept ? [] : listFolder(source).filter(isRuntimeFile);
  if (!kept && !names.includes('cli.js')) {
    throw new LeftoffError('failed', t`Leftoff's own cli.js is not in ${source}. Install Leftoff again.`);
  }
  const codes = names.map((name) => readFileSync(join(source, name), 'utf8'));
  const { build, ...release } = kept ?? { version, build: `build-${contentHash(codes.join('\0'))}` };
  const engines = enginesAfter(current?.engines ?? []);
  const files: [string, string][] = [
    ...names.map((name, index): [string, string] => [join(runtimeFolder(), build, name), codes[index] ?? '']),
    [join(runtimeFolder(), 'package.json'), COMMON_JS_PACKAGE],
    [launcherPath('cli'), launcherScript('cli', build, engines)],
    [launcherPath('hook'), launcherScript('hook', build, engines)],
    [statePath(), JSON.stringify({ ...release, build, engines })],
  ];
  return new Map(files.filter(([path, text]) => unlessMissing(() => readFileSync(path, 'utf8')) !== text));
}

/** A launcher switches to a build in one step, once all of that is in place. The caller holds the lock. */
export function writeRuntime(files: Map<string, string>): void {
  const previous = readRuntime()?.build;
  const launchers = [launcherPath('cli'), launcherPath('hook')];
  for (const [path, text] of files) {
    if (launchers.includes(path)) writeInPlace(path, text, 0o755);
    else replaceFile(path, text);
  }
  for (const path of launchers) chmodSync(path, 0o755);
  const build = readRuntime()?.build;
  if (build === previous) return;
  // A process that is starting may still need the previous build.
  for (const name of listFolder(runtimeFolder())) {
    if (!name.startsWith('build-') || name === build || name === previous) continue;
    rmSync(join(runtimeFolder(), name), { recursive: true, force: true });
  }
}

/** Keeps apart all who change the runtime or an agent's settings. */
export async function withRuntimeLock<T>(change: () => T | Promise<T>): Promise<T> {
  try {
    mkdirSync(runtimeFolder(), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw fileError('create', runtimeFolder(), error);
  }
  const release = await takeLock(runtimeFolder());
  try {
    return await change();
  } finally {
    release();
  }
}

/** For the extension and the plugin, after an update. Where no agent was ever connected it does nothing. Says whether it wrote. */
export async function updateRuntime(source?: string): Promise<boolean> {
  if (!existsSync(runtimeFolder()) || planRuntime(source).size === 0) return false;
  await withRuntimeLock(() => writeRuntime(planRuntime(source)));
  return true;
}
