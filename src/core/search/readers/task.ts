import { resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import { readOtherWorktrees } from '../../base/git/worktrees';
import type { Project } from '../../base/project/project';
import { isInStore, locate } from '../../base/store/locate';
import { type RemoteTask, readTasksElsewhere } from '../../task/elsewhere';
import type { Statement } from '../../task/format/document';
import type { Item } from '../../task/item';
import { forgottenIds, readStamp } from '../../task/records';
import { findTasks, type Task, taskFrom } from '../../task/tasks';
import { shelvedPath, storedIds } from '../../task/vault';
import type { Content, Part, SearchEntry } from '../model';

export async function openTaskParts(project: Project): Promise<Part[]> {
  const { all, away, unreadable } = findTasks(project, {});
  // Mostly there are no others, and git need not be asked.
  const isAllHere =
    away.length === 0 &&
    (await readOtherWorktrees(project)).length === 0 &&
    storedIds(project, 'written').every((id) => all.some((task) => task.id === id));
  const elsewhere = isAllHere ? [] : await readTasksElsewhere(project);
  const part = (path: string, task: Task): Part => ({
    stamp: `${crc32(task.document.text)} ${path}`,
    read: () => contentOf(path, task),
  });
  const placeOf = ({ task, ...place }: RemoteTask): string => {
    if (isInStore(project, task.path)) return resolve(project.root, task.path);
    return 'root' in place ? resolve(place.root, task.path) : locate(project, shelvedPath(project, 'written', task.id));
  };
  return [
    ...all.map((task) => part(task.path, task)),
    ...elsewhere.map((other) => part(placeOf(other), other.task)),
    ...unreadable.map(({ error }) => ({
      stamp: error.message,
      read: () => ({ entries: [], problems: [error.message] }),
    })),
  ];
}

export function readTaskFile(path: string, text: string): Content {
  return contentOf(path, taskFrom(path, text));
}

export function readForgotten(_path: string, ids: string): Content {
  return { entries: [], forgotten: ids.match(/\w+/g) ?? [] };
}

function contentOf(path: string, { document, items, record, branch, goal }: Task): Content {
  const base = { path, branch, at: record?.started };
  const statement = ({ text, lines }: Statement, heading?: string): SearchEntry[] =>
    text ? [{ ...base, line: lines[0]?.number ?? 1, title: goal ?? text, text, heading }] : [];
  const itemEntry = (item: Item): SearchEntry => {
    const { id, line, text, why, insteadOf, deviatesFrom, run, details, files } = item;
    const stamp = readStamp(document.meta, id);
    const fields = [why && `Why: ${why}`, insteadOf && `Instead of: ${insteadOf}`, deviatesFrom, run];
    return {
      ...base,
      line,
      title: text,
      heading: text.length < 200 ? `${item.kind} ${text}` : item.kind,
      text: [text, ...fields, ...details, ...files].filter(Boolean).join('\n'),
      at: stamp?.at ?? base.at,
      agent: stamp?.by,
      item: id,
      superseded: item.superseded || undefined,
    };
  };
  return {
    entries: [
      ...statement(document.goal, goal),
      ...statement(document.doneWhen),
      ...items.map(itemEntry),
      ...document.otherSections.map(({ title, line, text }) => ({ ...base, line, title, text, heading: title })),
    ],
    forgotten: forgottenIds(document.meta),
    superseded: items.flatMap(({ id, superseded }) => (superseded ? id : [])),
  };
}
