/** Which file in the journal's folder holds what. Branch files are named as devlog-tracker names them. */

import { join } from 'node:path';
import { unlessMissing } from '../../base/errors';
import type { Head } from '../../base/git/status';
import { MAIN_WORKTREE } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { readBytes } from '../../base/store/append';
import { savedName, usualName } from '../../base/store/spelling';
import { worktreeInJournal } from '../folder';
import { decode } from '../format/outline';
import { SUFFIXED_AGENTS } from '../format/writer';

export const MAIN_LOG = 'devlog.md';
export const ARCHIVE = 'devlog.archive.md';
const MAX_NAME = 200;

/** As it is saved; `usualName` gives what to compare with. */
export function logNameFor(project: Project, folder: string, head: Head): string {
  return savedName(folder, usualLogName(project, folder, head));
}

export function isMainLog(name: string): boolean {
  return usualName(name) === MAIN_LOG;
}

function usualLogName(project: Project, folder: string, { branch, commit }: Head): string {
  const origin = branch ?? (commit && detachedName(project));
  if (!origin || /^(main|master)$/i.test(branch ?? '')) return MAIN_LOG;
  const safe = origin.replace(/[^A-Za-z0-9._]+/g, '-').replace(/^-|-$/g, '');
  const part = safe.slice(0, MAX_NAME) || `b-${posixChecksum(origin)}`;
  if (/^(archive$|lessons\.)/i.test(part)) return MAIN_LOG;
  // A kept topic may have taken the name.
  return isKeptFile(join(folder, savedName(folder, `devlog.${part}.md`)))
    ? `devlog.${part}-branch.md`
    : `devlog.${part}.md`;
}

/** Work trees in folders of one name share the store's journal, so there an id tells them apart. */
function detachedName(project: Project): string {
  const isLinked = project.git && worktreeInJournal(project) !== MAIN_WORKTREE;
  return isLinked ? project.name + detachedSuffix(project.worktree) : project.name;
}

export function detachedSuffix(worktree: string): string {
  return `-${worktree.slice(0, 6)}`;
}

function isKeptFile(path: string): boolean {
  return unlessMissing(() => isKeptText(decode(readBytes(path, 0, 64)))) ?? false;
}

export function isKeptText(opening: string): boolean {
  return /^\s*# Kept log/i.test(opening);
}

/** The first line of a branch's log. */
export function originLine(project: Project, { branch }: Head): string {
  const origin = branch ? `branch=${branch}` : `detached=${detachedName(project)}`;
  return `<!-- devlog-origin: ${origin.replace(/-->|\n/g, '-')} -->\n`;
}

/** Stands above a log's first heading once its newest round has moved out, so that no number is given twice. */
export const LAST_NUMBER = /<!-- leftoff: last-round=(\d{1,15}) -->/;

export function lastNumberMark(number: number): string {
  return `<!-- leftoff: last-round=${number} -->`;
}

export function agentSuffix(agent: string): string {
  return SUFFIXED_AGENTS.includes(agent) ? `@${agent}` : '';
}

export function handoffNameFor(folder: string, logName: string, agent: string): string {
  return savedName(folder, logName.replace(/^devlog(.*)\.md$/i, `handoff$1${agentSuffix(agent)}.md`));
}

/** What `cksum` prints: a CRC over the bytes and then their count, which is not zlib's. */
function posixChecksum(text: string): number {
  const bytes = [...Buffer.from(text)];
  for (let size = bytes.length; size > 0; size >>>= 8) bytes.push(size & 0xff);
  let sum = 0;
  for (const byte of bytes) {
    sum ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) sum = (sum << 1) ^ (sum < 0 ? 0x04c11db7 : 0);
  }
  return ~sum >>> 0;
}

/** What stands between `devlog.` and `.md`: `archive`, a topic, or a branch as a file's name spells it. Else `main`. */
export function namePart(name: string): string {
  return name.slice('devlog.'.length, -'.md'.length) || 'main';
}
