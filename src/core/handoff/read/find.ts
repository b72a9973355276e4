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
  outline: Outline;
}

export function handoffFrom(path: string, text: string, holders: Branch[] = []): FoundHandoff {
  const outline = readOutline(text);
  const holder = holders.find((candidate) => withoutRemote(candidate) === outline.branch) ?? holders[0];
  const name = posix.parse(path).name;
  return {
    source: holder ? `${holder.name}:${path}` : path,
    path,
    title: outline.title ?? name,
    date: /^\d{4}-\d\d-\d\d/.exec(name)?.[0] ?? outline.date,
    branch: outline.branch ?? (holder && withoutRemote(holder)),
    ref: holder?.name,
    stamp: findStamp(text)?.stamp,
    outline,
  };
}

function newestFirst(a: FoundHandoff, b: FoundHandoff): number {
  const timeOf = ({ date = '', stamp }: FoundHandoff): string => `${date} ${stamp?.at ?? ''}`;
  return compareText(timeOf(b), timeOf(a));
}

/** A file that cannot be read is passed over, and the cause added to `unreadable`. */
export function readLocalHandoffs(project: Project, unreadable: string[] = []): FoundHandoff[] {
  const folder = project.settings.handoffFolder;
  if (folder === false) return [];
  const names = listFolder(join(project.root, folder)).filter((name) => HANDOFF_NAME.test(name));
  const found = names.flatMap((name) => {
    const path = posix.join(folder, name);
    try {
      const text = readInProject(project, path);
      return text === undefined ? [] : handoffFrom(path, text);
    } catch (error) {
      unreadable.push(problemOf(error));
      return [];
    }
  });
  return found.sort(newestFirst);
}

/** Newest first. Of several versions of one handoff, the last written counts, and then the work tree's. */
export const findHandoffs = oncePerProject(async (project): Promise<FoundHandoff[]> => {
  const folder = project.settings.handoffFolder;
  const remote = folder === false ? [] : await readRemoteFiles(project, folder);
  const isOnItsBranch = ({ ref, branch }: FoundHandoff): number => Number(ref?.endsWith(`/${branch}`));
  const elsewhere = remote
    .map(({ path, text, branches }) => handoffFrom(path, text, branches))
    .sort((a, b) => isOnItsBranch(b) - isOnItsBranch(a));
  const distinct = new Map<string, FoundHandoff>();
  for (const handoff of [...readLocalHandoffs(project), ...elsewhere].sort(newestFirst)) {
    const identity = `${handoff.path} ${handoff.stamp?.task ?? handoff.outline.branch}`;
    if (!distinct.has(identity)) distinct.set(identity, handoff);
  }
  return [...distinct.values()];
});
