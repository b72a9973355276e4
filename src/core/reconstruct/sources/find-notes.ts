import { join, posix } from 'node:path';
import { unlessUnreadable } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { modifiedAt } from '../../base/store/glance';
import { listFolder } from '../../base/store/read';

// In the order of how closely each follows the work.
const NAMES = [
  /^(?:[\w.-]*[-_.])?hand-?o(?:ff|ver)(?:[-_.][\w.-]*)?\.md$|^交接.*\.md$/i,
  /^(?:active[-_]?context|continuity|continue|session[-_]notes)\.md$/i,
  /^next(?:[-_]?steps|[-_]session)?\.md$/i,
  /^(?:(?:implementation|task)[-_])?plan\.md$/i,
  /^(?:todos?(?:\.md|\.txt)?|tasks\.md|待[办辦].*\.md)$/i,
  /^progress\.md$/i,
];
const FOLDERS = /^(?:memory[-_]bank|cline_docs|docs|tasks|\.claude|\.cursor|\.agents?)$/i;
/** Of these, only the newest file is the plan at hand. */
const PLAN_FOLDERS = ['plans', 'docs/plans', '.claude/plans', '.cursor/plans'];
const MOST_NOTES = 8;

/** From the project's root. */
export function findNotes({ root }: Project): string[] {
  const top = namesIn(root);
  const inner = top.filter((name) => FOLDERS.test(name));
  const paths = [...top, ...inner.flatMap((folder) => namesIn(join(root, folder)).map((name) => `${folder}/${name}`))];
  const plans = PLAN_FOLDERS.filter((folder) => paths.includes(folder)).flatMap((folder) =>
    namesIn(join(root, folder)).flatMap((name) => (/\.md$/i.test(name) ? `${folder}/${name}` : [])),
  );
  const newest = (some: string[]): string[] =>
    some
      .map((path) => ({ path, at: modifiedAt(join(root, path)) }))
      .reverse()
      .sort((a, b) => b.at - a.at)
      .slice(0, 1)
      .map(({ path }) => path);
  const [handoffs = [], ...others] = byKind(paths);
  return [...newest(handoffs), ...others.flat(), ...newest(plans)].slice(0, MOST_NOTES);
}

/** The notes in a folder that someone has named, such as `memory-bank`. */
export function notesIn(folder: string): string[] {
  return byKind(listFolder(folder)).flat().slice(0, MOST_NOTES);
}

function byKind(paths: string[]): string[][] {
  const real = paths.filter((path) => !/template|example|sample/i.test(path));
  return NAMES.map((name) => real.filter((path) => name.test(posix.basename(path))));
}

function namesIn(folder: string): string[] {
  return unlessUnreadable(() => listFolder(folder)) ?? [];
}
