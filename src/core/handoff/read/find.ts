/** Finds handoffs in the work tree and on remote branches. */
import { join, posix } from 'node:path';
import { problemOf } from '../../base/errors';
import type { Branch } from '../../base/git/branches';
import { withoutRemote } from '../../base/git/branches';
import { HANDOFF_NAME, oncePerProject, type Project } from '../../base/project/project';
import { listFolder } from '../../base/store/read';
import { readInProject } from '../../base/store/source';
import { compareText } from '../../base/text';
import { findStamp, type HandoffStamp } from '../stamp';
import { type Outline, readOutline } from './outline';
import { readRemoteFiles } from './remote';

export interface FoundHandoff {
  source: string;
  path: string;
  title: string;
  date?: string;
  branch?: string;
  /** The remote branch that it was read from. */
  ref?: string;
  stamp?: HandoffStamp;
  readonly outline: Outline;
}

interface HandoffFile {
  path: string;
  text: string;
}

export function handoffFrom(path: string, text: string, holders: Branch[] = []): FoundHandoff {
  let whole: Outline | undefined;
  const readWhole = (): Outline => (whole ??= readOutline(text));
  // A list of hundreds needs only what stands before the second section, unless that cuts a fence or a comment.
  const opening = readOutline(text.split('\n## ', 2).join('\n## '));
  const { title, date, branch } = opening.branch && opening.problems.length === 0 ? opening : readWhole();
  const holder = holders.find((candidate) => withoutRemote(candidate) === branch) ?? holders[0];
  const name = posix.parse(path).name;
  return {
    source: holder ? `${holder.name}:${path}` : path,
    path,
    title: title ?? name,
    date: /^\d{4}-\d\d-\d\d/.exec(name)?.[0] ?? date,
    branch: branch ?? (holder && withoutRemote(holder)),
    ref: holder?.name,
    stamp: findStamp(text)?.stamp,
    get outline() {
      return readWhole();
    },
  };
}

function newestFirst(a: FoundHandoff, b: FoundHandoff): number {
  const timeOf = ({ date = '', stamp }: FoundHandoff): string => `${date} ${stamp?.at ?? ''}`;
  return compareText(timeOf(b), timeOf(a));
}

/** A file that cannot be read is passed over, and the cause added to `unreadable`. */
export function readLocalFiles(project: Project, unreadable: string[] = []): HandoffFile[] {
  const folder = project.settings.handoffFolder;
  if (folder === false) return [];
  const names = listFolder(join(project.root, folder)).filter((name) => HANDOFF_NAME.test(name));
  return names.flatMap((name) => {
    const path = posix.join(folder, name);
    try {
      const text = readInProject(project, path);
      return text === undefined ? [] : { path, text };
    } catch (error) {
      unreadable.push(problemOf(error));
      return [];
    }
  });
}

/** Newest first. Only the stamp makes a file the task's; its name never does. */
export function handoffsOf(project: Project, taskId: string): FoundHandoff[] {
  return readLocalFiles(project)
    .flatMap(({ path, text }) => (text.includes(taskId) ? handoffFrom(path, text) : []))
    .filter(({ stamp }) => stamp?.task === taskId)
    .sort(newestFirst);
}

export function patchedFiles({ outline }: FoundHandoff): Set<string> {
  const headers = outline.lines.filter(({ kind }) => kind === 'code');
  return new Set(headers.flatMap(({ text }) => /^diff --git .* "?b\/(.+?)"?$/.exec(text)?.[1] ?? []));
}

/** Newest first. Of several versions of one handoff, the last written counts, and then the work tree's. */
export const findHandoffs = oncePerProject(async (project): Promise<FoundHandoff[]> => {
  const folder = project.settings.handoffFolder;
  const remote = folder === false ? [] : await readRemoteFiles(project, folder);
  const isOnItsBranch = ({ ref, branch }: FoundHandoff): number => Number(ref?.endsWith(`/${branch}`));
  const local = new Map(readLocalFiles(project).map(({ path, text }) => [path, text]));
  const here = [...local].map(([path, text]) => handoffFrom(path, text));
  const elsewhere = remote
    .filter(({ path, text }) => text !== local.get(path))
    .map(({ path, text, branches }) => handoffFrom(path, text, branches))
    .sort((a, b) => isOnItsBranch(b) - isOnItsBranch(a));
  const distinct = new Map<string, FoundHandoff>();
  for (const handoff of [...here, ...elsewhere].sort(newestFirst)) {
    const identity = `${handoff.path} ${handoff.stamp?.task ?? handoff.outline.branch}`;
    if (!distinct.has(identity)) distinct.set(identity, handoff);
  }
  return [...distinct.values()];
});
