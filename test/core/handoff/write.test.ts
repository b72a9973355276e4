import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { homedir } from 'node:os';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runGit } from '../../../src/core/base/git/commit';
import { Redactor } from '../../../src/core/task/redact';
import { Folder, repository } from '../../support/repository';
import { authorAtWork, GOAL, handoffText, pushHandoff, section } from './support';

const TOKEN = `ghp_${'aB3dE5gH7j'.repeat(4).slice(0, 36)}`;

describe('handoff', () => {
  it('tells its author that it has no goal, until it has one', async () => {
    const author = repository();
    await author.run('addStep', { text: 'Reject expired codes' });
    expect(author.cli(['handoff']).stdout).toContain('- The goal.');
    await author.run('setGoal', { text: GOAL });
    expect(author.cli(['handoff']).stdout).not.toContain('- The goal.');
    expect(author.read((await author.run('handoff')).path)).toContain(`**Original task:** ${GOAL}`);
  });

  it('writes the eight sections from what was recorded and committed', async () => {
    const { author, decision } = await authorAtWork();
    await author.run('decide', { text: 'Store mills', why: 'Tax needs them', supersedes: decision });
    await author.run('decide', { text: 'Skip the cache', why: 'It is stale', deviatesFrom: 'Plan, part 2' });
    await author.run('addRisk', { text: 'No test card', blocker: true });
    await author.run('addConstraint', { text: 'Keep the API' });
    await author.run('addCommand', { text: 'npm test' });
    author.editState((text) => text.replace('## 💻', '## Claims\n\n- Totals match\n  - Run: npm run totals\n\n## 💻'));
    const { path } = await author.run('handoff');
    const text = author.read(path);

    expect(path).toMatch(/^docs\/retros\/\d{4}-\d\d-\d\d-accept-a-coupon-at-checkout-handoff\.md$/);
    expect(text.match(/^## /gm)).toHaveLength(8);
    expect(section(text, 'TL;DR')).toContain(`**Original task:** ${GOAL}`);
    expect(section(text, 'Commits')).toMatch(/\| feat\(db\) \| Add the table \|/);
    expect(section(text, 'Commits')).not.toContain('Add the cart');
    expect(section(text, 'Diffstat main')).toContain('db/優惠 券.sql | +1 -0\n 1 file changed, 1 insertion(+)');
    expect(section(text, "What's Done")).toContain('[x] Add the coupon table');
    expect(section(text, 'NOT Done')).toContain('[ ] Reject expired codes');
    expect(section(text, 'Key Decisions')).toContain('**Why**: Tax needs them');
    expect(text).not.toContain('Store cents');
    expect(section(text, 'Deviations')).toMatch(/Skip the cache[\s\S]*Plan, part 2/);
    expect(section(text, 'Critical Context')).toMatch(/Keep the API[\s\S]*No test card[\s\S]*npm run totals/);
    expect(section(text, 'First 3 Commands')).toContain('git switch feat/coupons\nnpm test\n');
    expect(author.read()).toContain('(trigger: handoff)');
  });

  it('counts commits from the start of a task on the base branch', async () => {
    const folder = repository();
    await folder.run('start', { goal: GOAL });
    folder.commit('Add coupons', { 'a.ts': '1\n' });
    const text = await handoffText(folder);
    expect(section(text, 'Commits')).toContain('Add coupons');
    expect(text).not.toContain('Add the cart');
    expect(section(text, 'Key Decisions')).toContain('Nothing was recorded.');
  });

  it('names what the receiver will lack, and whose it is', async () => {
    const author = repository();
    author.publish();
    author.write({ 'src/cart.ts': 'stashed\n' }).git('stash');
    author.write({ 'notes.md': 'mine\n' });
    await author.run('start', { goal: GOAL });
    const commit = author.commit('Not pushed').slice(0, 7);
    const { stdout } = author.write({ 'src/coupon.ts': '1\n' }).cli(['handoff']);
    const text = await handoffText(author);
    for (const said of [stdout, section(text, 'will lack')]) {
      for (const fact of ['this task: src/coupon.ts\n', 'other work: notes.md', '1 stash'])
        expect(said).toContain(fact);
    }
    // A push would make these false, so only the author hears them.
    for (const passing of [`1 commit not pushed yet: ${commit}`, 'This handoff, until']) {
      expect(stdout).toContain(passing);
      expect(text).not.toContain(passing);
    }
    expect(section(text, "This task's files")).not.toContain('notes.md');
    expect(section(text, 'Not part of')).toContain('notes.md');
  });

  it('holds no secret, session, home path or value of a variable', async () => {
    const folder = repository();
    const env = { ...process.env, CODEX_THREAD_ID: 'thread-81f2' };
    folder.cli(['start', GOAL], { env });
    await folder.run('addEnvironment', { text: 'Needs SHOP_TZ=Asia/Taipei and DB_HOST="db one"' });
    await folder.run('addEnvironment', { text: 'REGION: eu-west-9' });
    await folder.run('addCommand', { text: 'SHOP_TZ=Asia/Taipei npm test' });
    await folder.run('addInsight', { text: `See ${homedir()}/log, /Users/someone/log and thread-81f2; LIMIT=3 holds` });
    folder.editState((text) => text.replace('LIMIT=3', `${TOKEN} LIMIT=3`));
    const text = await handoffText(folder);
    for (const hidden of [TOKEN, 'thread-81f2', homedir(), 'someone', 'Taipei', 'db one', 'eu-west-9'])
      expect(text).not.toContain(hidden);
    for (const kept of ['Needs SHOP_TZ and DB_HOST', 'SHOP_TZ="$SHOP_TZ" npm test', 'REGION', 'LIMIT=3'])
      expect(text).toContain(kept);
  });

  it('works without git, without a commit and at a detached HEAD', async () => {
    const [plain, empty, detached] = [new Folder(), new Folder(), repository()];
    empty.git('init');
    empty.write({ 'a.ts': '1\n' });
    detached.git('switch', '--detach');
    expect(await handoffText(plain, { withPatch: true, yes: true })).toContain('No git repository');
    expect(await handoffText(empty, { withPatch: true, yes: true })).toMatch(/no commit yet[\s\S]*\+\+\+ b\/a\.ts/);
    expect(await handoffText(detached)).toMatch(/git switch --detach[\s\S]*No goal was recorded/);
  });

  it("refuses when it is switched off, and for another branch's task", async () => {
    const { author } = await authorAtWork();
    const { id } = await author.task();
    author.git('switch', 'main');
    await expect(author.run('handoff', { task: id })).rejects.toThrow('git switch feat/coupons');
    const { status, stderr } = author.write({ '.leftoff.json': '{"handoffFolder": false}' }).cli(['handoff']);
    expect([status, stderr]).toEqual([3, expect.stringContaining('handoffFolder is false')]);
    expect(author.has('docs/retros')).toBe(false);
  });
});

it("keeps a pause's reason to its author", async () => {
  const { author } = await authorAtWork();
  await author.run('pause', { reason: 'job interview' });
  expect(await handoffText(author)).not.toContain('interview');
});

describe('handoff --with-patch', () => {
  const CAPTIONS = 'export const captions = { showPassword: "Show", MAX_TOKEN: 100000 };\n';

  it('gives the receiver the same bytes, and leaves the index alone', async () => {
    const { author, origin } = await authorAtWork();
    author.commit('More', { 'old.ts': 'moved\n', 'gone.ts': 'gone\n', 'same.ts': 'same\n' });
    const files = {
      'src/cart.ts': 'export const total = 1;',
      'docs/新 guide.md': '## Title\n\n```js\n<!-- x -->\n```\n',
      'windows.txt': 'one\r\ntwo\r\n',
      'empty.txt': '',
    };
    author.write(files).git('mv', 'old.ts', 'new.ts');
    author.git('rm', 'gone.ts');
    utimesSync(author.path('same.ts'), 1, 1);
    const index = readFileSync(author.path('.git/index'));
    const { path } = await author.run('handoff', { withPatch: true, yes: true });
    expect(readFileSync(author.path('.git/index'))).toEqual(index);

    author.git('push', 'origin', 'HEAD');
    const receiver = origin.clone();
    receiver.git('switch', 'feat/coupons');
    receiver.write({ [path]: author.read(path) }).git('apply', path);
    for (const [name, text] of Object.entries({ ...files, 'new.ts': 'moved\n' }))
      expect(receiver.read(name)).toBe(text);
    expect([receiver.has('old.ts'), receiver.has('gone.ts')]).toEqual([false, false]);
  });

  it('names what it leaves out, alters nothing, and still applies', async () => {
    const { author, origin } = await authorAtWork();
    author.commit('Leak', { 'leak.ts': `const a = '${TOKEN}';\n` });
    author.write({
      '.env.local': 'PLAIN=value\n',
      'logo.png': Buffer.from([0, 1, 2]),
      'latin.txt': Buffer.from([0xe9, 10]),
      'large.txt': 'line\n'.repeat(60_000),
      'leak.ts': `const a = '${TOKEN}';\nconst b = 1;\n`,
      'client.ts': `const c = '${TOKEN}';\n`,
      'env.local': 'PLAIN=value\n',
      'db.yml': `password: ${'swordfish'}\n`,
      'home.ts': `open('${homedir()}/notes');\n`,
      'captions.ts': CAPTIONS,
    });
    const { patch } = await author.run('handoff', { withPatch: true, yes: true });
    const leftOut = '.env.local client.ts db.yml env.local home.ts large.txt latin.txt leak.ts logo.png'.split(' ');
    expect(patch.leftOut.map(({ path }) => path).sort()).toEqual(leftOut);
    expect(patch.included).toEqual(['captions.ts']);

    const path = await pushHandoff(author, { withPatch: true, yes: true });
    const text = author.read(path);
    for (const name of leftOut) expect(text).toContain(`\`${name}\`: left out`);
    expect(text).not.toMatch(/PLAIN=|ghp_/);
    const receiver = origin.clone();
    receiver.git('switch', 'feat/coupons');
    receiver.git('apply', path);
    expect([receiver.read('captions.ts'), receiver.has('client.ts')]).toEqual([CAPTIONS, false]);
  });

  it('asks about a new file that nothing ties to the task', async () => {
    const { author } = await authorAtWork();
    await author.run('addStep', { text: 'Write the rules in src/rules.ts' });
    author.write({ 'customers.csv': 'name,email\n', 'src/rules.ts': 'export {};\n' });
    const asked = author.cli(['handoff', '--with-patch']);
    expect(asked).toMatchObject({ status: 3, stderr: expect.stringContaining('to the task: customers.csv.') });
    expect(author.has('docs/retros')).toBe(false);
    const { path, patch } = await author.run('handoff', { withPatch: true, skipNew: true });
    expect(patch).toMatchObject({ included: ['src/rules.ts'], leftOut: [{ path: 'customers.csv' }] });
    expect(author.read(path)).not.toContain('name,email');
  });

  it('names unignored packages once, and still takes the work', async () => {
    const packages = Array.from({ length: 1100 }, (_, index) => [`node_modules/p/${index}.js`, 'x']);
    const author = repository().write(Object.fromEntries(packages));
    await author.run('addStep', { text: 'Add the tax', file: ['src/tax.ts'] });
    const { path, patch } = await author.write({ 'src/tax.ts': 'x\n' }).run('handoff', { withPatch: true });
    expect(patch.included).toEqual(['src/tax.ts']);
    expect(author.read(path)).toContain('`node_modules/`');
    expect(author.read(path)).not.toContain('node_modules/p');
  });
});

it("commits through simple-git under the user's own author variables", async () => {
  const folder = repository().write({ 'src/cart.ts': '1\n' });
  process.env.GIT_AUTHOR_NAME = 'From The Environment';
  onTestFinished(() => void delete process.env.GIT_AUTHOR_NAME);
  await runGit(folder.root, ['commit', '-m', 'Change', 'src/cart.ts']);
  expect(folder.git('log', '-1', '--format=%an')).toBe('From The Environment');
});

it('saves and hands over a folder that became a file', async () => {
  const shop = repository({ 'bin/run.sh': 'old\n' });
  const receiver = shop.clone();
  await shop.run('start', { goal: GOAL });
  rmSync(shop.path('bin'), { recursive: true });
  await shop.write({ bin: 'new\n' }).run('save');
  const { path } = await shop.run('handoff', { withPatch: true, yes: true });
  receiver.git('apply', shop.path(path));
  expect(receiver.read('bin')).toBe('new\n');
});

it("leaves out a user's name however their home folder is spelled", async () => {
  const homes = [
    '/c/Users/ana',
    '/mnt/c/Users/ana',
    'C:/Users/Ana Bel',
    'c:\\users\\王小明',
    'C:\\\\Users\\\\ana',
    '/home/josé',
  ];
  const shop = repository();
  await shop.run('addStep', { text: `Read ${homes.map((home) => `${home}/log`).join(' ')} and /a/users/7/log` });
  const { path } = await shop.run('handoff');
  expect(shop.read(path)).toContain(`Read ${'~/log '.repeat(homes.length)}and /a/users/7/log`);
});

it("leaves out a Windows project's folder however it is spelled", () => {
  const redactor = new Redactor({ project: { root: 'D:\\Clients\\Tea (東)' }, actor: {} }, []);
  const spellings = [
    'd:\\clients\\Tea (東)',
    'D:/Clients/Tea (東)',
    '/d/Clients/Tea (東)',
    'D:\\\\Clients\\\\Tea (東)',
  ];
  expect(spellings.map((root) => redactor.text(`See ${root}/a.ts`))).toEqual(spellings.map(() => 'See ./a.ts'));
  expect(redactor.text('See E:\\Clients\\Tea (東)')).toBe('See E:\\Clients\\Tea (東)');
});

it('tells how to apply the patch of a handoff that was checked out with CRLF', async () => {
  const author = repository({ 'rates.txt': 'low\nhigh' });
  await author.run('start', { goal: 'Raise the rates' });
  author.write({ 'rates.txt': 'low\nhigher', 'empty.txt': '' });
  const { path } = await author.run('handoff', { withPatch: true, yes: true });
  author.commit('Hand over', { [path]: author.read(path) });
  const receiver = new Folder();
  receiver.git('clone', '--config', 'core.autocrlf=true', author.root, '.');
  const { brief } = await receiver.run('resumeHandoff', { source: path });
  const [, command] = /holds a patch: `(.+)`/.exec(brief);
  // An alias runs in git's own shell, which Windows has too.
  receiver.git('-c', `alias.take=!${command}`, 'take');
  expect([receiver.read('rates.txt'), receiver.read('empty.txt')]).toEqual(['low\r\nhigher', '']);
});
