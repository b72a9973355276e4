/** The rounds that `keep` chooses from, and how a plan names them: `7`, `3-9`, `devlog.archive.md:3-9`, `…:3-9#2`. */

import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../../base/errors';
import { groupBy } from '../../../base/group';
import type { Project } from '../../../base/project/project';
import { usualName } from '../../../base/store/spelling';
import { readDisposableJson } from '../../../base/store/user-file';
import { type JournalFile, listJournalFiles } from '../../files';
import { decode, isRound } from '../../format/outline';
import { readRoundTime, timeOf } from '../../format/reader';
import { MAIN_LOG } from '../../log/names';
import { isFinished, type Piece, type PiecedFile, readPieces } from '../pieces';

export type Source = JournalFile & PiecedFile & { rounds: StockedRound[] };

export interface StockedRound {
  source: Source;
  piece: Piece;
  number: number;
  /** Which of the file's rounds with this number it is, from 1. Nothing if there is no other. */
  repeat?: number;
  /** As written, and in milliseconds. One that cannot be read takes the time of the round above. */
  at: string;
  time: number;
  /** After its log's last finished round, so the branch goes on from it. */
  isUnfinished: boolean;
  /** No plan may move it. */
  isPinned: boolean;
}

export interface Stock {
  /** The name of the current branch's log, which may not exist yet. */
  current: string;
  acrossAll: boolean;
  /** Every file that can hold rounds. Those out of reach have no `rounds`. */
  sources: Source[];
}

export function takeStock(project: Project, folder: string, current: string, acrossAll: boolean): Stock {
  const files = listJournalFiles(project, folder).filter(({ kind }) => kind !== 'lessons');
  const open = readDisposableJson(join(folder, '.round-open')) as { round?: number; file?: string } | undefined;
  const sources = files.map((file) => {
    const source: Source = { ...file, ...readPieces(file), rounds: [] };
    if (acrossAll || file.name === current || file.kind === 'kept') source.rounds = roundsOf(source);
    for (const round of source.rounds.filter(({ isUnfinished }) => isUnfinished)) {
      // Older versions of devlog-tracker write the open round straight into the log.
      const isOpen = round.number === open?.round && (open.file ?? MAIN_LOG) === usualName(file.name);
      round.isPinned = isOpen || file.name !== current;
    }
    return source;
  });
  return { current, acrossAll, sources };
}

function roundsOf(source: Source): StockedRound[] {
  const pieces = source.pieces.filter(isRound);
  const isLog = source.kind === 'main' || source.kind === 'branch';
  const lastDone = pieces.findLastIndex(isFinished);
  const seen = new Map<number, number>();
  let time = 0;
  const rounds = pieces.map((piece, index) => {
    const { number = 0, bytes } = piece;
    const at = readRoundTime(decode(bytes.subarray(0, 120)));
    const repeat = (seen.get(number) ?? 0) + 1;
    seen.set(number, repeat);
    time = timeOf(at) ?? time;
    return { source, piece, number, repeat, at, time, isUnfinished: isLog && index > lastDone, isPinned: false };
  });
  return rounds.map((round) => (seen.get(round.number) === 1 ? { ...round, repeat: undefined } : round));
}

/** `3-5`, `9` */
export function rangesOf(numbers: readonly number[]): string[] {
  const ranges: [number, number][] = [];
  for (const number of [...new Set(numbers)].sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`));
}

export function referencesTo({ acrossAll, current }: Stock, rounds: readonly StockedRound[]): string[] {
  const alike = groupBy(rounds, ({ source, repeat }) => {
    const file = acrossAll || source.name !== current ? `${source.name}:` : '';
    return `${file}/${repeat ? `#${repeat}` : ''}`;
  });
  return [...alike].flatMap(([form, each]) =>
    rangesOf(each.map(({ number }) => number)).map((range) => form.replace('/', range)),
  );
}

/** A range takes what lies between its ends, both of which must be there. */
export function roundFinder(stock: Stock): (reference: string) => StockedRound[] {
  const sorted = new Map<string, { rounds: StockedRound[]; places: Map<number, number> }>();
  return (reference) => {
    const [, name = stock.current, from, to = from, repeat] =
      /^(?:(?:\.devlog\/)?(.+):)?\s*(\d{1,15})(?:\s*[-–]\s*(\d{1,15}))?(?:#(\d+))?$/.exec(reference.trim()) ?? [];
    if (!from || Number(from) > Number(to)) {
      throw new LeftoffError('bad-input', t`"${reference}" names no rounds. Write 7, 3-9 or devlog.archive.md:3-9.`);
    }
    if (name !== stock.current && !stock.acrossAll) {
      throw new LeftoffError('bad-input', t`${name} is not this branch's log. "leftoff log keep-all" reaches it.`);
    }
    const key = `${name}#${repeat}`;
    if (!sorted.has(key)) {
      const all = stock.sources.find((source) => source.name === name)?.rounds ?? [];
      const meant = repeat ? all.filter((round) => (round.repeat ?? 1) === Number(repeat)) : all;
      const rounds = meant.toSorted((a, b) => a.number - b.number);
      sorted.set(key, { rounds, places: new Map(rounds.map(({ number }, index) => [number, index])) });
    }
    const { rounds = [], places } = sorted.get(key) ?? {};
    const [first, last] = [from, to].map((number) => {
      const place = places?.get(Number(number));
      if (place === undefined) throw new LeftoffError('bad-input', t`${name} has no round ${Number(number)}.`);
      return place;
    });
    const found = rounds.slice(first, (last ?? 0) + 1);
    const twice = !repeat && found.find((round) => round.repeat);
    if (!twice) return found;
    throw new LeftoffError(
      'bad-input',
      t`${name} has several rounds numbered ${twice.number}. Add #1 to "${reference}" for the first, #2 for the second.`,
    );
  };
}
