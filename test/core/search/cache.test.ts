import { execFile } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, inject, test } from 'vitest';
import { CACHES, worktreeFolder } from '../../../src/core/base/project/folders';
import { catalog } from '../../../src/core/catalog';
import { invoke } from '../../../src/core/invoke';
import { round } from '../../support/journal';
import { repository } from '../../support/repository';
import { filesIn, fragments, hits, indexFiles, titles } from './support';

const LOG = '.devlog/devlog.md';
const viaCli = (shop, query) => JSON.parse(shop.cli(['search', query, '--json']).stdout).hits;
const rounds = (amount) =>
  Array.from({ length: amount }, (_, at) => round(at + 1, `Packed crate${at}x ${'with straw '.repeat(20)}`)).join('');

test('it follows hand edits, deletes and a pull, also in a process that keeps running', async () => {
  const shop = repository(fragments({ Cups: 'They are green.', Pots: 'They are round.' }));
  const colleague = shop.publish().clone();
  // From the second search on, folders are watched.
  for (let run = 0; run < 3; run++) expect(await titles(shop, 'green')).toEqual(['Cups']);

  shop.write(fragments({ Cups: 'They are brown.' }));
  expect(viaCli(shop, 'green')).toEqual([]);
  await expect.poll(() => titles(shop, 'brown')).toEqual(['Cups']);
  rmSync(shop.path('docs/work-memory/shop/f1.md'));
  await expect.poll(() => titles(shop, 'round')).toEqual([]);

  colleague.commit('Add lids', fragments({ Lids: 'They rattle.' }, 'lids'));
  colleague.git('push');
  shop.git('pull', '--ff-only');
  expect(await titles(shop, 'rattle')).toEqual(['Lids']);
});

test('in a large store, where git tells what differs, it follows each kind of change', () => {
  const shop = repository();
  for (const topic of ['cups', 'lids', 'pots']) {
    shop.write(
      fragments(Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`${topic} ${at}`, 'It is green.'])), topic),
    );
  }
  const paths = (query) => viaCli(shop, query).map(({ path }) => path.replace('docs/work-memory/', ''));
  expect(paths('brown')).toEqual([]);
  const gitIndex = filesIn(worktreeFolder(shop, 'cache')).find((path) => /memory-index.*index$/.test(path));
  expect(gitIndex).toBeDefined();
  const repaint = (path, from, to) => shop.write({ [path]: shop.read(path).replace(from, to) });

  repaint('docs/work-memory/cups/f7.md', 'green', 'brown');
  expect(paths('brown')).toEqual(['cups/f7.md']);
  repaint('docs/work-memory/cups/f8.md', 'green', 'brown');
  repaint('docs/work-memory/cups/f7.md', 'brown', 'black');
  expect([paths('brown'), paths('black')]).toEqual([['cups/f8.md'], ['cups/f7.md']]);
  repaint('docs/work-memory/cups/f8.md', 'brown', 'green');
  shop.write({ 'docs/work-memory/lids/new.md': 'It is brown.' });
  expect(paths('brown')).toEqual(['lids/new.md']);
  rmSync(shop.path('docs/work-memory/lids'), { recursive: true });
  rmSync(gitIndex);
  repaint('docs/work-memory/pots/f9.md', 'green', 'brown');
  expect(paths('brown')).toEqual(['pots/f9.md']);
});

test('after any edits of a long log it answers as a new index does', async () => {
  const shop = repository().write({ [LOG]: rounds(900) });
  const edits = fc.constantFrom(
    (text) => text + round(1000, 'A late kettle.'),
    (text) => `${text}One more kettle\n`,
    (text) => `${text}#`,
    (text) => `${text}# Round 7 — half a kettle`,
    (text) => text.replace('crate450x', 'kettle\n\n'),
    (text) => `A kettle on top\n${text}`,
    (text) => text.slice(0, -40),
  );
  const places = async () =>
    (await hits(shop, 'kettle crate899x', { limit: '99' })).map(({ line, title }) => `${line} ${title}`).sort();
  await fc.assert(
    fc.asyncProperty(fc.array(edits, { minLength: 3, maxLength: 4 }), async (changes) => {
      for (const change of changes) {
        shop.write({ [LOG]: change(shop.readLog()) });
        await places();
      }
      const grown = await places();
      rmSync(CACHES.search.folder(shop), { recursive: true });
      expect(grown).toEqual(await places());
    }),
    { seed: 3, numRuns: 5 },
  );
});

