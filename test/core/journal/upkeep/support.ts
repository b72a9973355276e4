import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Folder } from '../../../support/repository';

export const ARCHIVE = '.devlog/devlog.archive.md';
export const MIRROR = '.git/leftoff/journals/main';

interface Traits {
  status?: string;
  summary?: string;
  files?: string;
  decision?: string;
  workspace?: string;
  prompt?: string;
  /** Since the first of March. */
  hours?: number;
}

/** Unless told otherwise, a day after the round before it. Its prompt holds the word `whisper`. */
export function round(number: number, traits: Traits = {}) {
  const { status = 'DONE', summary = `Did ${number}.`, prompt = `whisper ${number}`, hours = number * 24 } = traits;
  const at = new Date(Date.UTC(2026, 2, 1, hours)).toISOString().replace('.000Z', '+0000');
  const fields = Object.entries({
    decisions: traits.decision,
    files: traits.files && `not committed:\nchanged: ${traits.files}`,
    workspace: traits.workspace,
    state: 'Fine.',
  }).flatMap(([tag, text]) => (text ? `<${tag}>\n${text}\n</${tag}>\n` : []));
  return `## Round ${number} — ${at}\n\n### User Input\n\`\`\`text\n${prompt}\n\`\`\`\n\n### Summary\n${summary}\n\n### Handoff\n<handoff>\n${fields.join('')}</handoff>\n\n### Status\n${status}\n`;
}

export function rounds(from: number, to: number, traits: Traits = {}) {
  return Array.from({ length: to - from + 1 }, (_, index) => round(from + index, traits)).join('\n');
}

export function branchLog(branch: string, text: string) {
  return `<!-- devlog-origin: branch=${branch} -->\n\n${text}`;
}

export function numbersIn(shop: Folder, path: string) {
  return [...shop.read(path).matchAll(/^\ufeff?## Round (\d+)/gm)].map(([, number]) => Number(number));
}

/** The logs, the archive and the topics of a folder, with one character for each byte. */
export function textsIn(shop: Folder, folder = shop.journal('')): Record<string, string> {
  const names = existsSync(shop.path(folder)) ? readdirSync(shop.path(folder)) : [];
  const read = (name) => [name, readFileSync(join(shop.path(folder), name), 'latin1')];
  return Object.fromEntries(names.filter((name) => /^devlog.*\.md$/.test(name)).map(read));
}

/** Every round's bytes, without the empty lines after it, sorted. */
export function allRounds(shop: Folder, folder = shop.journal('')) {
  return Object.values(textsIn(shop, folder))
    .flatMap((text) => text.replace(/^\xef\xbb\xbf/, '').split(/^(?=## )/m))
    .filter((block) => block.startsWith('## Round'))
    .map((block) => block.replace(/[\r\n]+$/, ''))
    .sort();
}

/** As editors and other systems save a file. */
export const SAVED_AS: [string, (text: string) => string | Buffer][] = [
  ['plain', (text) => text],
  ['CRLF with a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['a title above, no last line end', (text) => `# Tea shop\n${text.trimEnd()}`],
  [
    'a byte that is not UTF-8',
    (text) => Buffer.from(Buffer.from(text).toString('latin1').replaceAll('Fine.', 'Caf\xe9.'), 'latin1'),
  ],
];
