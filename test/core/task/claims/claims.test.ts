import { describe, expect, it } from 'vitest';
import { catalog } from '../../../../src/core/catalog';
import { invoke } from '../../../../src/core/invoke';
import { identifyProcess, isRunning } from '../../../../src/core/journal/live-sessions/process';
import { Folder, repository } from '../../../support/repository';

const TOUCH = `node -e "require('fs').writeFileSync('.git/ran', '')"`;
const severities = async (shop) => (await shop.findings('unverified-claim')).map(({ severity }) => severity);

describe('claims', () => {
  it('ends a cancelled command with all that it started, and records no result', async () => {
    const child = "require('fs').writeFileSync('.git/pid', String(process.pid)); setInterval(() => {}, 1000)";
    const shop = repository({ 'wait.js': child });
    const { id } = await shop.run('addClaim', { text: 'It ends', run: 'node wait.js && exit 0' });
    const cancelling = new AbortController();
    const caller = { folder: shop.root, surface: 'editor', signal: cancelling.signal } as const;
    const running = invoke(catalog.verifyClaim, { id, yes: true }, caller);
    await expect.poll(() => shop.has('.git/pid') && shop.read('.git/pid'), { timeout: 60_000 }).toBeTruthy();
    const started = identifyProcess(Number(shop.read('.git/pid')));
    cancelling.abort();
    await expect(running).rejects.toThrow(/aborted/);
    await expect.poll(() => isRunning(started), { timeout: 60_000 }).toBe(false);
    expect(await severities(shop)).toEqual(['info']);
  });

  it('runs its command only on confirmation, after showing it', async () => {
    const shop = repository();
    const { id } = await shop.run('addClaim', { text: 'Totals are cents', run: TOUCH });
    for (const operation of ['check', 'resume', 'pause', 'handoff']) await shop.run(operation, { ship: true });
    expect(shop.cli(['claim', 'verify', id])).toMatchObject({ status: 3, stderr: expect.stringContaining(TOUCH) });
    expect(shop.has('.git/ran')).toBe(false);
    expect(shop.cli(['claim', 'verify', id, '--yes']).status).toBe(0);
    expect(shop.has('.git/ran')).toBe(true);
  });

  it('turns stale when its files change, and not when they are committed or others change', async () => {
    const shop = repository().write({ 'src/cart.ts': 'new' });
    const { id } = await shop.run('addClaim', { text: 'Totals are cents', run: 'exit 0', file: ['src/cart.ts'] });
    expect(await severities(shop)).toEqual(['info']);
    expect(await shop.run('verifyClaim', { id, yes: true })).toMatchObject({
      passed: true,
      commit: shop.git('rev-parse', 'HEAD'),
    });
    shop.commit('Cents', { 'src/cart.ts': 'new', 'other.ts': '' });
    expect(await severities(shop)).toEqual([]);
    expect(await severities(shop.write({ 'src/cart.ts': 'newer' }))).toEqual(['warning']);
  });

  it('is unverified again when its command is edited, and an error when that fails', async () => {
    const shop = repository();
    const { id } = await shop.run('addClaim', { text: 'Totals are cents', run: 'exit 0' });
    await shop.run('verifyClaim', { id, yes: true });
    expect(await severities(shop.editState((text) => text.replace('exit 0', 'exit 4')))).toEqual(['info']);
    expect(shop.cli(['claim', 'verify', id, '--yes'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('exit code 4'),
    });
    expect(await severities(shop)).toEqual(['error']);
  });

  it('tells the last test run with what changed since', async () => {
    const shop = repository().write({ 'a.ts': 'tested' });
    const at = shop.git('rev-parse', '--short=7', 'HEAD');
    await shop.run('runTests', { command: 'exit 0', yes: true });
    shop.commit('Tested', { 'a.ts': 'tested' });
    expect(await shop.brief()).toContain(
      `Tests passed with uncommitted edits on top of ${at}, nothing changed since (just now): \`exit 0\``,
    );
    shop.commit('Untested', { 'b.ts': '', 'c.ts': '' });
    expect(await shop.write({ 'a.ts': 'edited' }).brief()).toContain(
      'Tests passed before these files changed: a.ts, b.ts, c.ts',
    );
  });
});

it('check --ship names all that is missing with its next command, then passes', async () => {
  const shop = repository();
  shop.publish();
  await shop.run('start', { goal: 'Coupons' });
  const claim = await shop.run('addClaim', { text: 'It holds', run: 'exit 0' });
  const blocker = await shop.run('addRisk', { text: 'Blocked on the API key' });
  await shop.run('addRisk', { text: 'Only a risk' });
  shop.commit('Import tax', { 'src/cart.ts': "import './tax';\n" });
  shop.write({ 'src/tax.ts': '' });
  await shop.run('dismiss', (await shop.findings('unverified-claim'))[0]);
  const { status, stdout } = shop.cli(['check', '--ship', '--json']);
  const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === 'error');
  expect([status, errors.map(({ code, next }) => `${code}: ${next}`).sort()]).toEqual([
    1,
    [
      `open-blocker: leftoff resolve ${blocker.id}`,
      'uncommitted-work: git add -- src/tax.ts && git commit',
      'uncommitted-work: git push',
      'untracked-import: leftoff stage --file src/tax.ts',
      `unverified-claim: leftoff claim verify ${claim.id}`,
    ],
  ]);
  shop.commit('Add tax', { 'src/tax.ts': '' });
  shop.git('push');
  await shop.run('resolve', blocker);
  await shop.run('verifyClaim', { ...claim, yes: true });
  expect(shop.cli(['check', '--ship'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Ready to ship.') });
  await shop.run('runTests', { command: 'exit 1', yes: true });
  expect(shop.cli(['check', '--ship'])).toMatchObject({ status: 1, stdout: expect.stringContaining('failed-tests') });
});

it('check --ship does not pass where it cannot ask git', () => {
  expect(new Folder().cli(['check', '--ship'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not a git'),
  });
});

it("does not take a claim's command for a test run because it has the word in it", async () => {
  const shop = repository({ 'notes.txt': 'test\n' });
  const { id } = await shop.run('addClaim', { text: 'It is documented', run: 'git grep -q test' });
  expect(await shop.run('verifyClaim', { id, yes: true })).toMatchObject({ passed: true });
  expect(await shop.brief()).not.toContain('Tests passed');
});

it('counts what was committed after a test run that came before the first commit', async () => {
  const shop = new Folder().write({ 'a.ts': '1\n' });
  shop.git('init');
  await shop.run('runTests', { command: 'exit 0', yes: true });
  shop.commit('Add a', { 'a.ts': '1\n' });
  expect(await shop.brief()).toContain('Tests passed, nothing changed since');
  shop.commit('Add b', { 'b.ts': '2\n' });
  expect(await shop.brief()).toContain('Tests passed before these files changed: b.ts');
});
