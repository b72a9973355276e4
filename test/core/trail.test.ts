import { readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../scripts/support/files';
import { branchTrail, trailFolder } from '../../src/core/task/leave-point';
import { changesBetween } from '../../src/core/trail/changes';
import { mayQuote, readLastEdits, recordTyping } from '../../src/core/trail/edits';
import { KEPT_COMMANDS, KEPT_EDITS } from '../../src/core/trail/limits';
import { beginTestRun, forgetCommands, readLastCommands, recordCommand } from '../../src/core/trail/terminal';
import { readPage } from '../../src/extension/background/page';
import { recordWork } from '../../src/extension/background/work';
import { FIXTURES, repository } from '../support/repository';

const CART = [
  'function total() {',
  '  return 0;',
  '}',
  '',
  '// Rates',
  '',
  'function tax() {',
  '  return 0;',
  '}',
  '',
].join('\n');
const shopOf = (files = {}) => repository({ 'src/cart.ts': CART, ...files });
const stored = (shop, name) => readFileSync(join(trailFolder(shop), `${name}.json`), 'utf8');
const editsOf = async (shop) => readLastEdits((await shop.context()).project);

async function typed(shop, after, { minute = 0, path = 'src/cart.ts', before = CART, since = 'first' } = {}) {
  const context = { ...(await shop.context()), now: new Date(Date.now() + minute * 60_000) };
  recordTyping(context, 'main', { path, since, caret: 1, texts: { before, after } });
}

describe('an excerpt', () => {
  test.each([
    ['a.ts', 'export async function pay(\n  cart: Cart,\n): Promise<void> {\n  if (cart) {\n    HERE\n  }\n}', 'pay'],
    ['a.ts', 'const pay = async (cart) => {\n  items.forEach((item) => {\n    HERE\n  });\n};', 'pay'],
    ['a.ts', 'class Till {\n  private open(key: string): void {\n    HERE\n  }\n}', 'open'],
    ['a.ts', "test('rounds down', () => {\n  HERE\n});", 'rounds down'],
    ['a.ts', 'function done() {\n}\nHERE', undefined],
    ['a.py', 'class Till:\n    def open(self):\n        for x in y:\n            HERE', 'open'],
    ['a.go', 'func (t *Till) Open() error {\n\tHERE\n}', 'Open'],
    ['a.rs', 'impl Till {\n    pub(crate) fn open(&self) {\n        HERE\n    }\n}', 'open'],
    ['a.cs', 'class Till\n{\n    public void Open(int key)\n    {\n        HERE\n    }\n}', 'Open'],
    ['a.md', '# Shop\n\n## Prices\n\nHERE', 'Prices'],
  ])('names what encloses it in %s: %j', (path, text, name) => {
    expect(changesBetween(path, text, text.replace('HERE', 'there'))[0].excerpt.within).toBe(name);
  });

  test('of a long change leads up to the cursor, and counts the rest', () => {
    const added = Array.from({ length: 30 }, (_, index) => `line${index + 1}\n`).join('');
    const [{ excerpt }] = changesBetween('a.txt', 'end\n', `${added}end\n`, 20);
    expect(excerpt).toMatchObject({ line: 20, start: 15, more: 23 });
    expect(excerpt.lines).toContain('+line20');
  });

  test('takes no line end or byte-order mark for a change', () => {
    expect(changesBetween('a.ts', CART, `\uFEFF${CART.replaceAll('\n', '\r\n')}`)).toEqual([]);
  });

  test('masks a line in the middle of a key', () => {
    const [first, second] = ['MIIEowIBAAKCAQEA7x', 'Qk9zT2w0c1hZb1Zr'].map((text) => text.repeat(4));
    const key = (last) => `-----BEGIN RSA PRIVATE KEY-----\n${first}\n${first}\n${first}\n${last}`;
    expect(JSON.stringify(changesBetween('a.txt', key(''), key(second)))).not.toMatch(/MIIE|Qk9z/);
  });
});

describe('the last edits', () => {
  test('stand newest first, keep their times while typing goes on, and go when undone', async () => {
    const shop = shopOf();
    const first = CART.replace('return 0', 'return 1');
    await typed(shop, first, { minute: 1 });
    const [{ at }] = await editsOf(shop);
    await typed(shop, first.replace('return 0', 'return 2'), { minute: 2 });
    expect(await editsOf(shop)).toMatchObject([
      { within: 'tax', line: 8 },
      { within: 'total', line: 2, at, lines: [' function total() {', '-  return 0;', '+  return 1;', ' }'] },
    ]);
    await typed(shop, first, { minute: 3 });
    expect(await editsOf(shop)).toMatchObject([{ within: 'total', at }]);
  });

  test('are joined by what changed outside the editor, and follow their lines', async () => {
    const shop = shopOf();
    const mine = CART.replace(/0;\n}\n$/, '7;\n}\n');
    await typed(shop, mine, { minute: -5 });
    shop.write({ 'src/cart.ts': mine });
    expect(await editsOf(shop)).toHaveLength(1);
    shop.write({ 'src/cart.ts': `import 'agent';\n${mine}` });
    expect(await editsOf(shop)).toMatchObject([{ line: 1 }, { within: 'tax', line: 9 }]);
  });

  test("come from the uncommitted diff and the files' times where there is no trail, without secrets", async () => {
    const shop = shopOf({ '.env': 'COLOUR=red\n' });
    shop.write({ 'src/cart.ts': CART.replace('0', '1'), 'new.py': 'x = 1\n', '.env': 'COLOUR=blue\n' });
    for (const [index, path] of ['.env', 'src/cart.ts', 'new.py'].entries())
      utimesSync(shop.path(path), 1e9, 1e9 + index);
    expect(await editsOf(shop)).toMatchObject([
      { path: 'new.py', lines: ['+x = 1'] },
      { path: 'src/cart.ts', within: 'total' },
      { path: '.env', lines: [] },
    ]);
  });

  test('quote no ignored file and no file of secrets, also behind a link', async () => {
    const shop = shopOf({ '.gitignore': 'local/\n' }).write({ 'local/a.ts': '', '.env': '' });
    symlinkSync('.env', shop.path('settings.txt'));
    const { project } = await shop.context();
    const paths = ['src/cart.ts', 'local/a.ts', '.env', 'settings.txt'];
    expect(await Promise.all(paths.map((path) => mayQuote(project, path)))).toEqual([true, false, false, false]);
  });

  test('belong to their branch, and are capped', async () => {
    const shop = shopOf();
    for (let count = 0; count <= KEPT_EDITS; count++) await typed(shop, `${CART}x${count}\n`, { since: `${count}` });
    expect(JSON.parse(stored(shop, 'edits')).edits).toHaveLength(KEPT_EDITS);
    shop.git('switch', '--create', 'other');
    expect(await editsOf(shop)).toEqual([]);
  });

  test('and the commands open as version 1 stored them', async () => {
    const shop = shopOf();
    const folder = join(FIXTURES, 'trail-1');
    for (const name of readdirSync(folder))
      writeFiles(trailFolder(shop), { [name]: readFileSync(join(folder, name), 'utf8') });
    expect(await readPage(await shop.context())).toMatchObject({
      edits: [{ path: 'src/cart.ts', within: 'total', line: 2 }],
      commands: [{ command: 'npm test', exitCode: 1 }],
    });
  });
});

