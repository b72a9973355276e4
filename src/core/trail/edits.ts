/** The last edits in a work tree: those that the editor saw, and the uncommitted ones that it did not. */
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { readObjects } from '../base/git/objects';
import { tryGit } from '../base/git/run';
import { readStatus } from '../base/git/status';
import { contentHash } from '../base/hash';
import { installedFolderOf } from '../base/paths';
import { isHandoffPath, type Project } from '../base/project/project';
import { isSecretFile } from '../base/secrets/files';
import { isCovered, pathWithin, realPath } from '../base/store/containment';
import { modifiedAt } from '../base/store/glance';
import { readSourceText } from '../base/store/source';
import { memoryFolders } from '../memory/folder';
import type { Context } from '../operation';
import { readTrailFile, writeTrailFile } from '../task/leave-point';
import { changesBetween, type Excerpt, linesOf, shownLine } from './changes';
import { KEPT_EDITS, MAX_QUOTED_SIZE, MOST_OF_A_FILE, MOST_SHOWN } from './limits';

const FILE = 'edits';
const MOST_UNCOMMITTED = 5;

export const storedEdit = v.object({
  path: v.string(),
  at: v.string(),
  branch: v.optional(v.string()),
  line: v.number(),
  start: v.number(),
  within: v.optional(v.string()),
  lines: v.array(v.string()),
  more: v.number(),
  /** When the editor took the version that it is compared with. */
  since: v.string(),
  /** A hash of all its changed lines. */
  change: v.optional(v.string()),
  /** A hash of the file as the editor last had it. */
  seen: v.optional(v.string()),
});
const stored = v.object({ version: v.literal(1), edits: v.array(storedEdit) });

type StoredEdit = v.InferOutput<typeof storedEdit>;

export interface Edit extends Excerpt {
  path: string;
  at: string;
}

/** What someone has done to a file since a moment. Each report replaces the last one with the same `since`. */
export interface Typing {
  path: string;
  since: string;
  /** The line of the cursor. */
  caret: number;
  /** Missing for a file that must not be quoted, or is too large. */
  texts?: { before: string; after: string };
}

/** False for ignored files and files of secrets, also behind a link, and when git cannot tell. */
export async function mayQuote({ root, git }: Project, path: string): Promise<boolean> {
  const target = pathWithin(root, realPath(join(root, path)));
  if (!target || [path, target].some(isSecretFile)) return false;
  if (!git) return true;
  const ask = (folder: string, name: string): Promise<string | undefined> =>
    tryGit(folder, ['--no-literal-pathspecs', 'check-ignore', '--', `./${name}`], { accept: [1] });
  // Git refuses to answer for a file in a submodule, which has to be asked itself.
  return ((await ask(root, target)) ?? (await ask(dirname(join(root, target)), basename(target)))) === '';
}

export function storedEdits(project: Project): StoredEdit[] {
  return readTrailFile(project, FILE, stored)?.edits ?? [];
}

/** Those that were made on another machine. */
export function addEdits(project: Project, added: StoredEdit[]): void {
  const byPlace = new Map(
    [...storedEdits(project), ...added].map((edit) => [[edit.path, edit.at, edit.line].join(), edit]),
  );
  writeTrailFile(project, FILE, { version: 1, edits: newestFirst([...byPlace.values()]).slice(0, KEPT_EDITS) });
}

export function lastEditedPath(project: Project, branch: string | undefined): string | undefined {
  return storedEdits(project).find((edit) => edit.branch === branch)?.path;
}

/** A change that was there at the last report keeps its time, and one that was undone goes. It starts no git. */
export function recordTyping({ project, now }: Context, branch: string | undefined, typing: Typing): void {
  const { path, since, caret, texts } = typing;
  const all = storedEdits(project);
  const earlier = all.filter((edit) => edit.path === path && (edit.since === since || edit.lines.length === 0));
  const facts = { path, at: now.toISOString(), branch, since };
  const changes = texts && changesBetween(path, texts.before, texts.after, caret);
  const seen = texts && hashOf(texts.after);
  const own = changes?.map(({ excerpt, whole }): StoredEdit => {
    const change = contentHash(whole.join('\n'));
    return { ...facts, ...excerpt, change, ...earlier.find((edit) => edit.change === change), seen };
  }) ?? [{ ...facts, ...withoutText(caret), seen }];
  const others = all.flatMap((edit) => (earlier.includes(edit) ? [] : edit.path === path ? { ...edit, seen } : edit));
  const edits = newestFirst([...newestFirst(own).slice(0, MOST_OF_A_FILE), ...others]).slice(0, KEPT_EDITS);
  writeTrailFile(project, FILE, { version: 1, edits });
}