test('many small writes leave few files', async () => {
  const shop = repository().write({ [LOG]: '' });
  for (let number = 1; number <= 40; number++) {
    appendFileSync(shop.path(LOG), round(number, 'Packed a crate.'));
    expect(await hits(shop, 'crate', { limit: '50' })).toHaveLength(number);
  }
  expect(indexFiles(shop).length).toBeLessThan(8);
});

test('a running process that loses the race for the manifest leaves no text behind', async () => {
  const shop = repository(fragments({ Cups: 'They are green.' }));
  await titles(shop, 'green');
  shop.write(fragments({ Cups: 'They are quite brown.' }));
  expect(await titles(shop, 'brown')).toEqual(['Cups']);
  // This blocks the process, so its manifest is still to be saved.
  shop.write(fragments({ Cups: 'They are red.' }));
  expect(viaCli(shop, 'red')).toHaveLength(1);
  expect(await titles(shop, 'red')).toEqual(['Cups']);
  expect(indexFiles(shop).filter((path) => readFileSync(path, 'latin1').includes('brown'))).toEqual([]);
});

test('it repairs any file that is gone, cut short or altered', () => {
  const shop = repository(fragments({ Cups: 'A green cup.' })).write({ [LOG]: round(1, 'Packed a green crate.') });
  const sound = viaCli(shop, 'green');
  expect(sound).toHaveLength(2);
  const harms = [
    (path) => rmSync(path),
    (path) => writeFileSync(path, readFileSync(path).subarray(0, 50)),
    (path) =>
      writeFileSync(
        path,
        readFileSync(path, 'latin1').replaceAll('green', 'greed').replace('first', 'worst'),
        'latin1',
      ),
  ];
  for (const harm of harms) {
    for (const wanted of [/manifest$/, /segment$/]) {
      for (const path of indexFiles(shop).filter((each) => wanted.test(each))) harm(path);
      expect(viaCli(shop, 'green')).toEqual(sound);
    }
  }
});

test('it answers where the cache cannot be written', () => {
  const shop = repository(fragments({ Cups: 'A green cup.' }));
  mkdirSync(dirname(CACHES.search.folder(shop)), { recursive: true });
  writeFileSync(CACHES.search.folder(shop), 'a file in the way');
  expect(viaCli(shop, 'green')).toMatchObject([{ title: 'Cups' }]);
});

test('processes that write and search at once each find their own', async () => {
  const shop = repository().write({ [LOG]: rounds(200) });
  const worker = async (name) => {
    for (let number = 0; number < 3; number++) {
      shop.write({ [`docs/work-memory/shop/${name}${number}.md`]: `By ${name}` });
      const { stdout } = await promisify(execFile)(process.execPath, [inject('cli'), 'search', name, '--json'], {
        cwd: shop.root,
      });
      expect(JSON.parse(stdout).hits).toHaveLength(number + 1);
    }
  };
  await Promise.all(['potter', 'packer', 'courier', 'clerk', 'owner', 'buyer'].map(worker));
  expect(viaCli(shop, 'crate199x')).toHaveLength(1);
});

test('a long build reports its progress, and goes on from where it was cancelled', async () => {
  const shop = repository().write({ [LOG]: rounds(3000) });
  const build = async (isCancelled) => {
    const controller = new AbortController();
    const shares = [];
    const progress = ({ done, total }) => {
      shares.push(done / total);
      if (isCancelled) controller.abort();
    };
    const caller = { folder: shop.root, surface: 'editor', signal: controller.signal, progress };
    const outcome = await invoke(catalog.search, { query: 'crate2999x' }, caller).catch((error) => error);
    return { outcome, shares };
  };
  const first = await build(true);
  expect(first.outcome.name).toBe('AbortError');
  const second = await build(false);
  expect(second.outcome.data.hits).toHaveLength(1);
  expect(second.shares[0]).toBeGreaterThan(first.shares[0]);
});

test('an index in an earlier format goes, as nothing would take forgotten text out of it', async () => {
  const shop = repository(fragments({ Cups: 'They are green.' }));
  const earlier = `${CACHES.search.folder(shop)}/index-5/old.segment`;
  mkdirSync(dirname(earlier), { recursive: true });
  writeFileSync(earlier, 'They are brown.');
  expect(await titles(shop, 'green')).toEqual(['Cups']);
  expect(existsSync(earlier)).toBe(false);
});
