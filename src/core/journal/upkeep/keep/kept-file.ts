/** The header of a kept file, and its row in the index. */
import { groupBy } from '../../../base/group';
import { ORIGINAL_JOURNAL } from '../../../base/project/project';
import type { Language } from '../../../base/project/settings';
import { maskSecrets } from '../../../base/secrets/mask';
import { oneLine, shorten } from '../../../base/text';
import { escapeLine } from '../../../text/markdown/inline';
import { decode } from '../../format/outline';
import { readIndex } from '../../format/reader';
import { readKeptHeader } from '../../format/topics';
import type { Piece } from '../pieces';
import { rangesOf, type Source, type StockedRound } from './stock';

export interface KeptFacts {
  /** All that the file holds after the change. */
  rounds: StockedRound[];
  existing?: Source;
  description?: string;
  keptAt: string;
  /** It is one branch's `keep` that makes the file. */
  isPlain: boolean;
}

const HEADER = /^(?:\xef\xbb\xbf)?\s*# Kept log.*\r?\n?(?:[ \t]*\r?\n|[-*+] +(?:source|rounds|kept_at)\b.*\r?\n?)*/i;

/** What someone wrote between a kept file's header and its first heading. */
export function notesOf({ opening }: Source): Piece[] {
  const bytes = opening.bytes.subarray(HEADER.exec(opening.bytes.toString('latin1'))?.[0].length ?? 0);
  return bytes.length > 0 ? [{ kind: 'other', bytes }] : [];
}

export function writeKeptHeader({ rounds, existing, keptAt, isPlain }: KeptFacts): string {
  const bySource = groupBy(rounds, ({ source }) => source);
  const origins = [...bySource].flatMap(([source, each]) => {
    const ranges = rangesOf(each.map(({ number }) => number)).join(', ');
    if (isPlain) return /^\d+$/.test(ranges) ? `${ranges}-${ranges}` : ranges;
    return source === existing && each.length === source.rounds.length
      ? earlierOrigins(source)
      : `${source.name} ${ranges}`;
  });
  const source = isPlain ? `\`${ORIGINAL_JOURNAL}/${rounds[0]?.source.name}\`` : 'keep-all';
  const fields = [`source: ${source}`, ...origins.map((origin) => `rounds: ${origin}`), `kept_at: ${keptAt}`];
  return `# Kept log\n\n${fields.map((field) => `- ${field}\n`).join('')}`;
}

function earlierOrigins({ opening, name }: Source): string[] {
  const { source = name, rounds } = readKeptHeader(decode(opening.bytes));
  return rounds.map((entry) => (/^\d/.test(entry) ? `${source.replace(`${ORIGINAL_JOURNAL}/`, '')} ${entry}` : entry));
}

export function writeKeptRow({ rounds, description, keptAt, isPlain }: KeptFacts, language: Language): string {
  const numbers = rounds.map(({ number }) => number).sort((a, b) => a - b);
  const amount = `${rounds.length} ${language === 'en' ? (rounds.length === 1 ? 'round' : 'rounds') : '輪'}`;
  const parts = [
    ...(isPlain ? [`Round ${numbers[0]}-${numbers.at(-1)}`] : ['keep-all', amount]),
    `kept_at ${keptAt}`,
    ...(description ? [escapeLine(shorten(oneLine(maskSecrets(description)), 300))] : []),
  ];
  return parts.join(language === 'en' ? ', ' : '，');
}

/** By file, from every log's index. */
export function keptDescriptions(sources: readonly Source[]): Map<string, string> {
  const indexes = sources.flatMap(({ pieces }) => pieces.filter(({ kind }) => kind === 'kept'));
  const rows = indexes.flatMap(({ bytes }) => readIndex(decode(bytes))).filter(({ description }) => description);
  return new Map(rows.map(({ file, description }) => [file, description]));
}
