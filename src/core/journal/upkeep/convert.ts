/** Legacy handoff headings as tags. The text has one character for each byte, so all else stays exactly as it is. */
import { t } from '@vscode/l10n';
import { kebabCase } from '../../base/text';
import { headingsIn } from '../../text/markdown/headings';
import { type Label, labelNamed } from '../format/labels';
import { CARRIED_FIELDS, HANDOFF_FIELDS } from '../format/round';

/** With a `problem`, the text is unchanged. */
interface Conversion {
  text: string;
  problem?: string;
}

const SECTIONS: Record<string, readonly Label[]> = { handoff: HANDOFF_FIELDS, 'session handoff': CARRIED_FIELDS };
const TAGS = new Set(['handoff', 'sessionHandoff', ...HANDOFF_FIELDS, ...CARRIED_FIELDS].map(kebabCase));

export function convertRound(round: string): Conversion {
  const headings = headingsIn(round, '###');
  let text = round.slice(0, headings[0]?.from);
  for (const [index, { title, from }] of headings.entries()) {
    const section = round.slice(from, headings[index + 1]?.from);
    const name = title.trim().toLowerCase();
    const bodyFrom = section.indexOf('\n') + 1 || section.length;
    const body = section.slice(bodyFrom);
    const converted = Object.hasOwn(SECTIONS, name) ? convertFields(body, '####', name) : { text: body };
    if (converted.problem) return { text: round, problem: converted.problem };
    text += section.slice(0, bodyFrom) + converted.text;
  }
  return text !== round && hasOpenFence(round) ? { text: round, problem: t`A code fence is not closed.` } : { text };
}

/** `handoff.md`, whose title gives way to the tag. */
export function convertHandoffFile(file: string): Conversion {
  const [opening = '', mark = ''] = /^(\xef\xbb\xbf)?(?:[ \t\r\n]*## Session Handoff[ \t\r]*\n)?/i.exec(file) ?? [];
  const body = file.slice(opening.length);
  const { text, problem } = convertFields(body, '###', 'session handoff');
  return text === body ? { text: file, problem } : { text: mark + text };
}

function convertFields(body: string, marks: string, section: string): Conversion {
  const outer = section.replace(' ', '-');
  const content = withoutEmptyLines(body);
  if (!content || content.trimStart().startsWith(`<${outer}>`)) return { text: body };
  const refuse = (problem: string): Conversion => ({ text: body, problem });
  const order = SECTIONS[section] ?? [];
  const headings = headingsIn(content, marks);
  if (headings[0]?.from !== 0) return refuse(t`It has text that stands under no field's heading.`);
  if (content.split('\n').some((line) => TAGS.has(/^<\/?([a-z-]+)>$/.exec(line.trim())?.[1] ?? ''))) {
    return refuse(t`It mixes headings and tags.`);
  }
  const lines: string[] = [];
  let place = -1;
  for (const [index, { title, from }] of headings.entries()) {
    const heading = Buffer.from(title, 'latin1').toString().trim();
    const name = labelNamed(heading, order);
    if (!name) return refuse(t`No tag stands for the heading "${heading}".`);
    if (order.indexOf(name) <= place) return refuse(t`The heading "${heading}" is repeated or out of order.`);
    place = order.indexOf(name);
    const value = withoutEmptyLines(content.slice(from + marks.length + 1 + title.length, headings[index + 1]?.from));
    if (!value) return refuse(t`The heading "${heading}" has no text, and a tag may not be empty.`);
    lines.push(`<${kebabCase(name)}>`, value, `</${kebabCase(name)}>`);
  }
  const eol = body.includes('\r\n') ? '\r\n' : '\n';
  return {
    text: [`<${outer}>`, ...lines, `</${outer}>`].join(eol) + body.slice(body.indexOf(content) + content.length),
  };
}

/** From the first line that holds something to the last. `trim` would also take bytes that are part of a character. */
function withoutEmptyLines(text: string): string {
  const lines = text.split('\n');
  const isFilled = (line: string): boolean => /[^ \t\r]/.test(line);
  const filled = lines.slice(Math.max(0, lines.findIndex(isFilled)), lines.findLastIndex(isFilled) + 1);
  return filled.join('\n').replace(/\r$/, '');
}

function hasOpenFence(text: string): boolean {
  return (text.match(/^[ \t]*```/gm)?.length ?? 0) % 2 === 1;
}
