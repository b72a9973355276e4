/** Reads what an item says from the lines where it stands. */
import { codeSpan, codeSpansIn, unescapeLine } from '../../text/markdown/inline';
import type { Line } from '../../text/markdown/lines';
import type { Item } from '../item';
import { readHeadline } from './headline';
import type { ItemSource } from './item-splitter';
import { isTicked } from './list-syntax';
import { isPlaceholder, saysNothing } from './placeholders';

export interface Blank {
  /** The first of them shows the blank. A comment between them is not one of them. */
  lines: Line[];
  /** The item that stays when the blank is taken out of its first line. Otherwise the lines can go. */
  within?: Item;
  /** The same for a line of the goal: what stays of it. */
  rest?: string;
}

const BLOCKER = /^[^\w\u3400-\u9fff]*(block(er|ed|ing)\b|waiting (on|for)\b|阻塞|受阻|阻礙|阻碍|阻擋|卡住|卡在|等待)/i;
const MARKED_DONE = /(\s[-–—]\s+|\s\()(done|completed?|已?完成)\)?\.?$|[✅✔]\ufe0f?$/i;

/** The item without its id, or nothing if the source holds no content. Blanks are added to `blanks`. */
export function readItem(source: ItemSource, lines: readonly Line[], blanks: Blank[]): Item | undefined {
  const { kind, head, text, fields } = source;
  const headline = readHeadline(kind, head.text, fields.has('why'));
  const linesOf = (first: Line, last: Line): Line[] =>
    lines.slice(first.number - 1, last.number).filter((line) => line.kind !== 'comment');
  const continued = text.content.slice(1);
  const read = kind === 'command' ? commandText : plainText;
  const ownText = headline.text && read(headline.why ? [headline.text] : [headline.text, ...continued]);
  const typedBelow = headline.hasBlank && !ownText ? typedBelowBlank(source) : undefined;
  if (!ownText && !typedBelow) {
    if (headline.hasBlank) blanks.push({ lines: [...linesOf(text.first, source.last), ...source.later] });
    return undefined;
  }
  if (!head.id && saysNothing(headline.text)) return undefined;
  const item: Item = {
    id: '',
    kind,
    text: typedBelow ?? ownText,
    why: headline.why && plainText([headline.why, ...continued]),
    files: headline.files,
    done: isTicked(head.tick) || (kind === 'step' && head.tick === undefined && MARKED_DONE.test(head.text)),
    line: text.first.number,
    details: typedBelow ? [] : source.details,
    superseded: head.tick === '-' || (headline.isStruck && !(kind === 'step' && isTicked(head.tick))),
    blocker: false,
  };
  if (headline.hasBlank && ownText) blanks.push({ lines: [text.first], within: item });
  for (const [key, { content, first, last }] of fields) {
    const markdown = content.join('\n').trim();
    if (isPlaceholder(markdown)) blanks.push({ lines: linesOf(first, last) });
    else if (key === 'files') item.files.push(...filesIn(markdown));
    else if (markdown) item[key] = (key === 'run' ? commandText : plainText)(content[0] ? content : content.slice(1));
  }
  item.superseded ||= Boolean(item.supersededBy) || saysSuperseded(item.status);
  item.blocker = kind === 'risk' && BLOCKER.test(item.status ?? item.text);
  return item;
}

/** What a person typed under a first line such as `TODO` is the item, and that line stays to hold it together. */
function typedBelowBlank({ text, details, fields }: ItemSource): string | undefined {
  const isReal = (value: string): boolean => value !== '' && !isPlaceholder(value);
  const typed = [...text.content.slice(1).filter(isReal).map(unescapeLine), ...details.filter(isReal)];
  const field = [...fields.values()].map(({ content }) => content.join('\n').trim()).find(isReal);
  return typed.join('\n') || (field && plainText(field.split('\n')));
}

/** A line that is one code span stands for what is in it. */
function commandText(markdownLines: readonly string[]): string {
  const unquoted = (line: string): string => {
    const [code] = codeSpansIn(line);
    return code && codeSpan(code) === line ? code : unescapeLine(line);
  };
  return markdownLines.map(unquoted).join('\n');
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