function withoutText(line: number): Excerpt {
  return { line, start: line, lines: [], more: 0 };
}

function hashOf(text: string): string {
  return contentHash(linesOf(text).join('\n'));
}

function newestFirst<T extends Edit>(edits: T[]): T[] {
  return edits.toSorted((a, b) => Date.parse(b.at) - Date.parse(a.at));
}

/** Of the branch that is checked out, newest first. */
export async function readLastEdits(project: Project): Promise<Edit[]> {
  const { branch } = await readStatus(project);
  const typed = storedEdits(project).filter((edit) => edit.branch === branch && timeOf(project, edit.path) > 0);
  const edits = newestFirst([...typed, ...(await uncommittedEdits(project, typed))]).slice(0, MOST_SHOWN);
  return edits.map((edit) => whereItIsNow(project, edit));
}

function timeOf({ root }: Project, path: string): number {
  return modifiedAt(join(root, path));
}

function textOf({ root }: Project, path: string): string | undefined {
  return readSourceText(root, path, MAX_QUOTED_SIZE);
}

/** What an agent or another editor did, dated by the files' times. */
async function uncommittedEdits(project: Project, typed: StoredEdit[]): Promise<Edit[]> {
  const { files, commit } = await readStatus(project);
  const records = memoryFolders(project);
  const isWork = (path: string): boolean =>
    !installedFolderOf(path) && !isHandoffPath(path) && !records.some((folder) => isCovered(path, folder));
  const isUnseen = ({ path, time }: { path: string; time: number }): boolean => {
    const last = typed.find((edit) => edit.path === path);
    if (!last) return time > 0;
    return time > Date.parse(last.at) && Boolean(last.seen) && last.seen !== hashOf(textOf(project, path) ?? '');
  };
  const newest = files
    .flatMap((file) => (isWork(file.path) ? { ...file, time: timeOf(project, file.path) } : []))
    .filter(isUnseen)
    .sort((a, b) => b.time - a.time)
    .slice(0, MOST_UNCOMMITTED);
  const texts = newest.map(({ path, renamedFrom = path }) =>
    [path, renamedFrom, realPath(join(project.root, path))].some(isSecretFile) ? undefined : textOf(project, path),
  );
  const compared = newest.filter(({ path, code }, index) => texts[index] && code !== '??' && !path.includes('\n'));
  const names = compared.map(({ path, renamedFrom = path }) => `${commit}:${renamedFrom}`);
  const committed = await readObjects(project, commit ? names : []);
  return newest.flatMap((file, index) => {
    const { path, time } = file;
    const [before, after] = [committed[compared.indexOf(file)]?.content.toString() ?? '', texts[index]];
    const shown = new Set(typed.flatMap((edit) => (edit.path === path ? edit.lines : [])));
    const changes = after === undefined ? undefined : changesBetween(path, before, after);
    const excerpts = changes?.flatMap(({ excerpt, whole }) => (whole.every((line) => shown.has(line)) ? [] : excerpt));
    const at = new Date(time).toISOString();
    return (excerpts ?? [withoutText(1)]).slice(0, MOST_OF_A_FILE).map((excerpt) => ({ ...excerpt, path, at }));
  });
}

/** Later edits above it have moved its line. */
function whereItIsNow(project: Project, { path, at, line, start, within, lines, more }: Edit): Edit {
  const wanted = lines.filter((each) => !each.startsWith('-'))[line - start]?.slice(1);
  const present = wanted?.trim() ? linesOf(textOf(project, path) ?? '') : [];
  const shifts = present.flatMap((text, index) => (shownLine(text) === wanted ? index + 1 - line : []));
  const [shift = 0] = shifts.sort((a, b) => Math.abs(a) - Math.abs(b));
  return { path, at, line: line + shift, start: start + shift, within, lines, more };
}
