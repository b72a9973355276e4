import { join, posix, sep } from 'node:path';
import { readHead } from '../base/git/status';
import type { Project } from '../base/project/project';
import { CachedAnswer } from '../base/store/cache';
import { modifiedAt, namesIn, statsOf } from '../base/store/glance';
import { listingOf } from '../base/store/marks';
import { listFolder } from '../base/store/read';
import { listPlans, type ToolPlans, toolOf } from './tools';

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
const PLAN_FOLDERS = ['plans', 'docs/plans', '.claude/plans'];
const MOST_NOTES = 8;

/** The notes and plans that tell of the work at hand, from the project's root. */
export async function findNotes(project: Project): Promise<string[]> {
  const { handoffs, others, plans, ofTools } = listNotes(project);
  const newest = (some: string[]): string[] =>
    some
      .map((path) => ({ path, at: modifiedAt(join(project.root, path)) }))
      .reverse()
      .sort((a, b) => b.at - a.at)
      .slice(0, 1)
      .map(({ path }) => path);
  const active = ofTools.length > 0 ? await rememberedActive(project, ofTools) : [];
  return [...newest(handoffs), ...active, ...others, ...newest(plans)].slice(0, MOST_NOTES);
}

/** Also the older and the finished ones. */
export function everyNote(project: Project): string[] {
  const { handoffs, others, plans, ofTools } = listNotes(project);
  return [...new Set([...handoffs, ...others, ...plans, ...ofTools.flatMap(({ paths }) => paths)])];
}

/** The notes in a folder that someone has named, such as `memory-bank`. Beside a tool's task list, the rest is design. */
export function notesIn(folder: string): string[] {
  const names = listFolder(folder);
  const plans = names.filter((name) => toolOf(join(folder, name)));
  return (plans.length === 1 ? plans : [...new Set([...byKind(folder, names).flat(), ...plans])]).slice(0, MOST_NOTES);
}

function listNotes({ root }: Project): Record<'handoffs' | 'others' | 'plans', string[]> & { ofTools: ToolPlans[] } {
  const pathsIn = (folder: string): string[] =>
    namesIn(join(root, folder))
      .sort()
      .map((name) => `${folder}/${name}`);
  const top = namesIn(root).sort();
  const paths = [...top, ...top.filter((name) => FOLDERS.test(name)).flatMap(pathsIn)];
  const plans = PLAN_FOLDERS.filter((folder) => paths.includes(folder))
    .flatMap(pathsIn)
    .filter((path) => /\.md$/i.test(path));
  const [handoffs = [], ...others] = byKind(root, paths);
  return { handoffs, others: others.flat(), plans, ofTools: listPlans(root, top) };
}

/** Choosing reads every plan, and there may be hundreds. */
async function rememberedActive(project: Project, ofTools: ToolPlans[]): Promise<string[]> {
  const files = ofTools.flatMap(({ tool, paths }) => (tool.pointer ? [...paths, tool.pointer.path] : paths));
  const key = [await readHead(project), listingOf(files, project.root + sep).version];
  const cache = new CachedAnswer<string[]>(project, 'active plans', key);
  return cache.read() ?? cache.keep(await (await import('./plans/active')).activePlans(project, ofTools));
}

/** A folder may have a note's name, as the package `todo` has. */
function byKind(start: string, paths: string[]): string[][] {
  const isNote = (path: string): boolean =>
    !/template|example|sample/i.test(path) && !statsOf(join(start, path))?.isDirectory();
  return NAMES.map((name) => paths.filter((path) => name.test(posix.basename(path)) && isNote(path)));
}
