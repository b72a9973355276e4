/** Writes items so that the reader gives back exactly the text that went in. */

import { codeSpan, entity, escapeLines } from '../../text/markdown/inline';
import type { ItemContent } from '../item';
import { checkboxOf } from '../item';
import { FIELD_ORDER, type FieldKey, fieldNamed } from './labels';
import { splitLabel } from './list-syntax';
import { isPlaceholder } from './placeholders';

export type FieldLabels = (key: FieldKey) => string;

/** One line of a longer text may read like a template's blank, such as `...`. An empty comment tells them apart. */
export function literalLines(text: string): string[] {
  return escapeLines(text).map((line) => (isPlaceholder(line) ? `${line}<!---->` : line));
}

/** As code, which no formatter touches. A code span cannot hold a control character, or a space at either end. */
function commandLines(text: string): string[] {
  return text
    .split('\n')
    .flatMap((line) => (/^$|^\s|\s$|\p{Cc}/u.test(line) || isPlaceholder(line) ? literalLines(line) : codeSpan(line)));
}

function continuation(markdown: string, indent: string): string {
  const labelled = splitLabel(markdown);
  // Text that reads like a field must not become one.
  const safe =
    labelled && fieldNamed(labelled.label)
      ? markdown.replace(/^[^`]*/, (start) => start.replace(/[:：]/g, entity))
      : markdown;
  return safe && indent + safe;
}

/** The item's own text. `lead` is everything before it on the first line, and `indent` that of what follows. */
export function textLines(item: ItemContent, id: string, lead: string, indent: string, isStruck = false): string[] {
  const [first = '', ...rest] = (item.kind === 'command' ? commandLines : literalLines)(item.text);
  const styled = item.kind === 'decision' ? `**${first}**` : first;
  const headline = isStruck ? `~~${styled}~~` : styled;
  return [`${lead}${headline} <!-- id:${id} -->`, ...rest.map((line) => continuation(line, indent))];
}

export function fieldLines(item: ItemContent, key: FieldKey, label: string, indent: string): string[] {
  const value = key === 'files' ? item.files.map(codeSpan).join(', ') : item[key];
  if (!value) return [];
  const [first, ...rest] = key === 'files' ? [value] : (key === 'run' ? commandLines : literalLines)(value);
  return [`${indent}- **${label}**: ${first}`, ...rest.map((line) => continuation(line, `${indent}  `))];
}

/** `bullet` is the indent and marker, such as `2.` `below` is further Markdown, such as sub-bullets. */
export function itemLines(
  item: ItemContent,
  id: string,
  bullet: string,
  labels: FieldLabels,
  below: readonly string[] = [],
): string[] {
  const box = checkboxOf(item);
  const indent = ' '.repeat(bullet.length + 1);
  return [
    ...textLines(item, id, `${bullet} ${box}`, indent),
    ...FIELD_ORDER.flatMap((key) => fieldLines(item, key, labels(key), indent)),
    ...below.map((line) => line && indent + line),
  ];
}
