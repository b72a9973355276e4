import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openProject } from '../../../src/core/base/project/project';
import { findTranscripts } from '../../../src/core/transcripts/find';
import { progressPath } from '../../../src/core/transcripts/folders';
import { readSession } from '../../../src/core/transcripts/read';
import { MAX_PROSE_CHARACTERS } from '../../../src/core/transcripts/recorder';
import { MAX_STRING_BYTES } from '../../../src/core/transcripts/stream/record-buffer';
import { itemsIn, linesIn } from '../../../src/core/transcripts/stream/rows';
import { repository } from '../../support/repository';
import { ClaudeTranscript, CodexTranscript, said, sessionIn, sessionsOf } from './support';

function inPieces(text, size) {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

const tricky = fc.string({ unit: fc.constantFrom('"', '\\', '\n', '{', ']', '好', '😀', 'a') });

test('records come out whole, wherever the chunks end', () => {
  const records = fc.array(fc.record({ text: tricky, list: fc.array(fc.record({ text: tricky })) }));
  const property = fc.property(records, fc.integer({ min: 1, max: 40 }), (written, size) => {
    const lines = written.map((record) => JSON.stringify(record)).join('\r\n');
    expect([...linesIn(inPieces(lines, size))].map(({ record }) => record)).toEqual(written);
    const rows = [...itemsIn(inPieces(JSON.stringify({ written, id: 'a' }, null, 2), size))];
    expect(rows.map(({ record }) => record)).toEqual([...written, { written: written.map(() => 0), id: 'a' }]);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['\\', '"', '\u0001', 'a\\\n'])('a long string of %j is cut outside an escape', (unit) => {
  for (let shift = 0; shift < 7; shift++) {
    const text = 'x'.repeat(shift) + `y${unit}${unit}`.repeat(MAX_STRING_BYTES / 4);
    const [{ record }] = linesIn(inPieces(JSON.stringify({ text, after: 1 }), 100_001));
    expect(record.after).toBe(1);
    expect(text.startsWith(String(record.text)) && text !== record.text).toBe(true);
  }
});

test.each([ClaudeTranscript, CodexTranscript])('reading in steps gives what reading at once does', async (Writer) => {
  const shop = repository();
  const { path } = new Writer(shop.root)
    .prompt('修正 totals')
    .edit('a.ts')
    .shell('npm test', '', 1)
    .reply('Not yet.')
    .prompt('Again')
    .todos(['Round', true]);
  const bytes = readFileSync(path);
  const facts = ({ turns, files, testRuns, todos }) => ({ turns, files, testRuns, todos });
  const whole = facts(await sessionIn(path));
  for (const size of [97, bytes.indexOf('\n')]) {
    writeFileSync(path, '');
    for (const piece of inPieces(bytes, size)) {
      appendFileSync(path, piece);
      await sessionsOf(shop);
    }
    expect(facts((await sessionsOf(shop))[0])).toEqual(whole);
  }
});

test('only what was appended is read, but a rewritten file is read anew', async () => {
  const shop = repository();
  const filler = { type: 'attachment', text: 'x'.repeat(100_000) };
  const writer = new ClaudeTranscript(shop.root).prompt('First').append(filler).prompt('Middle').append(filler);
  const change = (from, to) => writeFileSync(writer.path, readFileSync(writer.path, 'utf8').replace(from, to));
  await sessionsOf(shop);
  change('Middle', 'Unseen');
  writer.prompt('Last');
  expect(said((await sessionsOf(shop))[0])).toEqual(['First', 'Middle', 'Last']);
  change('First', 'Rewritten');
  expect(said((await sessionsOf(shop))[0])).toEqual(['Rewritten', 'Unseen', 'Last']);
});

test('a BOM, CRLF, junk and odd records are no error, and lines keep their numbers', async () => {
  const { path } = new ClaudeTranscript('/home/dev/shop')
    .prompt('First')
    .append({ type: 'user', message: 7 })
    .prompt('Second');
  const [first, ...rest] = readFileSync(path, 'utf8').split('\n');
  writeFileSync(path, `\uFEFF${[first, '', 'junk', '[1]', 'null', ...rest].join('\r\n')}{"type":"user","mess`);
  expect((await sessionIn(path)).turns).toMatchObject([
    { line: 1, text: 'First' },
    { line: 7, text: 'Second' },
  ]);
});

test('a prompt beside a huge image is read, and a record over the limit is counted', async () => {
  const { path } = new ClaudeTranscript('/home/dev/shop')
    .prompt([
      { type: 'image', source: { data: 'A'.repeat(20_000_000) } },
      { type: 'text', text: 'Why is this red?' },
    ])
    .append({ type: 'attachment', list: Array(20).fill('x'.repeat(1_000_000)) })
    .prompt('And now?');
  const session = await sessionIn(path);
  expect([said(session), session.skippedRecords]).toEqual([['Why is this red?', 'And now?'], 1]);
});

test('over the limit, early replies go and prompts stay', async () => {
  const writer = new ClaudeTranscript('/home/dev/shop');
  const rounds = MAX_PROSE_CHARACTERS / 100_000 + 2;
  for (let round = 0; round < rounds; round++) writer.prompt(`Round ${round}`).reply('word '.repeat(20_000));
  const session = await sessionIn(writer.path);
  expect(said(session)).toHaveLength(rounds);
  expect(session.omittedTurns).toBeGreaterThan(0);
  expect(session.turns.length + session.omittedTurns).toBe(2 * rounds);
});

test('reading can be cancelled, and secrets reach neither the session nor the cache', async () => {
  const shop = repository();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const writer = new CodexTranscript(shop.root).prompt(`Use ${token}`).reply(`I used ${token}`);
  writer.tool(
    'exec_command',
    { cmd: `TOKEN=${token} npm test` },
    `Process running with session ID 7\nOutput:\n${token}`,
  );
  const project = await openProject(shop.root);
  const [transcript] = await findTranscripts(project);
  await expect(readSession(project, transcript, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  expect(said(await readSession(project, transcript))).toEqual(['Use [masked]']);
  expect(readFileSync(progressPath(project, transcript), 'utf8')).not.toContain(token);
});
