/** Finds sentences again in their copies, which may be escaped, emphasised or cut short. So only the words are compared. */
import { attempt } from '../base/attempt';
import { groupBy } from '../base/group';
import { mapTexts, maskSecrets } from '../base/secrets/mask';
import { matchAt, replaceSpans, type Span } from '../base/secrets/spans';
import { COPIED_ID } from '../task/item';
import { FORGOTTEN } from '../transcripts/erased';

const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;
/** Looser than `WORD`, as a class of all letters is slow to compile. */
const BETWEEN_WORDS = String.raw`(?:\\u[\da-f]{4}|[^A-Za-z\d\r\n]){0,40}?`;
const LINE = /[^\r\n]*/y;
/** What may stand round a sentence that has a line to itself: a list's marks and a field's label, and an item's id. */
const LEAD_IN = /^(?!#)(?:\s*\d+[.)])?[^\p{L}\p{N}]*(?:[xX]\] \W*|[^*]{1,30}\*\*: )?$/u;
const TRAILER = /^[^\p{L}\p{N}]*(?:id:\w+ -->\s*)?$/u;
/** In bytes. Fewer letters, as in "Add tests", may well stand inside somebody else's sentence. */
const DISTINCT = 12;
const DISTINCT_WHEN_CUT = 24;
/** Looking for each one's longest word first is faster only while they are few. */
const MOST_CLUES = 50;

const wordsOf = (line: string): string[] => line.match(WORD) ?? [];
const sizeOf = (words: readonly string[]): number => Buffer.byteLength(words.join(''));

export class Wording {
  private readonly byFirstWord: Map<string | undefined, string[][]>;
  /** A text with none of these holds nothing to erase. Missing if there would be too many. */
  readonly clues?: string[];
  /** The first words of each sentence, and the ids. Missing when the clues are. */
  readonly openings?: string[][];
  /** Matches in each line that is worth splitting into words. One word alone is in too many lines of a long log. */
  private readonly opening: RegExp = /[^\r\n]/g;

  /** The copies that end in one of the `ids` are meant too, however the item was worded then. */
  constructor(
    texts: readonly (string | undefined)[],
    private readonly ids: readonly string[] = [],
  ) {
    const lines = texts.flatMap((text = '') => [text, maskSecrets(text)]).flatMap((text) => text.split('\n'));
    const sentences = [...new Set(lines)].map(wordsOf).filter((words) => words.length > 0);
    this.byFirstWord = groupBy(sentences, ([first]) => first);
    const longestAtStart = (words: string[]): string =>
      words.slice(0, 3).reduce((a, b) => (b.length > a.length ? b : a));
    const clues = [...new Set([...sentences.map(longestAtStart), ...ids])];
    if (clues.length > MOST_CLUES) return;
    this.clues = clues;
    // A copy may be cut inside any word after the first DISTINCT_WHEN_CUT bytes.
    const openingOf = (words: string[]): string[] =>
      words.slice(0, 4).filter((_, index) => sizeOf(words.slice(0, index)) < DISTINCT_WHEN_CUT);
    this.openings = [...sentences, ...ids.map(wordsOf)].map(openingOf);
    this.opening = new RegExp(this.openings.map((words) => words.join(BETWEEN_WORDS)).join('|'), 'g');
  }

  spansIn(text: string): Span[] {
    if (!this.mayBeIn(text)) return [];
    const spans: Span[] = [];
    const { opening } = this;
    for (let found = opening.exec(text); found; found = opening.exec(text)) {
      let start = found.index;
      while (start > 0 && !'\r\n'.includes(text.charAt(start - 1))) start--;
      const line = matchAt(LINE, text, start) ?? '';
      for (const [from, to] of this.spansInLine(line)) spans.push([start + from, start + to]);
      opening.lastIndex = start + line.length;
    }
    return spans;
  }

  erasedFrom(text: string): string {
    return replaceSpans(text, this.spansIn(text), FORGOTTEN);
  }

  /** In JSON only the values are changed, so that it still parses. */
  erasedFromFile(name: string, text: string): string {
    if (!/\.jsonl?$/.test(name) || !this.mayBeIn(text)) return this.erasedFrom(text);
    const inRecord = (json: string): string => {
      const value: unknown = attempt(() => JSON.parse(json));
      if (value === undefined) return this.erasedFrom(json);
      const erased = JSON.stringify(mapTexts(value, (each) => this.erasedFrom(each)));
      return erased === JSON.stringify(value) ? json : erased;
    };
    return name.endsWith('l') ? text.split('\n').map(inRecord).join('\n') : inRecord(text);
  }

  /** Bytes need not be decoded for this. */
  mayBeIn(text: string | Buffer): boolean {
    return this.clues?.some((clue) => text.includes(clue)) ?? true;
  }

  private spansInLine(line: string): Span[] {
    const copied = COPIED_ID.exec(line.replace(/\\([[\]])/g, '$1'));
    if (copied && this.ids.includes(copied[1] ?? ''))
      return [[/^\s*(?:[-*] )?/.exec(line)?.[0].length ?? 0, line.lastIndexOf(' ')]];
    const words = [...line.replace(/\\u[\da-f]{4}/g, ' '.repeat(6)).matchAll(WORD)];
    const endOf = (index: number): number => (words[index]?.index ?? 0) + (words[index]?.[0].length ?? 0);
    return words.flatMap((word, at) =>
      (this.byFirstWord.get(word[0]) ?? []).flatMap((sentence): Span[] => {
        let same = 1;
        while (same < sentence.length && words[at + same]?.[0] === sentence[same]) same++;
        const size = sizeOf(sentence.slice(0, same));
        if (same === sentence.length) {
          const span: Span = [word.index, endOf(at + same - 1)];
          if (size >= DISTINCT) return [span];
          const isAlone = LEAD_IN.test(line.slice(0, span[0])) && TRAILER.test(line.slice(span[1]));
          // A single short word may be a status or a heading of the file's own.
          const isOwnLine = this.ids.some((id) => line.includes(`id:${id}`));
          return isAlone && (same > 1 || isOwnLine) ? [span] : [];
        }
        const last =
          words[at + same] && sentence[same]?.startsWith(words[at + same]?.[0] ?? '') ? at + same : at + same - 1;
        const isCut = /^\W{0,3}(?:…|$)/.test(line.slice(endOf(last), endOf(last) + 5));
        return isCut && size >= DISTINCT_WHEN_CUT ? [[word.index, endOf(last)]] : [];
      }),
    );
  }
}
