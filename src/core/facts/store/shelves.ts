/**
 * The fact store's files: one for each task, so that a save never reads the rest, and one for all from elsewhere.
 * Each line is JSON: where the task is, or a version of a fact.
 */
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt';
import { fileError, unlessMissing } from '../../base/errors';
import { CACHES } from '../../base/project/folders';
import { userFolder } from '../../base/project/user-folder';
import { listFolder } from '../../base/store/read';
import { replaceFile } from '../../base/store/user-file';
import type { ProjectIdentity, Version } from './fact';

export interface ShelvedTask {
  project: ProjectIdentity;
  id: string;
  root: string;
  /** From `root`. A finished task has no file. */
  path?: string;
}

interface Shelf {
  /** Missing once it is forgotten, and for what came from elsewhere. */
  task?: ShelvedTask;
  versions: Version[];
}

export interface StoredShelf extends Shelf {
  path: string;
  text: string;
  /** What stands on each line, if anything. */
  lines: unknown[];
}

export function factsFolder(): string {
  return join(userFolder('data'), 'facts');
}

export function shelfPath(project: ProjectIdentity, task: string): string {
  return join(factsFolder(), `${project.id}-${task}.jsonl`);
}

/** Holds what was imported, pulled, or forgotten outside its task. */
export function receivedPath(): string {
  return join(factsFolder(), 'received.jsonl');
}

export function shelfPaths(): string[] {
  const folder = factsFolder();
  return listFolder(folder).flatMap((name) => (name.endsWith('.jsonl') ? join(folder, name) : []));
}

/** A damaged line counts as missing, and harms no other. The task's next save writes it again. */
export function readShelf(path: string): StoredShelf {
  try {
    const text = unlessMissing(() => readFileSync(path, 'utf8')) ?? '';
    const lines = text.split('\n').map(parseLine);
    const entries = lines.filter((entry) => entry !== undefined);
    const versions = entries.filter(({ task, changed, gone, text = gone }) => areTexts(task, changed, text));
    const task = entries.find(({ root, path = '' }) => areTexts(root, path));
    return { path, text, lines, task: task as ShelvedTask | undefined, versions: versions as unknown as Version[] };
  } catch (error) {
    throw fileError('read', path, error);
  }
}

function parseLine(line: string): Record<string, unknown> | undefined {
  const entry = line && attempt(() => JSON.parse(line.trim()));
  return areTexts(entry?.id, entry?.project?.id, entry?.project?.name) ? entry : undefined;
}

function areTexts(...values: unknown[]): boolean {
  return values.every((value) => typeof value === 'string');
}

/** Replacing a file waits for the disk, so that is done only when a line has to go. Call it with a lock held. */
export function updateShelf({ path, text }: StoredShelf, { task, versions }: Shelf): void {
  const lines = [...(task ? [task] : []), ...versions].map((entry) => JSON.stringify(entry));
  const [wanted, present] = [new Set(lines), new Set(text.split('\n').filter(Boolean))];
  const joined = (some: string[]): string => some.map((line) => `${line}\n`).join('');
  const canAppend = text.endsWith('\n') && [...present].every((line) => wanted.has(line));
  if (!canAppend) replaceFile(path, joined(lines));
  else if (wanted.size > present.size) appendFileSync(path, joined(lines.filter((line) => !present.has(line))));
  const isForgetting = (line: string): boolean => !present.has(line) && line.includes('"gone":"forgotten"');
  // The index keeps deleted text for a while.
  if (lines.some(isForgetting)) rmSync(CACHES.facts.folder(), { recursive: true, force: true, maxRetries: 3 });
}
