/** The comment block at the end of a task file: one `key JSON` entry a line, so that damage stays on its line. */
import { type Line, scanLines } from '../../text/markdown/lines';

export const FORMAT_VERSION = 1;
export const META_OPENING = '<!-- leftoff';

export interface MetaBlock {
  opening?: Line;
  /** Missing if someone cut the block short. */
  closing?: Line;
  entries: Map<string, Line>;
  last?: Line;
}

/** Also marks the block's lines as a comment, even where it is never closed. */
export function readMetaBlock(lines: readonly Line[]): MetaBlock {
  const opening = lines.findLast(({ kind, text }) => kind === 'comment' && text.trim() === META_OPENING);
  const block: MetaBlock = { opening, last: opening, entries: new Map() };
  for (let line = opening && lines[opening.number]; line; line = lines[line.number]) {
    const text = line.text.trim();
    if (text === '-->') return { ...block, closing: line };
    const key = /^([\w.-]+) [[{"\d]/.exec(text)?.[1];
    if (!key) continue;
    block.entries.set(key, line);
    block.last = line;
    line.kind = 'comment';
  }
  return block;
}

/** For a reader that needs nothing above the block. */
export function metaBlockIn(text: string): MetaBlock {
  return readMetaBlock(scanLines(text.slice(Math.max(0, text.indexOf(`\n${META_OPENING}`)))).lines);
}

export function entryText(block: MetaBlock, key: string): string | undefined {
  return block.entries
    .get(key)
    ?.text.trim()
    .slice(key.length + 1);
}

export function entryLine(key: string, value: unknown): string {
  // No angle bracket is left to end the comment.
  return `${key} ${JSON.stringify(value).replaceAll('<', '\\u003c').replaceAll('>', '\\u003e')}`;
}
