import { readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { plainAddress } from '../../../src/core/facts/store/identity';
import { settle } from '../../../src/core/facts/store/settle';
import { readFacts } from '../../../src/core/facts/store/store';
import { FIXTURES, Folder, repository, STATE } from '../../support/repository';
import { decide, Home, SECRET, texts } from './support';

let home: Home;
beforeEach(() => {
  home = new Home().enter();
});

const projectCount = () => new Set(readFacts().map(({ projectKey }) => projectKey)).size;

function named(name) {
  const folder = new Folder(new Folder().write({ [`${name}/a.txt`]: '' }).path(name));
  folder.git('init');
  return folder;
}

describe('a save', () => {
  test('stores decisions, insights and risks once, under their ids, and nothing else', async () => {
    const shop = repository();
    const id = await decide(shop, 'Store cents', { insteadOf: 'Floats' });
    await shop.run('addRisk', { text: 'Two tabs' });
    await shop.run('addInsight', { text: 'Dates are local' });
    await shop.run('addStep', { text: 'Write the form' });
    await shop.run('note', { text: 'Out to lunch' });
    const before = readFacts();
    await shop.run('save');
    expect(readFacts()).toEqual(before);
    expect(texts()).toEqual(['Dates are local', 'Store cents', 'Two tabs']);
    expect(before.at(-1)).toMatchObject({ id, why: 'It is simpler', insteadOf: 'Floats', root: shop.root });
    expect(home.text).not.toMatch(/lunch|the form/);
  });

  test('follows edits, marks what no longer holds, and keeps the facts of a finished task', async () => {
    const shop = repository();
    const old = await decide(shop, 'Use floats');
    const id = await decide(shop, 'Use cents', { supersedes: old });
    await shop.run('edit', { id, text: 'Use integer cents' });
    await shop.run('resolve', await shop.run('addRisk', { text: 'Two tabs' }));
    await shop.run('finish');
    expect(Object.fromEntries(readFacts().map(({ text, state }) => [text, state]))).toEqual({
      'Use floats': 'superseded',
      'Use integer cents': undefined,
      'Two tabs': 'resolved',
    });
  });

  test('takes hand-written items, masked, and follows their rewording', async () => {
    const shop = repository();
    await shop.run('start', { goal: 'Coupons' });
    shop.editState((text) => text.replace('<!-- leftoff', `## Risks\n- CI has ${SECRET}\n- Slow tills\n\n$&`));
    await shop.run('save');
    shop.editState((text) => text.replace('Slow tills', 'Slow scanners'));
    await shop.run('save');
    expect(texts()).toEqual(['CI has [masked]', 'Slow scanners']);
    expect(home.text).not.toMatch(/ghp_|tills/);
  });

  test('stores no placeholder of a template', async () => {
    await repository().copyFixture('task-state/unfilled-template').run('save');
    expect(texts()).toEqual([]);
  });

  test('succeeds when the home folder cannot be written, and a later write catches up', async () => {
    const shop = repository();
    const doomed = await decide(shop, 'Use floats');
    process.env.LEFTOFF_HOME = shop.path('src/cart.ts');
    await shop.run('forget', { id: doomed });
    await decide(shop, 'Use cents');
    await shop.run('finish');
    home.enter();
    expect(texts()).toEqual(['Use floats']);
    await shop.run('start', { goal: 'Something else' });
    expect(texts()).toEqual(['Use cents']);
    expect(shop.has('.leftoff/facts-waiting')).toBe(false);
  });

  test('takes back the facts of a project that opts out', async () => {
    const shop = repository();
    await decide(shop, 'Store cents');
    await shop.write({ '.leftoff.json': '{ "shareFacts": false }' }).run('save');
    expect(home.text).not.toContain('Store cents');
  });

  test('is not harmed by a damaged file of the store, and mends its own', async () => {
    const [shop, blog] = [repository(), repository()];
    await decide(shop, 'Store cents');
    const [shelf] = readdirSync(home.path('data/facts'));
    await decide(blog, 'Use slugs');
    home.write({ [`data/facts/${shelf}`]: 'null\n{"id":1}\n{"proj', 'data/facts/other.jsonl': '{"root":1}' });
    expect(texts()).toEqual(['Use slugs']);
    await shop.run('save');
    expect(texts()).toEqual(['Store cents', 'Use slugs']);
  });
});

describe('forget', () => {
  test('erases an item, or all of a task', async () => {
    const shop = repository();
    const task = await shop.run('start', { goal: 'Coupons' });
    await decide(shop, 'Store cents');
    await shop.run('forget', { id: await decide(shop, 'Use floats') });
    expect(texts()).toEqual(['Store cents']);
    await shop.run('forget', { id: task.id, yes: true });
    expect(home.text).not.toMatch(/cents|floats|Coupons/);
  });

  test('reaches the fact of another project, which stays forgotten when its task is saved', async () => {
    const [shop, blog] = [repository(), repository()];
    const id = await decide(shop, 'Store cents');
    expect(blog.cli(['forget', id]).stdout).toContain('still has its own copy');
    await shop.run('edit', { id, text: 'Store whole cents' });
    expect(texts()).toEqual([]);
    expect(blog.has('.leftoff')).toBe(false);
    expect(blog.cli(['facts', 'forget', id]).status).toBe(2);
  });

  test('erases the words of a fact whose project is gone', async () => {
    const shop = repository();
    const id = await decide(shop, 'Store cents');
    rmSync(shop.root, { recursive: true });
    await new Folder().run('forget', { id });
    expect(home.text).not.toContain('cents');
  });

  test('leaves the same words in another project', async () => {
    const [shop, blog] = [repository(), repository()];
    for (const project of [shop, blog]) await project.copyFixture('task-state/en').run('save');
    const [{ id }] = (await shop.task()).risks;
    expect(new Folder().cli(['facts', 'forget', id]).stderr).toContain('Several projects');
    await shop.run('forget', { id });
    expect(readFacts().filter((fact) => fact.id === id)).toMatchObject([{ root: blog.root }]);
  });
});

describe('a project', () => {
  test('is one with its work trees, and after a move', async () => {
    const shop = repository();
    await decide(shop, 'Store cents');
    const side = new Folder();
    shop.git('worktree', 'add', '-b', 'side', side.root);
    await decide(side, 'Cache prices');
    const moved = new Folder(`${shop.root} moved`);
    renameSync(shop.root, moved.root);
    await decide(moved, 'Round last');
    expect([texts().length, projectCount()]).toEqual([3, 1]);
  });

  test('is not another of the same name', async () => {
    await decide(named('app'), 'Store cents');
    await decide(named('app'), 'Use slugs');
    expect(projectCount()).toBe(2);
  });

  test('is one with its clone, also if it got its remote late', async () => {
    const shop = repository();
    await decide(shop, 'Store cents');
    await decide(shop.publish().clone(), 'Cache prices');
    await shop.run('save');
    expect(projectCount()).toBe(1);
  });

  test.each([
    'https://user:word@Example.com/Tea/shop.git',
    'git@example.com:tea/shop.git',
    'ssh://git@example.com:2222/tea/shop/',
  ])('is known by its address, spelled %s', (address) => {
    expect(plainAddress(address, '/')).toBe('example.com/tea/shop');
  });
});

describe('importing', () => {
  const sample = join(FIXTURES, 'facts/dev-task-facts.jsonl');
  const importing = (file = sample) => new Folder().run('importFacts', { file });

  test('drops repeats and placeholders, and adds nothing the second time', async () => {
    expect(await importing()).toEqual({ imported: 3, repeats: 1, placeholders: 1, unreadableLines: [] });
    expect(texts()).toContain('門市代號: 開頭可能是零，一律當字串。');
    await new Folder().run('forget', readFacts()[0]);
    expect(await importing()).toMatchObject({ imported: 0 });
    expect(texts()).toHaveLength(2);
  });

  test('gives way to the task that the facts came from', async () => {
    await importing();
    const shop = named('teapot-shop').copyFixture('task-state/en');
    await shop.run('save');
    expect(texts()).toEqual([...new Set(texts())]);
    await shop.run('forget', (await shop.task()).risks[0]);
    expect(texts().join()).not.toContain('Double redemption');
  });

  test('reads a file as editors save it, masks it, and names the lines that it cannot read', async () => {
    const odd = JSON.stringify({ project: null, fact: { type: 'Risk', title: 'Leak', detail: SECRET } });
    const file = home.path('facts.jsonl');
    writeFileSync(file, `\ufeff${readFileSync(sample, 'utf8').trim()}\n\n{"cut\n${odd}`.replaceAll('\n', '\r\n'));
    expect(await importing(file)).toMatchObject({ imported: 4, unreadableLines: [7] });
    expect(texts()).toContain('Leak: [masked]');
  });

  test('refuses a file that is missing or of another kind', async () => {
    await expect(importing(home.path('none'))).rejects.toThrow('There is no file');
    await expect(importing(home.write({ 'a.md': '# Notes' }).path('a.md'))).rejects.toThrow('holds no fact');
  });
});

test('search finds the facts of other projects only when asked, each once, and follows their changes', async () => {
  const [shop, blog] = [repository(), repository()];
  const found = async (query, more = {}) => (await blog.run('search', { query, allProjects: true, ...more })).hits;
  const id = await decide(shop, 'Round prices last');
  await decide(blog, 'Round word counts');
  await blog.run('importFacts', { file: join(FIXTURES, 'facts/dev-task-facts.jsonl') });
  expect(await found('rounding', { allProjects: false })).toMatchObject([{ kind: 'task' }]);
  const [{ line }] = (await shop.task()).decisions;
  expect(await found('rounding')).toMatchObject([{ kind: 'task' }, { kind: 'fact', id, path: shop.path(STATE), line }]);
  expect(await found('門市')).toMatchObject([{ title: expect.stringContaining('茶壺小舖'), line: 3 }]);
  await decide(shop, 'Never mind', { supersedes: id });
  expect(await found('prices')).toMatchObject([{ id, superseded: true }]);
  await shop.run('forget', { id });
  expect(await found('prices')).toEqual([]);
});

test('recent tasks are the open ones of all projects, the last saved first', async () => {
  const projects = ['Coupons', 'Slugs', 'Finished', 'Deleted'].map((goal) => ({ goal, folder: repository() }));
  for (const { goal, folder } of projects) await folder.run('start', { goal });
  await projects[2].folder.run('finish');
  rmSync(projects[3].folder.root, { recursive: true });
  await projects[0].folder.run('pause');
  utimesSync(projects[1].folder.path(STATE), 1000, 1000);
  expect(JSON.parse(new Folder().cli(['task', 'recent', '--json']).stdout).tasks).toMatchObject([
    { goal: 'Coupons', status: 'paused', branch: 'main', root: projects[0].folder.root },
    { goal: 'Slugs' },
  ]);
});

test('what holds does not depend on the order in which versions arrive', () => {
  const parts = fc.record({
    clone: fc.constantFrom('a', 'b'),
    task: fc.constantFrom('one', 'two'),
    id: fc.constantFrom('x', 'y'),
    gone: fc.constantFrom(undefined, undefined, 'removed', 'forgotten'),
  });
  const property = fc.property(fc.array(parts), (all) => {
    const versions = all.map(({ clone, gone, ...mark }, index) => {
      const changed = new Date(index).toISOString();
      const rest = gone ? { gone } : { kind: 'risk', text: String(index), at: changed };
      return { ...mark, ...rest, changed, project: { id: clone, name: 'shop', origin: 'same' } };
    });
    const holding = (some) => new Set(settle(some).facts);
    expect(holding(versions.toReversed())).toEqual(holding(versions));
  });
  fc.assert(property, { seed: 1 });
});
