import { t } from '@vscode/l10n';

/** The translations' test finds the nouns in the calls, so they are spelled out there. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return t(`{0} ${amount === 1 ? noun : plural}`, amount);
}

/** For columns in a terminal, where a Chinese character takes two. */
export function padded(text: string, columns: number): string {
  return text.padEnd(columns - (text.match(/[\u2e80-\u9fff\uff01-\uff60]/g)?.length ?? 0));
}

/** For sorting times and ids. The first `localeCompare` in a process takes 8 ms. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function firstLine(text: string): string {
  return text.split('\n', 1)[0] ?? '';
}

/** Cuts between code points, so that the result stays well-formed. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '');
  return `${kept.trimEnd()}…`;
}

export function listAll(names: readonly string[]): string {
  return names.join(t`, `);
}

export function listSome(names: readonly string[], most: number): string {
  const shown = listAll(names.slice(0, most));
  return names.length > most ? t`${shown} and ${names.length - most} more` : shown;
}

/** A short file-name part in any script. Callers add a prefix, which also keeps clear of Windows' reserved names. */
export function slug(text: string): string {
  const words = text
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['task'];
  const characters = [...words.join('-')];
  const start = characters.slice(0, 40).join('');
  return characters.length > 40 ? start.replace(/-[^-]*$/, '') : start;
}

/** For commands that Leftoff prints for a person to run. It never runs them through a shell itself. */
export function shellWord(word: string): string {
  return /^[\w./:@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\^{|]/g, '\\$&');
}

/** `instead-of` for `insteadOf`. */
export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const LONGEST_WORD = 30;

/** The first start of a word from `from` on, if there is one before `limit`. */
export function wordStart(text: string, from: number, limit: number): number {
  const gap = from === 0 ? -1 : text.slice(from, limit).search(/\s/);
  return gap < 0 ? wholeCharacter(text, from) : from + gap + 1;
}

/** The last end of a word up to `limit`. Text without spaces is cut at the limit itself. */
export function wordEnd(text: string, limit: number): number {
  if (text.length <= limit) return text.length;
  const from = Math.max(0, limit - LONGEST_WORD);
  const gap = text.slice(from, limit + 1).search(/\s+\S*$/);
  return gap < 0 ? wholeCharacter(text, limit) : from + gap;
}

function wholeCharacter(text: string, offset: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(offset)) ? offset - 1 : offset;
}
