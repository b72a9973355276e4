import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { periodIn } from '../../../src/core/search/analysis/periods';
import { wordsIn } from '../../../src/core/search/analysis/words';
import { readFilters } from '../../../src/core/search/filters';
import { snippetOf } from '../../../src/core/search/snippet';
import { repository } from '../../support/repository';
import { ClaudeTranscript } from '../transcripts/support';
import { fragments, hits, titles } from './support';

describe('a query', () => {
  const shop = repository(
    fragments({
      A: 'We chose Postgres, and the migrations are running.',
      B: 'getUserName() in src/auth/login.ts:12 throws a TypeError: bad handle',
      C: 'The user forgot a name. The login page is slow, and so is src/cart.ts.',
      D: '超商取貨的運費要另外計算，退款時不退運費。',
      E: '付款用Stripe的webhook通知，不用輪詢。',
      F: 'Authentication needs --force on C:\\work\\café, as does std::vector in C++.',
      G: 'Why not? See https://example.com/docs?page=2 and MAX_RETRY_COUNT, __proto__ or constructor.',
    }),
  );

  test.each([
    ['migration runs', 'A'],
    ['which database did we choose?', 'A'],
    ['getUserName', 'B'],
    ['getusername', 'B'],
    ['api.getUserName()', 'B'],
    ['get_user_name', 'B'],
    ['src/auth/login.ts', 'B'],
    ['src\\auth\\login.ts', 'B'],
    ['TypeError: bad', 'B'],
    ['運費', 'D'],
    ['运费', 'D'],
    ['退款 超商', 'D'],
    ['貨', 'D'],
    ['退款的時候為什麼不退運費？', 'D'],
    ['webhook輪詢', 'E'],
    ['ＳＴＲＩＰＥ', 'E'],
    ['authenticat', 'F'],
    ['auhtentic', 'F'],
    ['migartions', 'A'],
    ['--force', 'F'],
    ['cafe', 'F'],
    ['std::vector', 'F'],
    ['c++', 'F'],
    ['why not', 'G'],
    ['https://example.com/docs', 'G'],
    ['retry', 'G'],
    ['__proto__', 'G'],
    ['constructor', 'G'],
  ])('%s puts %s first', async (query, title) => {
    expect((await titles(shop, query))[0]).toBe(title);
  });

  test('for a name finds that name, and not texts that share a piece of it', async () => {
    expect(await titles(shop, 'getUserName')).toEqual(['B']);
    expect(await titles(shop, 'MAX_RETRY_COUNT')).toEqual(['G']);
    expect(await titles(shop, '退款')).toEqual(['D']);
    expect((await titles(shop, 'login.ts'))[0]).toBe('B');
    expect(await titles(shop, 'zeppelin')).toEqual([]);
  });

  test('may be any text', async () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[a-c*^~:+\\ 運-]{1,12}$/));
    await fc.assert(
      fc.asyncProperty(text, async (query) => {
        fc.pre(query.trim() !== '');
        for (const { score } of await hits(shop, query)) expect(score).toBeGreaterThan(0);
      }),
      { seed: 5, numRuns: 150 },
    );
    expect(await titles(shop, 'Postgres '.repeat(10_000))).toEqual(['A']);
  });

  test('has its words marked in the snippet, on the line that has them', async () => {
    const [{ snippet, highlights, line, path }] = await hits(shop, 'run migration');
    expect(highlights.map((range) => snippet.slice(...range))).toEqual(['migrations', 'running']);
    expect(shop.read(path).split('\n')[line - 1]).toContain('migrations');
    for (const query of ['超商取貨', '超商取货'])
      expect(shop.cli(['search', query]).stdout).toContain('«超商取貨»的運費');
  });

  test.each([[{ kind: 'email' }], [{ since: 'whenever' }], [{ until: '2026-13-40' }], [{ limit: '0' }]])(
    'with %j is refused, naming the value',
    async (filters) => {
      const message = expect.stringContaining(Object.values(filters)[0]);
      await expect(hits(shop, 'user', filters)).rejects.toMatchObject({ kind: 'bad-input', message });
    },
  );
});

