import { join, posix } from 'node:path';
import type { Project } from '../base/project/project';
import { modifiedAt, namesIn, statsOf } from '../base/store/glance';
import { listFolder } from '../base/store/read';

// In the order of how closely each follows the work.
const NAMES = [
  /^(?:[\w.-]*[-_.])?hand-?o(?:ff|ver)(?:[-_.][\w.-]*)?\.md$|^交接.*\.md$/i,
  /^(?:active[-_]?context|continuity|continue|session[-_]notes)\.md$/i,
  /^next(?:[-_]?steps|[-_]session)?\.md$/i,
  /^(?:(?:implementation|task)[-_])?plan\.md$/i,
  /^(?:todos?(?:\.md|\.txt)?|tasks\.md|待[办辦].*\.md)$/i,
  /^(?:(?:claude|codex|agent)[-_])?progress\.(?:md|txt)$/i,
  // In lower case, it is as likely to be a page about a program's state.
  /^(?:PROJECT[-_])?STATE\.md$/,
];
const FOLDERS = /^(?:memory[-_]bank|cline_docs|docs|tasks|\.planning|\.claude|\.cursor|\.agents?)$/i;
/** Of these, only the newest file is the plan at hand. */
const PLAN_FOLDERS = ['plans', 'docs/plans', '.claude/plans', '.cursor/plans'];
const MOST_NOTES = 8;

/** From the project's root. */
export function findNotes({ root }: Project): string[] {
  const pathsIn = (folder: string): string[] =>
    namesIn(join(root, folder))
      .sort()
      .map((name) => `${folder}/${name}`);
  const top = namesIn(root).sort();
  const paths = [...top, ...top.filter((name) => FOLDERS.test(name)).flatMap(pathsIn)];
  const plans = PLAN_FOLDERS.filter((folder) => paths.includes(folder))
    .flatMap(pathsIn)
    .filter((path) => /\.md$/i.test(path));
  const newest = (some: string[]): string[] =>
    some
      .map((path) => ({ path, at: modifiedAt(join(root, path)) }))
      .reverse()
      .sort((a, b) => b.at - a.at)
      .slice(0, 1)
      .map(({ path }) => path);
  const [handoffs = [], ...others] = byKind(root, paths);
  return [...newest(handoffs), ...others.flat(), ...newest(plans)].slice(0, MOST_NOTES);
}

/** The notes in a folder that someone has named, such as `memory-bank`. */
export function notesIn(folder: string): string[] {
  return byKind(folder, listFolder(folder)).flat().slice(0, MOST_NOTES);
}

/** A folder may have a note's name, as the package `todo` has. */
function byKind(start: string, paths: string[]): string[][] {
  const isNote = (path: string): boolean =>
    !/template|example|sample/i.test(path) && !statsOf(join(start, path))?.isDirectory();
  return NAMES.map((name) => paths.filter((path) => name.test(posix.basename(path)) && isNote(path)));
}
