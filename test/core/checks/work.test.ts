import { chmodSync, rmSync, statSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { repository } from '../../support/repository';

const foreign = async (shop) => (await shop.findings('foreign-wip')).flatMap(({ evidence }) => evidence);

async function besideForeignWork() {
  const shop = repository().write({ 'notes/labels.md': 'theirs' });
  await shop.run('start', { goal: 'Accept coupons' });
  return shop.write({ 'src/cart.ts': 'mine', '-[x]*.ts': 'mine' });
}

describe('uncommitted-work', () => {
  it('names every file exactly, and unpushed commits, as information', async () => {
    const shop = repository({ 'a b.ts': '', 'old.ts': 'content' });
    shop.publish();
    await shop.run('start', { goal: 'Coupons' });
    expect(await shop.findings()).toEqual([]);
    shop.commit('Local only');
    shop.git('mv', 'old.ts', 'new name.ts');
    shop.write({ 'a b.ts': 'x', 'deep/門市 "1".ts': '' });
    const findings = await shop.findings('uncommitted-work');
    expect(findings.map(({ path }) => path)).toEqual(['a b.ts', 'new name.ts', 'deep/門市 "1".ts', null]);
    expect(findings.at(-1).message).toMatch(/^1 commit not pushed: \w{7} Local only/);
    expect((await shop.findings()).filter(({ severity }) => severity !== 'info')).toEqual([]);
  });

  it('never locks or rewrites the index', async () => {
    const shop = await besideForeignWork();
    shop.commit('More', { 'same.ts': 'same' });
    utimesSync(shop.path('same.ts'), 1, 1);
    const stamp = () => statSync(shop.path('.git/index'), { bigint: true }).mtimeNs;
    const before = stamp();
    for (const operation of ['check', 'pause', 'resume', 'createSnapshot', 'handoff'])
      await shop.run(operation, { withPatch: true, yes: true });
    expect(stamp()).toBe(before);
  });
});

describe('foreign-wip', () => {
  it("stages only the task's files, by name, through saves and until the rest is adopted", async () => {
    const shop = await besideForeignWork();
    await shop.run('save');
    const [{ fix, evidence }] = await shop.findings('foreign-wip');
    expect(evidence).toEqual(['notes/labels.md']);
    await shop.run(fix.operation, { ...fix.input, yes: true });
    expect(shop.git('status', '--short')).toBe('A  -[x]*.ts\nM  src/cart.ts\n?? notes/');
    await shop.run('adopt');
    expect(await foreign(shop)).toEqual([]);
  });

  it('is silent after start --adopt, and once the foreign change is committed', async () => {
    const adopted = repository().write({ 'notes.md': 'mine' });
    await adopted.run('start', { goal: 'Coupons', adopt: true });
    expect(await foreign(adopted)).toEqual([]);
    const shop = await besideForeignWork();
    shop.commit('Labels', { 'notes/labels.md': 'theirs' });
    expect(await foreign(shop.write({ 'notes/labels.md': 'now mine' }))).toEqual([]);
  });

  it("keeps two tasks' files apart through switches", async () => {
    const shop = repository();
    const one = await shop.run('start', { goal: 'One' });
    const two = await shop.write({ 'one.ts': '1' }).run('start', { goal: 'Two' });
    expect(await foreign(shop.write({ 'two.ts': '2' }))).toEqual(['one.ts']);
    await shop.run('switchTask', one);
    expect(await foreign(shop)).toEqual(['two.ts']);
    await shop.run('switchTask', two);
    expect(await foreign(shop)).toEqual(['one.ts']);
  });

  it("sees files carried over from another branch's task, also after a resume", async () => {
    const shop = repository();
    await shop.run('start', { goal: 'One' });
    shop.git('switch', '-c', 'two');
    await shop.run('start', { goal: 'Two' });
    await shop.write({ 'two.ts': '2' }).run('pause');
    shop.git('switch', 'main');
    expect((await shop.run('resume')).brief).toContain('1 file changed by the task "Two"');
    expect(await foreign(shop)).toEqual(['two.ts']);
    await shop.run('adopt');
    expect(await foreign(shop)).toEqual([]);
  });
});

describe('step done --commit', () => {
  it("commits the task's files with trailers, ticks the step and refreshes the handoff", async () => {
    const shop = await besideForeignWork();
    shop.git('add', 'notes');
    const { id } = await shop.run('addStep', { text: '--amend the cart', file: ['src/cart.ts', '-[x]*.ts'] });
    await shop.run('addStep', { text: 'Print the receipt', file: ['src/cart.ts'] });
    const { path } = await shop.run('handoff');
    await shop.run('tickStep', { id, commit: true });
    expect(shop.git('log', '-1', '--format=%s%n%(trailers)')).toBe(
      '--amend the cart\nLeftoff-Goal: Accept coupons\nLeftoff-Next: Print the receipt',
    );
    expect(shop.git('status', '--short')).toBe(` M ${path}\nA  notes/labels.md`);
    expect(shop.read(path)).toContain(shop.git('rev-parse', '--short=7', 'HEAD'));
    expect((await shop.task()).steps.map(({ done }) => done)).toEqual([true, false]);
    expect(await shop.findings('step-maybe-done')).toEqual([]);
  });

  it('never commits a new file of secrets', async () => {
    const shop = repository();
    const step = await shop.run('addStep', { text: 'Round' });
    await shop.write({ '.env': 'KEY=1', 'src/cart.ts': 'x' }).run('tickStep', { ...step, commit: true });
    expect(shop.git('status', '--short')).toBe('?? .env');
  });

  const KEY = [`-----BEGIN PRIVATE ${'KEY'}-----`, 'MIIE'.padEnd(64, 'q7Rk2ZxW9mB4vT1c')].join('\n');
  const SETTING = `export const key = 'sk_live_${''.padEnd(24, 'q7Rk2ZxW9mB4vT1c')}';\n`;

  it('leaves out and names a file that would bring a secret in, whatever its name and even on a yes', async () => {
    const shop = repository({ 'old.ts': SETTING, 'pay.ts': '' });
    const step = await shop.run('addStep', { text: 'Round', file: ['serviceAccountKey.json'] });
    shop.write({ 'serviceAccountKey.json': JSON.stringify({ private_key: KEY }), 'pay.ts': SETTING });
    const { stdout } = shop
      .write({ 'old.ts': `${SETTING}// more\n` })
      .cli(['step', 'done', step.id, '--commit', '--yes']);
    expect(stdout).toContain('Left out (it holds a secret): pay.ts, serviceAccountKey.json.');
    expect(shop.git('show', '--format=', '--name-only')).toBe('old.ts');

    await shop.run('stage', { file: ['pay.ts'] });
    const next = { ...(await shop.run('addStep', { text: 'Pay' })), commit: true };
    await expect(shop.run('tickStep', next)).rejects.toMatchObject({ preview: expect.stringContaining('pay.ts') });
    await shop.run('tickStep', { ...next, yes: true });
    expect(shop.git('status', '--short')).toBe('?? serviceAccountKey.json');
  });

  it('asks about a new file that nothing ties to the task', async () => {
    const shop = repository();
    const step = { ...(await shop.run('addStep', { text: 'Round in src/round.ts', file: ['lib'] })), commit: true };
    shop.write({ 'customers.csv': 'name\n', 'src/round.ts': 'x', 'lib/a/b.ts': 'x' });
    const asking = { preview: expect.stringContaining('to the task: customers.csv.') };
    await expect(shop.run('tickStep', step)).rejects.toMatchObject(asking);
    await expect(shop.run('stage')).rejects.toMatchObject(asking);
    expect(shop.git('diff', '--cached', '--name-only')).toBe('');
    await shop.run('tickStep', { ...step, skipNew: true });
    expect(shop.git('status', '--short')).toBe('?? customers.csv');
  });

  it('stages a large folder, with its deletions and odd names', async () => {
    const shop = repository({ 'data/old.txt': 'x', 'data/kept.txt': 'x' });
    const names = Array.from({ length: 1500 }, (_, number) => `data/a-rather-long-name-${number}.txt`);
    rmSync(shop.path('data/old.txt'));
    shop.write({
      ...Object.fromEntries(names.map((name) => [name, name])),
      'data/kept.txt': 'y',
      '-c [1].txt': '',
      'other.txt': '',
    });
    expect((await shop.run('stage', { file: ['data', '-c [1].txt'] })).files).toHaveLength(1503);
    expect([shop.git('diff', '--name-only'), shop.git('ls-files', '--others')]).toEqual(['', 'other.txt']);
  });

  it('takes a secret only where its file is named, and not its folder', async () => {
    const shop = repository().write({
      'web/.env': 'A=1',
      'web/pay.ts': `KEY=${'q7Rk2ZxW9mB4'.repeat(2)}`,
      'web/tax.ts': 'x',
    });
    expect(await shop.run('stage', { file: ['web'] })).toMatchObject({
      files: ['web/tax.ts'],
      left: ['web/.env', 'web/pay.ts'],
    });
    expect((await shop.run('stage', { file: ['web/pay.ts'] })).files).toEqual(['web/pay.ts']);
  });

  it('takes installed packages only where they are named themselves', async () => {
    const shop = repository();
    await shop.run('start', { goal: 'Add the tax' });
    shop.write({ 'web/node_modules/a/a.js': 'x', 'web/node_modules/b/b.js': 'x', 'web/tax.ts': 'x' });
    expect(await shop.run('stage', { yes: true })).toMatchObject({
      files: ['web/tax.ts'],
      left: ['web/node_modules/'],
    });
    await shop.run('stage', { file: ['web'] });
    expect(shop.git('status', '--short')).toBe('A  web/tax.ts\n?? web/node_modules/');
    await shop.run('stage', { file: ['web/node_modules'] });
    expect(shop.git('status', '--short')).not.toContain('??');
  });

  it('leaves the step open when there is nothing to commit, or a hook refuses', async () => {
    const shop = repository();
    const { id } = await shop.run('addStep', { text: 'Round' });
    await expect(shop.run('tickStep', { id, commit: true })).rejects.toMatchObject({ kind: 'refused' });
    shop.write({ 'src/cart.ts': 'x', '.git/hooks/pre-commit': '#!/bin/sh\nexit 1\n' });
    chmodSync(shop.path('.git/hooks/pre-commit'), 0o755);
    await expect(shop.run('tickStep', { id, commit: true })).rejects.toMatchObject({ kind: 'failed' });
    expect((await shop.task()).steps[0].done).toBe(false);
  });
});

describe('unfinished-work', () => {
  const advice = async (shop) => (await shop.findings('unfinished-work'))[0]?.message;

  it('takes the inventory, and advises by the last test run', async () => {
    const shop = repository({ 'a.ts': '// US-1.1 old\n', '.gitignore': '' });
    expect(await advice(shop)).toBeUndefined();
    shop.git('branch', 'feat/sprint-21');
    shop.write({ 'a.ts': '// US-21.4\n', '.gitignore': 'x', 'docs/retros/2026-06-16-sprint.md': '' });
    expect((await shop.findings('unfinished-work'))[0].evidence).toEqual([
      '2 changed, 1 untracked: .gitignore, a.ts, docs/retros/2026-06-16-sprint.md',
      'story markers in added lines: US-21.4',
      'draft retros: docs/retros/2026-06-16-sprint.md',
      'side effects in ignore and package files: .gitignore',
      'empty feature branches: feat/sprint-21',
    ]);
    const run = { command: 'git rev-parse --verify mended', yes: true };
    await shop.run('runTests', run);
    expect(await advice(shop)).toContain('The last test run failed');
    shop.git('tag', 'mended');
    await shop.run('runTests', run);
    expect(await advice(shop)).toContain('The tests passed');
    expect(await advice(shop.write({ 'a.ts': 'later' }))).toBe(
      'No task covers your changes to .gitignore, a.ts, docs/retros/2026-06-16-sprint.md yet. Run the tests, then commit.',
    );
    await shop.run('start', { goal: 'Sprint 21', adopt: true });
    expect(await advice(shop)).toBeUndefined();
  });

  it('says nothing of a new branch, advises to merge a full one, and nothing once merged', async () => {
    const shop = repository();
    shop.git('switch', '-c', 'feat/tax');
    expect(await advice(shop)).toBeUndefined();
    shop.commit('Add tax', { 'tax.ts': '' });
    expect(await advice(shop)).toContain('so merge');
    shop.git('branch', '-f', 'main');
    expect(await advice(shop)).toBeUndefined();
  });
});

describe('git-operation', () => {
  it.each([
    ['merge', ['merge', 'other'], ['merge', '--abort']],
    ['rebase', ['rebase', 'other'], ['rebase', '--abort']],
    ['cherry-pick', ['cherry-pick', 'other'], ['cherry-pick', '--abort']],
  ])('sees a %s under way', async (name, begin, end) => {
    const shop = repository();
    shop.git('switch', '-c', 'other');
    shop.commit('Theirs', { 'src/cart.ts': 'theirs' });
    shop.git('switch', 'main');
    shop.commit('Ours', { 'src/cart.ts': 'ours' });
    expect(() => shop.git(...begin)).toThrow();
    expect(await shop.findings('git-operation')).toMatchObject([
      { message: `A ${name} is under way. Conflicts are open in src/cart.ts.` },
    ]);
    shop.git(...end);
    expect(await shop.findings('git-operation')).toEqual([]);
  });

  it('sees a bisect, and a branch that is ahead, behind or gone upstream', async () => {
    const shop = repository();
    const message = async () => (await shop.findings('git-operation')).map((finding) => finding.message).join();
    shop.commit('Pushed');
    shop.publish();
    expect(await message()).toBe('');
    shop.git('reset', 'HEAD~');
    shop.commit('Local');
    expect(await message()).toContain('1 commit ahead of and 1 commit behind origin/main');
    shop.git('update-ref', '-d', 'refs/remotes/origin/main');
    shop.git('bisect', 'start');
    expect(await message()).toBe('A bisect is under way.,The upstream of main, origin/main, is gone.');
  });
});
