import { truncateSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJsonc } from '../../src/core/base/jsonc';
import { maskSecrets } from '../../src/core/base/secrets/mask';
import { readOutline } from '../../src/core/handoff/read/outline';
import { decode, outlineOf } from '../../src/core/journal/format/outline';
import { readRound, timeOf } from '../../src/core/journal/format/reader';
import { readLessons } from '../../src/core/journal/format/topics';
import { splitHeader } from '../../src/core/memory/header';
import { parseLink } from '../../src/core/memory/references';
import { noteIn } from '../../src/core/reconstruct/session/replies';
import { parseTask } from '../../src/core/task/format/document';
import { escapeLine, unescapeLine } from '../../src/core/text/markdown/inline';
import { scanLines } from '../../src/core/text/markdown/lines';
import { commandsIn } from '../../src/core/text/shell';
import { Folder, STATE } from '../support/repository';

const RUNS = { seed: 8, numRuns: 200 };
const LOG = '.devlog/devlog.md';
const PARSERS = {
  parseTask,
  readOutline,
  noteIn,
  splitHeader,
  parseLink,
  readRound,
  readLessons,
  commandsIn,
  parseJsonc,
  maskSecrets,
};
const PIECES = [
  ...' \t\n\r\0\ufeff\u2028\ud800`*_-#[](){}<>|\\"\':/.1a中',
  ...[
    '---\n',
    '```',
    '<!--',
    '-->',
    '<!-- leftoff\n',
    '## Round 1',
    '## Next Steps\n',
    '### Status\n',
    '- [ ] ',
    '<<a\n',
  ],
  ...['__proto__', 'constructor', 'title: ', 'token=', '**Why**: ', '<<<<<<< ', '2026-13-45'],
];

test.each(Object.keys(PARSERS))('%s takes any text', (name) => {
  const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(soup, (pieces) => PARSERS[name](pieces.join('')) !== undefined),
    RUNS,
  );
});

describe('a long run, which would take hours in quadratic time, is read', () => {
  const run = (piece) => piece.repeat(1_000_000 / piece.length);
  const fences = Array.from({ length: 1000 }, (_, index) => `${'`'.repeat(1010 - index)}\n`).join('');
  test.each([
    ['in a title', () => readOutline(`# A${run(' ')}B${run('-')}C`).title?.slice(0, 3), 'A B'],
    ['in a header', () => splitHeader(`---\ntitle: A${run('\n')}type: B\n---\n`).header.get('type')?.line, 1_000_002],
    ['in a heading', () => readRound(`## Round 7 — a${run(' ')}b`).number, 7],
    ['in a link', () => parseLink(`repo:${run('{')}${run(']')}a`).kind, 'file'],
    ['of digits', () => escapeLine(run('1')).length, 1_000_000],
    ['of open comments', () => unescapeLine(run('<!--')).length, 1_000_000],
    ['of open fences', () => scanLines(fences + run('text\n')).problems.length, 1000],
    ['of open here-documents', () => commandsIn(run('<<a\n')).length, 250_001],
    ['of brackets', () => parseJsonc(run('[')).problem?.line, 1],
    ['of labels', () => maskSecrets(run('token: \n')).length, 1_000_000],
  ])('%s', (_name, read, expected) => expect(read()).toBe(expected));
});

test('a round is the same however it was typed and saved', () => {
  const forms = fc.record({
    start: fc.constantFrom('', '\ufeff', '# Log\n\n'),
    name: fc.constantFrom('Round 3', 'round 3', 'ROUND 3', 'Round #3', ' Round 3'),
    dash: fc.constantFrom(' — ', ' – ', ' - ', ' -- ', ': ', '：', ' ', ', '),
    at: fc.constantFrom(
      '2026-03-02T09:15:00',
      '2026-03-02 09:15',
      '2026/3/2 9:15',
      '2026年3月2日 09:15',
      'Mar 2, 2026 9:15 AM',
      '2 March 2026 09:15',
    ),
    status: fc.constantFrom('Status\nDONE', 'status\n\ndone', 'STATUS:\n**Done**'),
    eol: fc.constantFrom('\n', '\r\n', '\r', ' \n'),
  });
  const property = fc.property(forms, ({ start, name, dash, at, status, eol }) => {
    const text = `${start}## ${name}${dash}${at}\n\n### Summary\nAdded coupons.\n\n### ${status}\n`;
    const bytes = Buffer.from(text.replaceAll('\n', eol));
    const [block] = outlineOf(bytes).blocks;
    const round = readRound(decode(bytes.subarray(block.from, block.to)));
    expect(block).toMatchObject({ kind: 'round', number: 3, line: start.length > 1 ? 3 : 1 });
    expect(round).toMatchObject({ number: 3, summary: 'Added coupons.', status: 'DONE' });
    expect(timeOf(round.at)).toBe(new Date(2026, 2, 2, 9, 15).getTime());
  });
  fc.assert(property, RUNS);
});

test('a log in UTF-16 is named, and left as it is', async () => {
  const shop = new Folder().write({ [LOG]: Buffer.from('\ufeff## Round 1\n', 'utf16le') });
  const before = shop.readLog();
  await expect(shop.run('reportLog')).rejects.toThrow('devlog.md is not UTF-8 text');
  await expect(shop.run('compactLog')).rejects.toThrow('devlog.md is not UTF-8 text');
  expect(await shop.brief()).toContain('is not UTF-8 text');
  expect(shop.readLog()).toBe(before);
});

test.each([
  ['TODO.md', 'reconstruct'],
  ['docs/retros/2026-03-04-coupons-handoff.md', 'handoff list'],
  ['facts.jsonl', 'facts import facts.jsonl'],
  ['session.jsonl', 'sessions show session.jsonl'],
])('%s in UTF-16 is named by %s', (path, command) => {
  const { stdout, stderr } = new Folder()
    .write({ [path]: Buffer.from('\ufeff# Next\n', 'utf16le') })
    .cli(command.split(' '));
  expect(stdout + stderr).toContain('is not UTF-8 text');
});

test.each([
  ['show', STATE, '\n'.repeat(200_001), 0, '200,000 lines'],
  ['logStatus', LOG, '', 256 * 2 ** 20 + 1, '256 MB'],
  ['logStatus', LOG, '\n## Round 1'.repeat(200_001), 0, '200,000 rounds'],
  ['importFacts', 'facts.jsonl', '', 9 * 2 ** 20, 'a line over the limit'],
])('%s refuses %s just over its limit', async (operation, path, text, size, message) => {
  const shop = new Folder().write({ [path]: text });
  if (size) truncateSync(shop.path(path), size);
  await expect(shop.run(operation, { file: path })).rejects.toThrow(message);
});
