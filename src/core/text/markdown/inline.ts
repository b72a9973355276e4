/** Plain text to Markdown and back. Only what would change the structure or become active is escaped. */

export const CODE_SPAN = '(?<!`)(?<ticks>`+)(?!`)(?<code>.+?)(?<!`)\\k<ticks>(?!`)';
export const BRACKETED_ADDRESS = '<(?<address>(?:https?://|www\\.)[^\\s<>]+|[\\w.+-]+@[\\w.-]+)>';
const PUNCTUATION = '[!-/:-@[-`{-~]';
const CONTROL = '[\\0-\\x08\\x0b-\\x1f\\x7f]';
// A web link stays one. Any other scheme, such as `command:`, could run something.
const PROGRAM_LINK = '\\](?=\\(\\s*(?!https?:)[a-zA-Z][\\w+-]*:)';
// Formatters respell whatever may be emphasis, as in `src/__tests__`, and take `f(x)[0]` for a link typed backwards.
const RESPELLED = '\\*+|(?<![A-Za-z\\d_])_+|(?<!_)_+(?![A-Za-z\\d_])|(?<=\\))\\[';
const ACTIVE = `\\\\(?=${PUNCTUATION}|：|\\s*$|${CONTROL})|\`+|<(?![\\s\\d=])|&(?=#|\\w+;)|${RESPELLED}|~{2,}|(?<=!)\\[|${PROGRAM_LINK}`;
const TO_ESCAPE = new RegExp(`${CODE_SPAN}|(?<active>${ACTIVE})|^\\s|\\s$|${CONTROL}`, 'gs');
const TO_UNESCAPE = new RegExp(
  `\\\\(?<escaped>${PUNCTUATION})|${CODE_SPAN}|&#(?<point>\\d{1,5});|${BRACKETED_ADDRESS}| ?<!--(?:(?!<!--).)*?-->`,
  'gs',
);

const QUOTED = new RegExp(`\\\\.|${CODE_SPAN}`, 'gs');
const MENTION = new RegExp(`${QUOTED.source}|(?<![\\w\`])@[\\w~./-]*\\w`, 'gs');

export function entity(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

/** One line of text as Markdown that renders as that text. Code spans stay as they are. */
export function escapeLine(text: string): string {
  return text
    .replace(TO_ESCAPE, (match, ticks, _code, active) =>
      ticks ? match : active ? match.replace(/./g, '\\$&') : entity(match),
    )
    .replace(/^[-#>+=|[_]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2')
    .replace(/^[•·‣◦–—☐☑☒✅✔]|[、．](?<=^\d+.)/, entity);
}

/** For text that GitHub or an agent will read, where `@name` would notify someone or import a file. */
export function escapeMentioning(text: string): string {
  return escapeLine(text).replace(MENTION, (match) => (match.startsWith('@') ? `\`${match}\`` : match));
}

/** The reverse of `escapeLine`; it also drops comments, and the angle brackets that a formatter puts round an address. */
export function unescapeLine(markdown: string): string {
  if (!/[\\&<]/.test(markdown)) return markdown;
  return markdown.replace(TO_UNESCAPE, (match, escaped, ticks, _code, point, address) =>
    ticks ? match : (escaped ?? address ?? (point ? String.fromCharCode(Number(point)) : '')),
  );
}

export function escapeLines(text: string): string[] {
  return text.split('\n').map(escapeLine);
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

export function codeSpan(text: string): string {
  const ticks = fenceFor(text, 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return ticks + padding + text.replace(/[\r\n]/g, ' ') + padding + ticks;
}

export function codeBlock(text: string, language = ''): string {
  const fence = fenceFor(text, /<!--|^## /m.test(text) ? 4 : 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Blanks out code spans and escaped characters, so that what is left is markup, at its own offsets. */
export function withoutQuoted(markdown: string): string {
  return markdown.replace(QUOTED, (quoted) => ' '.repeat(quoted.length));
}

export function codeSpansIn(markdown: string): string[] {
  if (!markdown.includes('`')) return [];
  return [...markdown.matchAll(new RegExp(CODE_SPAN, 'gs'))].map(([, , code = '']) => code.replace(/^ (.+) $/s, '$1'));
}
