/** The pieces of a list line, as people type them. */
import { withoutQuoted } from '../../text/markdown/inline';
import type { Line } from '../../text/markdown/lines';

export interface ListLine {
  indent: number;
  /** `-`, `3.` and the like; empty for a line without one. */
  marker: string;
  /** What stands between the brackets of a checkbox. */
  tick?: string;
  /** Where the checkbox or, without one, the text begins. */
  boxStart: number;
  textStart: number;
  /** Without the id comment. */
  text: string;
  id?: string;
}

const LEAD = /^(\s*)(?:([-*+–—]|\d+[.)]|#{1,6})(?:\s+|$|(?=\[[ xX]\]))|([•·‣◦]|\d+[、．])\s*)?/;
const CHECKBOX = /^(?:\[([ xX✓✔~/>-]?)\](?![([])|([☐☑☒✅✔])\ufe0f?)\s*/;
const ID_COMMENT = /<!-- ?id: ?(\w+) ?-->/;

export function splitListLine({ text: line }: Pick<Line, 'text'>): ListLine {
  const [lead = '', space = '', marker, tightMarker] = LEAD.exec(line) ?? [];
  const box = CHECKBOX.exec(line.slice(lead.length));
  const textStart = lead.length + (box?.[0].length ?? 0);
  const rest = line.slice(textStart);
  const comment = findIdComment(rest);
  return {
    indent: space.includes('\t') ? space.replaceAll('\t', '    ').length : space.length,
    marker: marker ?? tightMarker ?? '',
    tick: box ? (box[1] ?? box[2]) : undefined,
    boxStart: lead.length,
    textStart,
    text: (comment
      ? rest.slice(0, comment.index).trimEnd() + rest.slice(comment.index + comment[0].length)
      : rest
    ).trimEnd(),
    id: comment?.[1]?.toLowerCase(),
  };
}

/** It counts even where a person has typed on after it. */
export function findIdComment(markdown: string): RegExpExecArray | null {
  return markdown.includes('<!--') ? ID_COMMENT.exec(withoutQuoted(markdown)) : null;
}

export function isTicked(tick: string | undefined): boolean {
  return /[xX✓✔☑☒✅]/.test(tick ?? '');
}

const LABELLED = /^([*_]{0,2})([^*_:：`]{1,30}?)(?:\1\s*[:：]|[:：]\1)\s*/;

/** `**Why**: …`, `**Why:** …` and `Why: …` */
export function splitLabel(text: string): { label: string; value: string } | undefined {
  const match = LABELLED.exec(text);
  return match ? { label: match[2] ?? '', value: text.slice(match[0].length) } : undefined;
}
