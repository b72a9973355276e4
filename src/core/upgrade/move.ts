/** Moves private files from the work tree into the store. A move that was cut short can be run again. */
import { existsSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { t } from '@vscode/l10n';
import { attempt } from '../base/attempt';
import { LeftoffError, unlessMissing } from '../base/errors';
import { MAIN_WORKTREE, storePath } from '../base/project/folders';
import {
  INTERRUPTION_LOG,
  inPlaceTaskFolder,
  isOwnFile,
  ORIGINAL_JOURNAL,
  type Project,
} from '../base/project/project';
import { parentsOf } from '../base/store/containment';
import { filesBelow, namesIn } from '../base/store/glance';
import { IGNORE_HEADER } from '../base/store/private-files';
import { renameWhenFree } from '../base/store/rename';
import { blocksOf } from '../base/store/rewrite';
import { freeName, usualName } from '../base/store/spelling';
import { type Transaction, transact } from '../base/store/transaction';
import { listSome } from '../base/text';
import { listedByGit, movableFiles } from '../checks/rules/private-files';
import { mirrorFolder, OPEN_FOLDER, PREPARED_MARK } from '../journal/folder';
import { ARCHIVE, detachedSuffix, isKeptText } from '../journal/log/names';
import { completeUpdate, filesIn } from '../journal/mirror';
import { modesFile } from '../journal/modes';
import type { Context, Outcome } from '../operation';
import { freeTaskPath, type TaskStore, withTasks } from '../task/change';
import { inPlaceLogPath } from '../task/interruption-log';
import { type Task, taskFrom, titleOf } from '../task/tasks';

export async function moveToStore(_input: object, context: Context): Promise<Outcome<{ moved: string[] }>> {
  const { project } = context;
  const moved = await movableFiles(project);
  if (moved.length === 0) return { data: { moved }, text: t`The work tree has no untracked private file to move.` };
  await moveFiles(context, moved);
  const lines = [
    t`Moved ${listSome(moved, 8)} into ${project.store}.`,
    project.settings.taskFolder &&
      t`New tasks still go to ${project.settings.taskFolder}, as "taskFolder" in .leftoff.json asks.`,
  ];
  return { data: { moved }, text: lines.filter(Boolean).join('\n') };
}

/** `paths` are among those of `movableFiles`. */
export async function moveFiles(context: Context, paths: string[]): Promise<void> {
  const { project } = context;
  const folders = [...parentsOf(inPlaceTaskFolder(project)), inPlaceTaskFolder(project)].reverse();
  const ignoreFiles = folders.map((folder) => `${folder}/.gitignore`);
  const tracked = (await listedByGit(project, ignoreFiles)) ?? ignoreFiles;
  await withTasks(context, (store) => {
    const { transaction, tasks } = store;
    if (transaction.usesInbox)
      throw new LeftoffError(
        'failed',
        t`${project.store} cannot be written from here. Run this again outside the sandbox.`,
      );
    const unreadable = tasks.unreadable.find(({ path }) => paths.includes(path));
    if (unreadable) throw unreadable.error;
    for (const task of tasks.all) if (paths.includes(task.path)) moveTask(store, task);
    const log = inPlaceLogPath(project);
    if (log && paths.includes(log)) moveInterruptionLog(project, transaction, log);
    const staying = namesIn(join(project.root, inPlaceTaskFolder(project)))
      .map((name) => posix.join(inPlaceTaskFolder(project), name))
      .filter((path) => /\.md$/i.test(path) && isOwnFile(project, path) && !paths.includes(path));
    if (staying.length > 0) return;
    const ours = ignoreFiles.filter(
      (path) => !tracked.includes(path) && transaction.read(path)?.startsWith(IGNORE_HEADER),
    );
    for (const path of ours) transaction.remove(path);
    transaction.followUps.push(() => {
      if (ours.length > 0 || paths.some((path) => path !== ORIGINAL_JOURNAL))
        for (const folder of folders) attempt(() => rmdirSync(join(project.root, folder)));
    });
  });
  if (paths.includes(ORIGINAL_JOURNAL)) await transact(project, (transaction) => moveJournal(project, transaction));
}

function moveTask(store: TaskStore, task: Task): void {
  const { context, transaction } = store;
  const folder = storePath(context.project, 'tasks');
  const isTaken = (name: string): boolean => transaction.read(posix.join(folder, name)) !== undefined;
  const name = usualName(posix.basename(task.path));
  const path = isTaken(name) ? freeTaskPath(folder, titleOf(task), isTaken) : posix.join(folder, name);
  const draft = store.draft({ ...taskFrom(path, task.document.text), id: task.id });
  store.save(draft);
  transaction.remove(task.path);
}

function moveInterruptionLog(project: Project, transaction: Transaction, path: string): void {
  const target = storePath(project, `tasks/${INTERRUPTION_LOG}`);
  const [text = '', present] = [transaction.read(path), transaction.read(target)];
  // Another work tree's log may be there already, with the title and the head of the table.
  const known = new Set(present?.split(/\r?\n/));
  const rest = text.split(/\r?\n/).filter((line) => !known.has(line) && !/^\ufeff?# /.test(line));
  transaction.copy(target, present === undefined ? text : `${[present.trimEnd(), ...rest].join('\n')}\n`);
  transaction.remove(path);
}

/**
 * Copies the journal, and then takes its folder away in one step, so that a reader always finds it whole.
 * What `git clean` has taken comes from the journal's copy.
 */
export function moveJournal(project: Project, transaction: Transaction): void {
  const [folder, mirror] = [join(project.root, ORIGINAL_JOURNAL), mirrorFolder(project)];
  completeUpdate(mirror);
  const copied = existsSync(join(folder, PREPARED_MARK)) ? [] : filesIn(mirror).map((name) => ({ name, from: mirror }));
  const own = filesBelow(folder).filter((name) => !/^(\.open\/)?\.gitignore$|^\.lock\//.test(name));
  const planned = new Map<string, Buffer>();
  const stored = (name: string): Buffer | undefined =>
    unlessMissing(() => readFileSync(join(project.store, 'journal', name)));
  const present = (name: string): Buffer | undefined => planned.get(name) ?? stored(name);
  for (const source of [...copied, ...own.map((name) => ({ name, from: folder }))]) {
    const { name, bytes } = asShared(project, source.name, readFileSync(join(source.from, source.name)));
    const there = present(name);
    if (!there || !/\.md$/i.test(name)) planned.set(name, bytes);
    else if (/^devlog/i.test(name) && ![there, bytes].some((each) => isKeptText(each.toString('utf8', 0, 64))))
      planned.set(name, joinLogs(there, bytes, { keepsNumbers: usualName(name) === ARCHIVE }));
    else
      planned.set(
        freeName(name, (each) => present(each)?.equals(bytes) === false),
        bytes,
      );
  }
  for (const [name, bytes] of planned) transaction.rewrite(storePath(project, `journal/${name}`), stored(name), bytes);
  transaction.followUps.push(() => {
    // The copy goes first: by itself it would bring the folder back.
    for (const source of [mirror, folder]) {
      const aside = `${source}${DISCARDED}`;
      rmSync(aside, { recursive: true, force: true });
      unlessMissing(() => renameWhenFree(source, aside));
      rmSync(aside, { recursive: true, force: true });
    }
    attempt(() => rmdirSync(join(mirror, '..')));
  });
}

/** Ends the name of a folder that is moved and about to be deleted. */
export const DISCARDED = '.moved';

/** In a journal that work trees share, a linked one's sessions, modes and detached log say whose they are. */
function asShared({ worktree }: Project, name: string, bytes: Buffer): { name: string; bytes: Buffer } {
  if (worktree === MAIN_WORKTREE) return { name, bytes };
  if (name === modesFile(MAIN_WORKTREE)) return { name: modesFile(worktree), bytes };
  if (name.startsWith(`${OPEN_FOLDER}/`) && name.endsWith('.json')) {
    return {
      name,
      bytes: attempt(() => Buffer.from(JSON.stringify({ ...JSON.parse(bytes.toString()), worktree }))) ?? bytes,
    };
  }
  const isDetached = /^\s*<!--\s*devlog-origin:\s*detached=/.test(bytes.toString('utf8', 0, 64));
  return { name: isDetached ? name.replace(/(?=\.md$)/i, detachedSuffix(worktree)) : name, bytes };
}

const ROUND_NUMBER = /(?<=^## Round )\d{1,15}/;

/** Adds the blocks that the first log lacks. A round whose number is taken gets the next free one. */
function joinLogs(first: Buffer, second: Buffer, { keepsNumbers }: { keepsNumbers: boolean }): Buffer {
  const numberOf = (text: string): number => Number(ROUND_NUMBER.exec(text)?.[0] ?? 0);
  const plain = (text: string): string => text.replace(ROUND_NUMBER, '').replaceAll('\r', '').trim();
  const texts = blocksOf(first).map(({ text }) => text);
  const known = new Set(['', ...texts.map(plain)]);
  let highest = texts.reduce((most, text) => Math.max(most, numberOf(text)), 0);
  const added = blocksOf(second).flatMap(({ text }) => {
    if (known.has(plain(text))) return [];
    if (keepsNumbers || numberOf(text) === 0) return text;
    highest = Math.max(highest + 1, numberOf(text));
    return text.replace(ROUND_NUMBER, String(highest));
  });
  return added.length > 0 ? Buffer.concat([first, Buffer.from(`\n${added.join('')}`, 'latin1')]) : first;
}