describe('the files to reopen', () => {
  const report = async (shop, paths, signs = {}) => {
    const context = await shop.context();
    await recordWork(context, { files: paths.map((path) => ({ path })), typings: [], ...signs });
    return branchTrail(context.project, { branch: 'main' }).places.map(({ path }) => path);
  };

  test('outlast a click or a save elsewhere, with the edited one in front, until the typing goes on', async () => {
    const shop = shopOf();
    await typed(shop, `${CART}x\n`);
    await report(shop, ['src/cart.ts', 'b', 'c'], { replacesFiles: true });
    expect(await report(shop, ['c'])).toEqual(['src/cart.ts', 'c', 'b']);
    expect(await report(shop, ['d'])).toEqual(['src/cart.ts', 'd', 'c', 'b']);
    expect(await report(shop, ['d', 'src/cart.ts'], { replacesFiles: true, isLeaving: true })).toEqual([
      'd',
      'src/cart.ts',
    ]);
  });
});

describe("the terminal's commands", () => {
  const ran = async (shop, command, exitCode = 0, { output = '', folder = '', mayBePrivate = false } = {}) => {
    const point = await beginTestRun(await shop.context(), command);
    await recordCommand(await shop.context(), {
      command,
      folder,
      exitCode,
      mayBePrivate,
      test: point && { point, output },
    });
  };

  test('are masked and capped, reach no agent, and can be erased', async () => {
    const shop = shopOf();
    for (let count = 0; count < KEPT_COMMANDS; count++) await ran(shop, `echo ${count}`);
    await ran(shop, 'deploy --password=hunter2hunter2', 2);
    const { project } = await shop.context();
    expect((await readLastCommands(project))[0]).toMatchObject({ command: 'deploy --password=[masked]', exitCode: 2 });
    expect(JSON.parse(stored(shop, 'commands')).commands).toHaveLength(KEPT_COMMANDS);
    expect(JSON.stringify(await shop.run('resume'))).not.toContain('deploy');
    forgetCommands(project);
    expect(stored(shop, 'commands')).not.toContain('deploy');
  });

  test.each([
    ['git commit -m "Fix the till"', 'git commit -m …'],
    ['npm run build', 'npm run build'],
    ['node src/cart.ts --port 80', 'node src/cart.ts --port …'],
    ['mysql -popensesame', 'mysql …'],
    ['DOOR=sesame npm test', '…'],
    ['npx vitest run -t rounds', 'npx vitest run -t rounds'],
  ])('keep no value where the shell hides a leading space: %s', async (command, kept) => {
    const shop = shopOf();
    await ran(shop, command, 1, { mayBePrivate: true });
    expect(await readLastCommands((await shop.context()).project)).toMatchObject([{ command: kept }]);
    expect(await shop.brief()).not.toContain('sesame');
  });

  test('lose the words of an item that is forgotten', async () => {
    const shop = shopOf();
    const text = 'The landlord keeps the spare key under the mat';
    const { id } = await shop.run('addInsight', { text });
    await ran(shop, `leftoff insight add "${text}"`);
    await shop.run('forget', { id });
    expect(stored(shop, 'commands')).toMatch(/leftoff insight add(?!.*landlord)/);
  });

  test('count as test runs, unless they were interrupted, and a failure is a finding until it passes', async () => {
    const shop = shopOf();
    await ran(shop, 'npm test', 130);
    expect(await shop.findings('failed-tests')).toEqual([]);
    await ran(shop, 'npm test', 1, { folder: 'src' });
    expect(await shop.findings('failed-tests')).toMatchObject([{ severity: 'warning' }]);
    expect(await shop.brief()).toMatch(/Tests failed.*`cd src && npm test`/);
    await ran(shop, 'npm test', 0, { folder: 'src' });
    expect(await shop.findings('failed-tests')).toEqual([]);
    expect(shop.git('status', '--short', '--ignored')).toBe('');
  });
});

test('the page leaves nothing out for size', async () => {
  const shop = shopOf();
  for (let count = 0; count < 30; count++)
    await shop.run('addStep', { text: `Step ${count} ${'of many '.repeat(30)}` });
  const { sections } = await readPage(await shop.context());
  expect(sections.find(({ id }) => id === 'steps').entries).toHaveLength(30);
  expect(await shop.brief()).toContain('Left out for size');
});
