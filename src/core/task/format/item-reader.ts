/** Reads what an item says from the lines where it stands. */
import { codeSpansIn, unescapeLine } from '../../base/markdown/inline';
import type { Line } from '../../base/markdown/lines';
import type { Item } from '../item';
import { readHeadline } from './headline';
import type { ItemSource } from './item-splitter';
import { isTicked } from './list-syntax';
import { isPlaceholder, saysNothing } from './placeholders';

export interface Blank {
  /** The first of them shows the blank. */
  lines: Line[];
  /** The item that stays when the blank is taken out of its first line. Otherwise the lines can go. */
  within?: Item;
}

const BLOCKER = /^[^\w\u3400-\u9fff]*(block(er|ed|ing)\b|waiting (on|for)\b|阻塞|受阻|阻礙|阻碍|阻擋|卡住|卡在|等待)/i;
const MARKED_DONE = /(\s[-–—]\s+|\s\()(done|completed?|已?完成)\)?\.?$|[✅✔]\ufe0f?$/i;

/** The item without its id, or nothing if the source holds no content. Blanks are added to `blanks`. */
export function readItem(source: ItemSource, lines: readonly Line[], blanks: Blank[]): Item | undefined {
  const { kind, head, text, fields, details } = source;
  const headline = readHeadline(kind, head.text);
  const linesOf = (first: Line, last: Line): Line[] => lines.slice(first.number - 1, last.number);
  if (!headline.text) {
    if (headline.hasBlank) blanks.push({ lines: linesOf(text.first, source.last) });
    return undefined;
  }
  if (!head.id && saysNothing(headline.text)) return undefined;
  const continued = text.content.slice(1);
  const item: Item = {
    id: '',
    kind,
    text: plainText(headline.why ? [headline.text] : [headline.text, ...continued]),
    why: headline.why && plainText([headline.why, ...continued]),
    files: headline.files,
    done: isTicked(head.tick) || (kind === 'step' && head.tick === undefined && MARKED_DONE.test(head.text)),
    line: text.first.number,
    details,
    superseded: head.tick === '-' || (headline.isStruck && !(kind === 'step' && isTicked(head.tick))),
    blocker: false,
  };
  if (headline.hasBlank) blanks.push({ lines: [text.first], within: item });
  for (const [key, { content, first, last }] of fields) {
    const markdown = content.join('\n').trim();
    if (isPlaceholder(markdown)) blanks.push({ lines: linesOf(first, last) });
    else if (key === 'files') item.files.push(...filesIn(markdown));
    else if (markdown) item[key] = plainText(content[0] ? content : content.slice(1));
  }
  item.superseded ||= Boolean(item.supersededBy) || saysSuperseded(item.status);
  item.blocker = kind === 'risk' && BLOCKER.test(item.status ?? item.text);
  return item;
}

export function saysSuperseded(status = ''): boolean {
  return /^(superseded|reversed|已取代)/i.test(status);
}

export function plainText(markdownLines: readonly string[]): string {
  return markdownLines.map(unescapeLine).join('\n');
}

export function filesIn(markdown: string): string[] {
  const spans = codeSpansIn(markdown);
  return spans.length > 0 ? spans : markdown.split(/\s*[,、\n]\s*/).filter(Boolean);
}
