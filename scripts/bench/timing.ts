import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Repository } from '../support/repository';

export const CLI = resolve('dist/cli.js');
export const HOOK = resolve('dist/hook.js');
export const RUNS = Number(process.env.BENCH_RUNS ?? 21);

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** A whole process, in the project's emptied environment. */
export function timeProcess({ path, env }: Repository, program: string, args: string[], input?: string): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd: path, env, input, maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}: ${stderr}`);
  return performance.now() - start;
}

export function timeNode(project: Repository, args: string[], input?: string): number {
  return timeProcess(project, process.execPath, args, input);
}

export function nodeStartUp(project: Repository): number {
  return timeNode(project, ['-e', '']);
}

/** Node's arguments that make a process print its peak memory. The script is put beside the project. */
export function peakProbe(root: string): string[] {
  const probe = join(root, '..', 'peak.cjs');
  writeFileSync(probe, "process.on('exit', () => require('fs').writeSync(2, ' ' + process.resourceUsage().maxRSS));");
  return ['--require', probe];
}

/** In megabytes. */
export function peakOf(stderr: string | Buffer): number {
  return Math.round(Number(String(stderr).split(' ').at(-1)) / 1024);
}

export interface Row {
  name: string;
  milliseconds: number;
  /** What it is compared with, measured in turns with it. */
  baseline: number;
  /** The most that it may take, as a multiple of the baseline. */
  target?: number;
}

export function printRow({ name, milliseconds, baseline, target }: Row): void {
  const ratio = milliseconds / baseline;
  const verdict = target ? `target ${target}x  ${ratio <= target ? 'met' : 'MISSED'}` : '';
  console.log(
    `  ${name.padEnd(34)}${milliseconds.toFixed(0).padStart(6)} ms ${ratio.toFixed(target && target < 2 ? 2 : 1).padStart(6)}x   ${verdict}`,
  );
}

export interface Case extends Pick<Row, 'name' | 'target'> {
  runs?: number;
  /** Without it, the CLI. */
  script?: string;
  input?(run: number): string;
  /** Prepares one run, untimed, and gives its arguments. */
  prepare(project: Repository): string[];
}

export function plain(target: number | undefined, ...args: string[]): Case {
  return { name: args.join(' '), target, prepare: () => args };
}

/** A row for each case, whose runs take turns with those of the baseline. */
export function measure(project: Repository, cases: Case[], baselineOf = nodeStartUp): void {
  for (const { name, target, runs = RUNS, script = CLI, input, prepare } of cases) {
    const pairs = Array.from({ length: runs }, (_, run) => {
      const args = prepare(project);
      return { baseline: baselineOf(project), own: timeNode(project, [script, ...args], input?.(run)) };
    });
    const medianOf = (key: 'own' | 'baseline'): number => median(pairs.map((pair) => pair[key]));
    printRow({ name, target, milliseconds: medianOf('own'), baseline: medianOf('baseline') });
  }
}
