/** The figures of `log report --json`, under devlog-tracker's names. */

import { join } from 'node:path';
import { readDisposableJson } from '../../base/store/user-file';
import type { JournalFile } from '../files';
import { isRound } from '../format/outline';
import { readIndex, timeOf } from '../format/reader';
import type { RoundStatus } from '../format/round';
import { ADVISORY_FILE, DEFAULT_THRESHOLD } from '../lessons/state';
import { namePart } from '../log/names';
import type { StoredBlock } from './blocks';

export interface Counts {
  branch: string;
  rounds_total: number;
  rounds_main: number;
  rounds_archive: number;
  status_done: number;
  status_in_progress: number;
  status_blocked: number;
  status_interrupted: number;
  blocked_ratio: number;
  checkpoints: number;
  kept_topics: number;
  lessons_topics: number;
  lessons_advisory: string | null;
  first_round_at: string | null;
  last_round_at: string | null;
}

interface Scope {
  folder: string;
  /** The current branch's log. */
  logName: string;
  files: JournalFile[];
  blocks: StoredBlock[];
}

export function countRounds({ folder, logName, files, blocks }: Scope): Counts {
  const rounds = blocks.filter(isRound);
  const heads = rounds.map((block) => ({ at: block.at(), status: block.status() }));
  const withStatus = (wanted: RoundStatus): number => heads.filter(({ status }) => status === wanted).length;
  const archived = rounds.filter(({ file }) => file.kind === 'archive').length;
  const dated = heads.flatMap(({ at }) => {
    const time = timeOf(at);
    return time === undefined ? [] : { at, time };
  });
  dated.sort((a, b) => a.time - b.time);
  const indexes = blocks.filter(({ kind, file }) => kind === 'kept' && file.name === logName);
  const advisory = readDisposableJson(join(folder, ADVISORY_FILE)) as Record<string, unknown> | undefined;
  return {
    branch: namePart(logName),
    rounds_total: rounds.length,
    rounds_main: rounds.length - archived,
    rounds_archive: archived,
    status_done: withStatus('DONE'),
    status_in_progress: withStatus('IN_PROGRESS'),
    status_blocked: withStatus('BLOCKED'),
    status_interrupted: withStatus('INTERRUPTED'),
    blocked_ratio: Math.floor((withStatus('BLOCKED') * 100) / (rounds.length || 1)),
    checkpoints: blocks.filter(({ kind }) => kind === 'checkpoint').length,
    kept_topics: new Set(indexes.flatMap((index) => readIndex(index.text()).map(({ file }) => file))).size,
    lessons_topics: files.filter(({ kind }) => kind === 'lessons').length,
    lessons_advisory: advisory
      ? `${Number(advisory.count) || 0}/${Number(advisory.threshold) || DEFAULT_THRESHOLD}`
      : null,
    first_round_at: dated[0]?.at ?? null,
    last_round_at: dated.at(-1)?.at ?? null,
  };
}