describe('in a conversation', () => {
  test('an answer is found by the words of its question, but a lone name only where it stands', async () => {
    const shop = repository();
    new ClaudeTranscript(shop.root).prompt('Which queue should the invoice mailer use?').reply('SQS, for its retries.');
    const found = await hits(shop, 'which queue does the invoice mailer use');
    expect(found.map(({ line }) => line)).toEqual([1, 2]);
    expect(found[0].after).toEqual({ role: 'reply', line: 2, text: 'SQS, for its retries.' });
    expect(found[1].before).toMatchObject({ role: 'prompt', line: 1 });
    expect((await hits(shop, 'mailer')).map(({ line }) => line)).toEqual([1]);
  });

  test('neighbours reach across a long session, and never into another', async () => {
    const shop = repository();
    const long = new ClaudeTranscript(shop.root);
    for (let turn = 1; turn <= 100; turn++) long[turn % 2 ? 'prompt' : 'reply'](`Parcel p${turn}x`);
    new ClaudeTranscript(shop.root).prompt('Another matter');
    const found = (await hits(shop, 'parcel', { limit: '100' })).map(({ line, before, after }) => [
      before?.line,
      line,
      after?.line,
    ]);
    expect(found.sort((a, b) => a[1] - b[1])).toEqual(
      Array.from({ length: 100 }, (_, at) => [at || undefined, at + 1, at < 99 ? at + 2 : undefined]),
    );
  });

  test('a day named in the query lifts what was said then', async () => {
    const shop = repository();
    for (const month of [2, 4, 6]) {
      new ClaudeTranscript(shop.root, { id: `s${month}`, at: new Date(2026, month, 9, 12) }).prompt('Deploy the shop');
    }
    expect((await hits(shop, 'deploy on 9 May 2026'))[0].session).toBe('s4');
    expect((await hits(shop, 'deploy'))[0].session).toBe('s6');
  });

  test('words that stand together beat the same words far apart', async () => {
    const shop = repository();
    const filler = '這一段說的是別的事情'.repeat(15);
    new ClaudeTranscript(shop.root).prompt(`倉庫盤點在週末。${filler}`).reply(`倉庫${filler}盤點在週末。`);
    expect((await hits(shop, '倉庫什麼時候盤點？')).map(({ line }) => line)).toEqual([1, 2]);
  });
});

test.each([
  ['on 3rd March, 2026', [2026, 2, 3], [2026, 2, 4]],
  ['March 3', [2026, 2, 3], [2026, 2, 4]],
  ['in December', [2025, 11, 1], [2026, 0, 1]],
  ['2026/3', [2026, 2, 1], [2026, 3, 1]],
  ['2026年3月3日', [2026, 2, 3], [2026, 2, 4]],
  ['昨天', [2026, 5, 9], [2026, 5, 10]],
  ['7 days ago', [2026, 5, 3], [2026, 5, 4]],
])('%s names a period', (text, from, to) => {
  expect(periodIn(text, new Date(2026, 5, 10, 15))).toEqual({ from: +new Date(...from), to: +new Date(...to) });
});

test('"may" and a port number name no period', () => {
  expect(periodIn('it may listen on 2049', new Date())).toBeUndefined();
});

test('a snippet is well-formed, short, and marks only what matches', () => {
  const piece = fc.constantFrom('tea', 'pot', ' ', '\n', '茶', '壺', '😀', '𠮷', '.', 'x'.repeat(70));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 300, size: 'max' }), (pieces) => {
      const weights = new Map(['tea', '茶壺', '𠮷'].map((term) => [term, 1]));
      const { snippet, highlights } = snippetOf(pieces.join(''), weights);
      expect(snippet.isWellFormed()).toBe(true);
      expect(snippet.length).toBeLessThan(500);
      for (const range of highlights) expect(snippet.slice(...range)).toMatch(/^(?:[a-z.]+|茶壺|𠮷)+…?$/);
      const hasMatch = wordsIn(pieces.join('')).some(({ terms }) => terms.some((term) => weights.has(term)));
      expect(highlights.length > 0).toBe(hasMatch);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test.each([
  ['7d', [2026, 5, 3], [2026, 5, 4]],
  ['monday', [2026, 5, 8], [2026, 5, 9]],
  ['2026-03', [2026, 2, 1], [2026, 3, 1]],
  ['march', [2026, 2, 1], [2026, 3, 1]],
  ['3月5日', [2026, 2, 5], [2026, 2, 6]],
  ['2030', [2030, 0, 1], [2031, 0, 1]],
])('the filter %s is a whole day, month or year', (typed, from, to) => {
  const filters = readFilters({ since: typed, until: typed }, new Date(2026, 5, 10, 15));
  expect(filters).toMatchObject({ since: +new Date(...from), until: +new Date(...to) });
});
