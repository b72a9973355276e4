/** A log is long and mostly grows at its end. So it is cut at headings, and only what follows a change is read. */

import { crc32 } from 'node:zlib';
import { fileError } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { readBytes, sizeOf } from '../../base/store/append';
import { listJournalFiles } from '../../journal/files';
import { journalFile } from '../../journal/folder';
import { type Block, decode, outlineOf } from '../../journal/format/outline';
import { assertFewEnoughRounds, assertReadableLog } from '../../journal/log/bytes';
import type { Part } from '../model';
import { shownPath } from '../sources/files';
import { blockEntries } from './log-blocks';

const PART_BYTES = 128 * 1024;
const ROOM = Buffer.allocUnsafe(2 * PART_BYTES);

/** A stamp is the offset at which its part ends, the line that this is on, and the part's checksum. */
function readStamp(stamp = '0 1 0'): { offset: number; line: number; sum: number } {
  const [offset = 0, line = 1, sum = 0] = stamp.split(' ').map(Number);
  return { offset, line, sum };
}

export function logParts(project: Project, folder: string, name: string, known: readonly string[]): Part[] {
  const file = journalFile(project, folder, name);
  try {
    assertReadableLog(file);
    const kept = unchangedStamps(file, known);
    const start = readStamp(kept.at(-1));
    const bytes = readBytes(file, start.offset, sizeOf(file));
    assertFewEnoughRounds(file, bytes);
    const { blocks, lastLine } = outlineOf(bytes, start);
    const slice = (from: number, to: number): Buffer => bytes.subarray(from - start.offset, to - start.offset);
    const end = start.offset + bytes.length;
    const opening: Block = {
      kind: 'other',
      number: 0,
      from: start.offset,
      to: blocks[0]?.from ?? end,
      line: start.line,
    };
    const about = listJournalFiles(project, folder).find((each) => each.name === name);
    const log = { path: shownPath(project, file), name, about };

    const parts: Part[] = kept.map((stamp) => ({ stamp, read: () => ({ entries: [] }) }));
    let group: Block[] = [];
    for (const [at, block] of (bytes.length > 0 ? [opening, ...blocks] : []).entries()) {
      const members = group;
      members.push(block);
      const { from } = members[0] as Block;
      if (block.to - from < PART_BYTES && block.to < end) continue;
      parts.push({
        stamp: `${block.to} ${blocks[at]?.line ?? lastLine} ${crc32(slice(from, block.to))}`,
        read: () => ({
          entries: members.flatMap((each) => blockEntries(log, each, decode(slice(each.from, each.to)))),
        }),
      });
      group = [];
    }
    return parts;
  } catch (error) {
    throw fileError('read', file, error);
  }
}

function unchangedStamps(file: string, known: readonly string[]): string[] {
  const kept: string[] = [];
  let from = 0;
  for (const stamp of known) {
    const { offset, sum } = readStamp(stamp);
    if (offset <= from || crc32(readBytes(file, from, offset, ROOM)) !== sum) break;
    kept.push(stamp);
    from = offset;
  }
  while (kept.length > 0 && isContinued(file, readStamp(kept.at(-1)).offset)) kept.pop();
  return kept;
}

/** Anything but a new heading continues the last round. */
function isContinued(file: string, offset: number): boolean {
  const around = readBytes(file, offset - 1, offset + 64).toString('latin1');
  return around.length > 1 && !/^(\n|.\r?\n)[\r\n]*## /s.test(around);
}
