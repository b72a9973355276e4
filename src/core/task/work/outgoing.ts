/** Which of the task's files may go into a commit or a patch, and so leave the machine. */

import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { unlessMissing } from '../../base/errors';
import { readGit } from '../../base/git/run';
import { type ChangedFile, readStatus } from '../../base/git/status';
import { groupBy } from '../../base/group';
import { installedFolderOf, pathsOf } from '../../base/paths';
import { isHandoffPath, type Project } from '../../base/project/project';
import { SETTINGS_FILE } from '../../base/project/settings';
import { isSecretFile } from '../../base/secrets/files';
import { maskSecrets } from '../../base/secrets/mask';
import { parentsOf } from '../../base/store/containment';
import { readSourceText } from '../../base/store/source';
import { term } from '../../base/terms';
import { listSome } from '../../base/text';
import { readSessions } from '../../journal/live-sessions/read';
import { memoryFolders } from '../../memory/folder';
import { citedPaths } from '../citations';
import type { Task } from '../tasks';

/** A larger file is judged by its name alone. */
export const MAX_SOURCE_BYTES = 8 * 1024 * 1024;

export interface LeftOut {
  path: string;
  /** In English, as it also goes into a handoff. */
  reason: string;
}

export interface Answer {
  yes: boolean;
  skipNew: boolean;
  /** The files that got a yes earlier. */
  agreed?: ReadonlySet<string>;
}

export interface Outgoing {
  files: ChangedFile[];
  leftOut: LeftOut[];
  /** Nothing may be done until the user has said yes to it. */
  question?: string;
}

/** One entry for each unignored folder of installed packages, in place of its thousands of files. */
export function foldInstalled(files: readonly ChangedFile[]): ChangedFile[] {
  const byPath = groupBy(files, ({ path, code }) => (code === '??' && installedFolderOf(path)) || path);
  return [...byPath].flatMap(([path, group]) =>
    group[0]?.path === path ? group : { path, code: '??', state: 'untracked' },
  );
}

export const OWN_REPOSITORY = 'it is a repository of its own';

/** Git lists the files of any other untracked folder. Added, it would be a link to a commit that no clone can get. */
export function isNestedRepository({ path, code }: ChangedFile): boolean {
  return code === '??' && path.endsWith('/');
}

/** Why a file stays here, as far as its path tells. */
export function obstacleInName(file: ChangedFile): string | undefined {
  const { path, renamedFrom = path, code } = file;
  if (code === '??' && installedFolderOf(path)) return 'installed packages';
  if (isNestedRepository(file)) return OWN_REPOSITORY;
  return [path, renamedFrom].some(isSecretFile) ? 'such files hold secrets' : undefined;
}

/** Asks about the new files that only happen to lie in the work tree, such as an export of customers. */
export function askAboutNew(
  project: Project,
  task: Task,
  files: ChangedFile[],
  { yes, skipNew, agreed }: Answer,
): Outgoing {
  const isTied = tiesOf(project, task);
  const untied = new Set(files.filter(({ path, code }) => code === '??' && !isTied(path) && !agreed?.has(path)));
  const paths = pathsOf([...untied]);
  if (skipNew) {
    const leftOut = paths.map((path) => ({ path, reason: 'new, and nothing ties it to the task' }));
    return { files: files.filter((file) => !untied.has(file)), leftOut };
  }
  if (yes || untied.size === 0) return { files, leftOut: [] };
  const question = t`No step, edit or citation ties these new files to the task: ${listSome(paths, 30)}.\nThis takes them too; --skip-new leaves them out.`;
  return { files, leftOut: [], question };
}

function tiesOf(project: Project, task: Task): (path: string) => boolean {
  const { handoffFolder, retroFolder } = project.settings;
  const tied = new Set([
    ...[...task.items, { kind: 'note' as const, text: task.goal ?? '', files: [], done: false }].flatMap(citedPaths),
    ...readSessions(project).flatMap(({ files }) => pathsOf(files)),
    ...(task.record?.adopted ?? []),
    // What Leftoff itself writes to be committed.
    ...[SETTINGS_FILE, handoffFolder, retroFolder, ...memoryFolders(project)].filter((path) => path !== '.'),
  ]);
  return (path) => isHandoffPath(path) || [path, ...parentsOf(path)].some((each) => tied.has(each));
}

/** A file with a secret is left out. If the user has staged it already, they are asked. */
export async function committable(project: Project, task: Task, own: ChangedFile[], answer: Answer): Promise<Outgoing> {
  const files = foldInstalled(own);
  const doubted = await obstaclesOf(project, files);
  const staged = [...doubted.keys()].filter(({ state }) => state === 'staged');
  for (const file of staged) doubted.delete(file);
  const rest = askAboutNew(
    project,
    task,
    files.filter((file) => !doubted.has(file)),
    answer,
  );
  const aboutStaged =
    !answer.yes &&
    staged.length > 0 &&
    t`These are staged, and seem to hold secrets: ${listSome(pathsOf(staged), 30)}.`;
  return {
    files: rest.files,
    leftOut: [...[...doubted].map(([{ path }, reason]) => ({ path, reason })), ...rest.leftOut],
    question: [aboutStaged, rest.question].filter(Boolean).join('\n') || undefined,
  };
}

/** The files that should not be committed, each with the reason. */
export async function obstaclesOf(project: Project, files: ChangedFile[]): Promise<Map<ChangedFile, string>> {
  const withSecrets = await addingSecrets(project, files);
  return new Map(
    files.flatMap((file) => {
      const reason =
        (/^[?A]/.test(file.code) && obstacleInName(file)) || (withSecrets.has(file.path) && 'it holds a secret');
      return reason ? [[file, reason] as const] : [];
    }),
  );
}

/** What the repository holds already is no new leak, so only lines that HEAD lacks are read. */
async function addingSecrets(project: Project, files: ChangedFile[]): Promise<Set<string>> {
  const { root } = project;
  const { commit } = await readStatus(project);
  const found = new Set<string>();
  for (const { path, renamedFrom = path, code } of files) {
    const isLink = unlessMissing(() => lstatSync(join(root, path)))?.isSymbolicLink();
    const text = isLink ? '' : (readSourceText(root, path, MAX_SOURCE_BYTES) ?? '');
    const safe = maskSecrets(text);
    if (safe === text) continue;
    const before =
      commit && !/^[?A]/.test(code)
        ? await readGit(root, ['cat-file', 'blob', `${commit}:${renamedFrom}`], { accept: [128] })
        : '';
    const known = new Set(before.split(/\r?\n/));
    const masked = safe.split(/\r?\n/);
    if (text.split(/\r?\n/).some((line, index) => line !== masked[index] && !known.has(line))) found.add(path);
  }
  return found;
}

function leftOutLines(leftOut: readonly LeftOut[]): string[] {
  return [...groupBy(leftOut, ({ reason }) => reason)].map(
    ([reason, files]) => t`Left out (${term(reason)}): ${listSome(pathsOf(files), 10)}.`,
  );
}

export function describeLeftOut(leftOut: readonly LeftOut[]): string[] {
  const canBeTaken = leftOut.some(({ reason }) => reason !== OWN_REPOSITORY);
  return [...leftOutLines(leftOut), ...(canBeTaken ? [t`To take one all the same: leftoff stage --file <path>`] : [])];
}

/** The same without the advice for the command line. */
export function warningOf(leftOut: readonly LeftOut[]): string | undefined {
  return leftOutLines(leftOut).join(' ') || undefined;
}
