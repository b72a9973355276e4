/**
 * A segment is a file that never changes: a block for each entry, then blocks of sorted terms with their postings,
 * then a root that says where those are. A search reads the root and the few blocks that it needs.
 */
import { readBytes } from '../../base/store/append';
import type { Kind, SearchEntry } from '../model';
import { type Extent, unpackBlock } from './blocks';

/** One number for each entry. `facet` is a place in `Root.facets`; `end` is where its block ends. */
export const COLUMNS = ['length', 'minute', 'flags', 'facet', 'end'] as const;
export type Column = (typeof COLUMNS)[number];

/** The lower bits of `flags` are the entry's cues. */
export const FLAGS = { turn: 256, superseded: 512, copy: 1024, shortTurn: 2048 } as const;

/** A posting is an entry's number, shifted by a byte that has the term's count and this bit. */
export const IN_HEADING = 128;

export type Facet = [agent: string, branch: string];

export interface Root {
  totalLength: number;
  facets: Facet[];
  /** The first term of each block of terms. */
  firstTerms: string[];
  /** Where each of those blocks starts, and where the last ends. */
  offsets: number[];
}

/** A spelling that is not its own stem has no postings. It is there for prefixes to find. */
export interface TermsHead {
  terms: string[];
  /** Where each term's postings end. */
  ends: number[];
}

export interface SegmentInfo {
  name: string;
  kind: Kind;
  count: number;
  root: Extent;
}

const MAX_CACHED_BLOCKS = 64;
const NONE = new Uint32Array();

export class Segment {
  readonly root: Root;
  private readonly columns: Uint32Array;
  private readonly blocks = new Map<number, { head: TermsHead; numbers: Uint32Array }>();

  /** It has no path where the cache folder cannot be written. Without `bytes` it is read from its path. */
  constructor(
    readonly info: SegmentInfo,
    readonly path: string | undefined,
    private readonly bytes?: Buffer,
  ) {
    ({ head: this.root, numbers: this.columns } = this.read<Root>(info.root));
  }

  column(name: Column): Uint32Array {
    const start = COLUMNS.indexOf(name) * this.info.count;
    return this.columns.subarray(start, start + this.info.count);
  }

  entry(number: number): SearchEntry {
    const ends = this.column('end');
    return this.read<SearchEntry>([ends[number - 1] ?? 0, ends[number] ?? 0]).head;
  }

  postings(term: string): Uint32Array {
    const { head, numbers } = this.termBlock(this.blockOf(term));
    const at = head.terms.indexOf(term);
    return at < 0 ? NONE : numbers.subarray(head.ends[at - 1] ?? 0, head.ends[at]);
  }

  /** Stems and spellings, in order. */
  startingWith(prefix: string, most: number): string[] {
    const found: string[] = [];
    let block = this.blockOf(prefix);
    do found.push(...this.termBlock(block).head.terms.filter((term) => term.startsWith(prefix)));
    while (found.length < most && this.root.firstTerms[++block]?.startsWith(prefix));
    return found.slice(0, most);
  }

  private blockOf(term: string): number {
    const { firstTerms } = this.root;
    let [low, high] = [0, firstTerms.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((firstTerms[middle] as string) <= term) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private termBlock(number: number): { head: TermsHead; numbers: Uint32Array } {
    if (this.blocks.size >= MAX_CACHED_BLOCKS) this.blocks.clear();
    const block = this.blocks.get(number) ?? this.read(this.root.offsets.slice(number, number + 2) as Extent);
    this.blocks.set(number, block);
    return block;
  }

  private read<Head>([from, to]: Extent): { head: Head; numbers: Uint32Array } {
    const { path = '', bytes, info } = this;
    return unpackBlock(info.name, () => bytes?.subarray(from, to) ?? readBytes(path, from, to));
  }
}
