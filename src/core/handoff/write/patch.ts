/** The task's uncommitted changes, as a patch against HEAD. The index is only read. */

import { isUtf8 } from 'node:buffer';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { unlessMissing } from '../../base/errors';
import { readGitBytes } from '../../base/git/run';
import type { ChangedFile, GitStatus } from '../../base/git/status';
import { inEnglish } from '../../base/locale';
import type { Project } from '../../base/project/project';
import { isSecretFile } from '../../base/secrets/files';
import { term } from '../../base/terms';
import type { Redactor } from '../../task/redact';

const MAX_PATCH_BYTES = 200 * 1024;
const MAX_FILES = 200;
const MAX_SOURCE_BYTES = 8 * 1024 * 1024;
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
  /** Included, but not as they are. */
  masked: string[];
  leftOut: { path: string; reason: string }[];
}

export async function makePatch(
  project: Project,
  status: GitStatus,
  files: ChangedFile[],
  redactor: Redactor,
): Promise<Patch> {
  const patch: Patch = { text: '', included: [], masked: [], leftOut: [] };
  for (const [index, file] of files.entries()) {
    const { path } = file;
    const obstacle = index < MAX_FILES ? obstacleOf(project, file) : TOO_LARGE;
    const bytes = obstacle ? Buffer.alloc(0) : await diffOf(project, status, file);
    const diff = bytes.toString();
    const fits = Buffer.byteLength(patch.text) + bytes.length <= MAX_PATCH_BYTES;
    const safe = fits ? redactor.code(diff) : diff;
    const faultOfText = fits ? faultOfMasking(diff, safe) : TOO_LARGE;
    const reason = obstacle ?? (isText(bytes) ? faultOfText : 'binary, or not UTF-8');
    if (reason) patch.leftOut.push({ path, reason });
    else {
      patch.text += safe;
      patch.included.push(path);
      if (safe !== diff) patch.masked.push(path);
    }
  }
  return patch;
}

/** A reason also goes into the handoff, so it is kept in English. */
export function shownReason(reason: string): string {
  return reason === TOO_LARGE ? tooLarge() : term(reason);
}

function obstacleOf({ root }: Project, { path, renamedFrom = path, state }: ChangedFile): string | undefined {
  if ([path, renamedFrom].some(isSecretFile)) return 'such files hold secrets';
  if (state === 'conflicted') return 'it has an unresolved conflict';
  const stats = unlessMissing(() => lstatSync(join(root, path)));
  if (stats?.isSymbolicLink()) return 'it is a link';
  if (stats?.isDirectory() && state !== 'deleted') return 'it is a repository of its own';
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

/** A patch applies only if its old lines, and the number of its new ones, are exact. */
function faultOfMasking(diff: string, masked: string): string | undefined {
  const skeleton = (text: string): string => text.replace(/(?<=\n\+)(?!\+\+ "?b\/)[^\n]*/g, '');
  return skeleton(diff) === skeleton(masked) ? undefined : 'with its private text masked, it would not apply';
}
