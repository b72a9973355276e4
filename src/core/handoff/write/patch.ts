/** The task's uncommitted changes, as a patch against HEAD. The index is only read. */

import { isUtf8 } from 'node:buffer';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded, unlessMissing } from '../../base/errors';
import { readGitBytes } from '../../base/git/run';
import type { ChangedFile, GitStatus } from '../../base/git/status';
import { inEnglish } from '../../base/locale';
import { pathsOf } from '../../base/paths';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { term } from '../../base/terms';
import type { Context } from '../../operation';
import { Redactor } from '../../task/redact';
import type { Task } from '../../task/tasks';
import {
  type Answer,
  askAboutNew,
  type LeftOut,
  MAX_SOURCE_BYTES,
  OWN_REPOSITORY,
  obstacleInName,
} from '../../task/work/outgoing';
import { handoffsOf, patchedFiles } from '../read/find';

const MAX_PATCH_BYTES = 200 * 1024;
const MAX_FILES = 200;
const tooLarge = (): string => t`over the limit of ${MAX_PATCH_BYTES / 1024} KB or ${MAX_FILES} files`;
const TOO_LARGE = inEnglish(tooLarge);
const FORMAT = [
  '-p',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--no-renames',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

export interface Patch {
  text: string;
  included: string[];
  leftOut: LeftOut[];
}

/** A file goes in as it is, or not at all: an altered patch would apply without a word, and be wrong. */
export async function makePatch(
  context: Context,
  task: Task,
  { status, own }: { status: GitStatus; own: ChangedFile[] },
  answer: Answer,
): Promise<Patch> {
  const { project } = context;
  const redactor = new Redactor(context, task);
  const diffs = new Map<ChangedFile, string>();
  const leftOut: LeftOut[] = [];
  let size = 0;
  const [earlier] = handoffsOf(project, task.id);
  const agreed = earlier && patchedFiles(earlier);
  // New files that nothing ties to the task must not crowd out those that belong.
  const tied = new Set(askAboutNew(project, task, own, { yes: false, skipNew: true, agreed }).files);
  for (const [index, file] of [...tied, ...own.filter((file) => !tied.has(file))].entries()) {
    const obstacle = obstacleOf(project, file) ?? (index < MAX_FILES ? undefined : TOO_LARGE);
    const bytes = obstacle ? Buffer.alloc(0) : await diffOf(project, status, file);
    const reason = obstacle ?? faultOf(bytes, MAX_PATCH_BYTES - size, redactor);
    if (reason) leftOut.push({ path: file.path, reason });
    else {
      diffs.set(file, bytes.toString());
      size += bytes.length;
    }
  }
  const outgoing = askAboutNew(
    project,
    task,
    own.filter((file) => diffs.has(file)),
    { ...answer, agreed },
  );
  if (outgoing.question) throw new ConfirmationNeeded(outgoing.question);
  const text = outgoing.files.map((file) => diffs.get(file)).join('');
  return { text, included: pathsOf(outgoing.files), leftOut: [...leftOut, ...outgoing.leftOut] };
}

function faultOf(bytes: Buffer, room: number, redactor: Redactor): string | undefined {
  if (!isText(bytes)) return 'binary, or not UTF-8';
  if (bytes.length > room) return TOO_LARGE;
  const diff = bytes.toString();
  // A line's sign can hide what a pattern looks for at its start.
  const texts = [diff, diff.replace(/^[-+ ]/gm, '')];
  if (texts.some((text) => maskSecrets(text) !== text)) return 'it holds a secret';
  return redactor.code(diff) === diff ? undefined : 'it holds a home path or a session id';
}

/** A reason also goes into the handoff, so it is kept in English. */
export function shownReason(reason: string): string {
  return reason === TOO_LARGE ? tooLarge() : term(reason);
}

function obstacleOf({ root }: Project, file: ChangedFile): string | undefined {
  const { path, state } = file;
  const named = obstacleInName(file);
  if (named) return named;
  if (state === 'conflicted') return 'it has an unresolved conflict';
  const stats = unlessMissing(() => lstatSync(join(root, path)));
  if (stats?.isSymbolicLink()) return 'it is a link';
  if (stats?.isDirectory() && state !== 'deleted') return OWN_REPOSITORY;
  return stats && stats.size > MAX_SOURCE_BYTES ? TOO_LARGE : undefined;
}

function diffOf({ root }: Project, { commit }: GitStatus, { path, renamedFrom, state }: ChangedFile): Promise<Buffer> {
  // Without an index to compare with, `git diff` takes no lock. It knows /dev/null on Windows too.
  if (state === 'untracked' || !commit)
    return readGitBytes(root, ['diff', '--no-index', ...FORMAT, '--', '/dev/null', path], { accept: [1] });
  return readGitBytes(root, ['diff-index', ...FORMAT, commit, '--', ...(renamedFrom ? [renamedFrom] : []), path]);
}

function isText(diff: Buffer): boolean {
  return isUtf8(diff) && !diff.includes(0) && !/^Binary files .* differ$/m.test(diff.toString());
}
