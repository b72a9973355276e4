import { randomId } from '../../base/hash';
import { MINUTE } from '../../base/time';
import { cuesGiven } from '../analysis/cues';
import { eachWord, type Word } from '../analysis/words';
import type { Kind, SearchEntry } from '../model';
import { packBlock } from './blocks';
import { COLUMNS, type Column, FLAGS, IN_HEADING, type Root, type SegmentInfo, type TermsHead } from './segment';

/** These bound the memory that a build takes. */
const FULL_BYTES = 4 * 1024 * 1024;
const FULL_TERMS = 60_000;
const FIRST_BYTES = 128 * 1024;
/** In words. A longer text stands by itself, without its neighbours, and has cues of every kind. */
const SHORT = 100;
/** In postings, with a term counted as four. */
const BLOCK_SIZE = 1024;

/** Collects masked entries, and makes the bytes of a segment of them. */
export class SegmentWriter {
  readonly name = `${randomId()}${randomId()}.segment`;
  count = 0;
  private size = 0;
  /** One buffer, as each small one would keep alive the slab that Node cut it from. */
  private bytes = Buffer.allocUnsafe(FIRST_BYTES);
  private readonly postings = new Map<string, number[]>();
  private readonly facets = new Map<string, number>();
  private readonly columns: Record<Column, number[]> = { length: [], minute: [], flags: [], facet: [], end: [] };

  constructor(readonly kind: Kind) {}

  get isFull(): boolean {
    return this.size >= FULL_BYTES || this.postings.size >= FULL_TERMS;
  }

  add(entry: SearchEntry): void {
    const { text, heading = '', at = '', agent = '', branch = '' } = entry;
    const { length, minute, flags, facet, end } = this.columns;
    let words = 0;
    eachWord(text, (word) => {
      if (word.type !== 'stop' && word.type !== 'pair') words++;
      this.post(word, 1, 0);
    });
    eachWord(heading, (word) => this.post(word, 0, IN_HEADING));
    const isShort = words <= SHORT;
    const key = JSON.stringify([agent.toLowerCase(), branch]);
    if (!this.facets.has(key)) this.facets.set(key, this.facets.size);
    length.push(words);
    minute.push(Math.max(0, Date.parse(at) / MINUTE) || 0);
    flags.push(
      (isShort ? cuesGiven(text) : 0) |
        (entry.role && isShort ? FLAGS.shortTurn : 0) |
        (entry.role ? FLAGS.turn : 0) |
        (entry.superseded ? FLAGS.superseded : 0) |
        (entry.isCopy ? FLAGS.copy : 0),
    );
    facet.push(this.facets.get(key) ?? 0);
    end.push(this.append(packBlock(entry)));
    this.count++;
  }

  finish(): { info: SegmentInfo; bytes: Buffer } {
    const root: Root = {
      totalLength: this.columns.length.reduce((sum, length) => sum + length, 0),
      facets: [...this.facets.keys()].map((key) => JSON.parse(key)),
      firstTerms: [],
      offsets: [this.size],
    };
    const terms = [...this.postings.keys()].sort();
    let next = 0;
    do {
      const head: TermsHead = { terms: [], ends: [] };
      let postings = 0;
      for (; next < terms.length && postings + 4 * head.terms.length < BLOCK_SIZE; next++) {
        head.terms.push(terms[next] as string);
        postings += this.listOf(terms[next] as string).length;
        head.ends.push(postings);
      }
      const numbers = new Uint32Array(postings);
      for (const [at, term] of head.terms.entries()) numbers.set(this.listOf(term), head.ends[at - 1] ?? 0);
      root.firstTerms.push(head.terms[0] ?? '');
      root.offsets.push(this.append(packBlock(head, numbers)));
    } while (next < terms.length);

    const columns = new Uint32Array(COLUMNS.length * this.count);
    for (const [at, name] of COLUMNS.entries()) columns.set(this.columns[name], at * this.count);
    const { name, kind, count, size } = this;
    const end = this.append(packBlock(root, columns));
    return { info: { name, kind, count, root: [size, end] }, bytes: this.bytes.subarray(0, end) };
  }

  private post(word: Word, times: number, bit: number): void {
    for (const term of word.terms) {
      const list = this.postings.get(term);
      const last = list?.at(-1) ?? -1;
      const first = (this.count << 8) | bit | 1;
      // Most terms occur once, and a push would make room for many.
      if (!list) this.postings.set(term, [first]);
      else if (last >> 8 !== this.count) list.push(first);
      else list[list.length - 1] = (last | bit) + (last % IN_HEADING < IN_HEADING - 1 ? times : 0);
    }
    if (word.spelling !== word.term) this.listOf(word.spelling);
    for (const piece of word.pieces) this.listOf(piece.spelling);
  }

  private listOf(term: string): number[] {
    let list = this.postings.get(term);
    if (!list) {
      list = [];
      this.postings.set(term, list);
    }
    return list;
  }

  private append(block: Buffer): number {
    const needed = this.size + block.length;
    if (needed > this.bytes.length) {
      // The system gives memory only to the pages that are written.
      const larger = Buffer.allocUnsafe(Math.max(needed, FULL_BYTES) * 2);
      this.bytes.copy(larger, 0, 0, this.size);
      this.bytes = larger;
    }
    this.size += block.copy(this.bytes, this.size);
    return this.size;
  }
}
