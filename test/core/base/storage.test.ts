import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { describe, expect, inject, it, onTestFinished, vi } from 'vitest';
import { openProject } from '../../../src/core/base/project/project';
import { transact } from '../../../src/core/base/store/transaction';
import { Folder, repository, STATE } from '../../support/repository';

async function started() {
  const shop = repository();
  await shop.run('start', { goal: 'Accept coupons' });
  return shop;
}

const stepTexts = async (shop) => (await shop.task()).steps.map(({ text }) => text);

/** Runs the CLI, and has it send itself a signal just before its nth rename in the project. Caches come and go. */
function interrupted(shop, args, signal, nth) {
  const hook = new Folder().write({
    'hook.cjs': `const fs = require('fs'), rename = fs.renameSync; let count = 0;
      fs.renameSync = (...args) => {
        if (args[0].startsWith(process.cwd()) && ++count === ${nth}) { fs.writeSync(2, 'now'); process.kill(process.pid, '${signal}'); }
        return rename(...args);
      };`,
  });
  return spawn(process.execPath, ['-r', hook.path('hook.cjs'), inject('cli'), ...args], { cwd: shop.root });
}

/** Saves the wait for a dead holder's lock to go stale. */
const ageLock = (shop) => utimesSync(shop.path('.git/leftoff/lock'), 0, 0);

describe('several writers', () => {
  it('loses and refuses none of 8 processes x 25 writes', { timeout: 600_000 }, async () => {
    const shop = await started();
    const writer = async (_, number) => {
      const ids = [];
      for (let write = 0; write < 25; write++) {
        const args = [inject('cli'), 'step', 'add', `Step ${number}.${write}`, '--json'];
        ids.push(JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: shop.root })).stdout).id);
      }
      return ids;
    };
    const ids = (await Promise.all(Array.from({ length: 8 }, writer))).flat();
    expect(new Set(ids).size).toBe(200);
    expect((await shop.task()).steps.map(({ id }) => id).sort()).toEqual(ids.sort());
  });

  it('opens one task for 8 first writes in flight in one process', async () => {
    const shop = repository();
    await Promise.all(Array.from({ length: 8 }, (_, number) => shop.run('addStep', { text: `Step ${number}` })));
    expect(await stepTexts(shop)).toHaveLength(8);
    expect((await shop.run('listTasks')).tasks).toHaveLength(1);
  });

  it.each([1, 2, 3, 4])(
    'leaves whole files, and a pause made fully or not at all, after kill -9 at rename %i',
    async (nth) => {
      const shop = await started();
      const [, signal] = await once(interrupted(shop, ['pause', 'lunch'], 'SIGKILL', nth), 'exit');
      expect(signal).toBe('SIGKILL');
      expect((await shop.task()).goal).toBe('Accept coupons');
      if (nth > 1) ageLock(shop);
      await shop.run('addStep', { text: 'After the crash' });
      expect(await stepTexts(shop)).toEqual(['After the crash']);
      expect([(await shop.task()).status, shop.has(shop.stored('tasks/interruption_log.md'))]).toEqual(
        nth > 1 ? ['paused', true] : ['active', false],
      );
      expect(readdirSync(shop.path('.git/leftoff')).filter((name) => name.includes('staging'))).toEqual([]);
    },
  );

  it.each([1, 2, 3])('lets a holder that slept at rename %i overwrite nothing', async (nth) => {
    const shop = await started();
    const sleeper = interrupted(shop, ['step', 'add', 'Slept'], 'SIGSTOP', nth);
    await once(sleeper.stderr, 'data');
    await sleep(50);
    ageLock(shop);
    await shop.run('addStep', { text: 'Meanwhile' });
    sleeper.kill('SIGCONT');
    expect(await once(sleeper, 'exit')).toEqual([0, null]);
    expect((await stepTexts(shop)).sort()).toEqual(['Meanwhile', 'Slept']);
  });

  it('refuses none of 30 writes in flight whose plans take a while', async () => {
    const shop = await started();
    const project = await openProject(shop.root);
    const write = () =>
      transact(project, async (transaction) => {
        await sleep(1);
        transaction.write('count.txt', String(Number(transaction.read('count.txt') ?? 0) + 1));
      });
    await Promise.all(Array.from({ length: 30 }, write));
    expect(shop.read('count.txt')).toBe('30');
  });

  it('fails and says so, rather than write without the lock', async () => {
    const shop = await started();
    mkdirSync(shop.path('.git/leftoff/lock'));
    const never = new Date('2200-01-01');
    utimesSync(shop.path('.git/leftoff/lock'), never, never);
    let time = Date.now();
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => (time += 1000));
    onTestFinished(() => clock.mockRestore());
    await expect(shop.run('addStep', { text: 'Anyway' })).rejects.toThrow(/Another writer held .* Nothing was saved/);
    expect(await stepTexts(shop)).toEqual([]);
  });

  it('ticks nothing for a mistyped id, and names it', async () => {
    const shop = await started();
    const typo = `${(await shop.run('addStep', { text: 'Add the table' })).id.slice(0, -1)}0`;
    expect(shop.cli(['step', 'done', typo])).toMatchObject({ status: 2, stderr: expect.stringContaining(typo) });
    expect((await shop.task()).steps).toMatchObject([{ done: false }]);
  });

  it('never gives out a freed id, even if chance does', async () => {
    const shop = await started();
    const addWithSameLuck = async () => {
      let draws = 0;
      const chance = vi.spyOn(Math, 'random').mockImplementation(() => ++draws / 1000);
      return (await shop.run('addStep', { text: 'Again' }).finally(() => chance.mockRestore())).id;
    };
    const id = await addWithSameLuck();
    await shop.run('forget', { id });
    expect(await addWithSameLuck()).not.toBe(id);
  });

  it('starts over when a person saves between its read and its write', async () => {
    const shop = (await started()).write({ 'notes.md': 'first\n' });
    let attempts = 0;
    await transact(await openProject(shop.root), (transaction) => {
      transaction.write('notes.md', `${transaction.read('notes.md')}ours\n`);
      if (attempts++ === 0) shop.write({ 'notes.md': 'first\npulled\n' });
    });
    expect(shop.read('notes.md')).toBe('first\npulled\nours\n');
  });
});

describe("a person's save", () => {
  it('offers back what it overwrote, also after further writes', async () => {
    const shop = await started();
    const { id: step } = await shop.run('addStep', { text: 'Add the table' });
    const buffer = shop.read();
    const { id } = await shop.run('decide', { text: 'Use cents', why: 'Floats drift' });
    await shop.run('tickStep', { id: step });
    shop.write({ [STATE]: buffer.replace('Accept coupons', 'Accept gift cards') });
    await shop.run('addRisk', { text: 'Two tabs' });
    expect(await shop.findings('overwritten-items')).toMatchObject([
      { evidence: ['decision "Use cents"', 'step "Add the table"'] },
    ]);
    expect(await shop.brief()).toContain('leftoff recover');
    await shop.run('recover');
    expect(await shop.task()).toMatchObject({
      goal: 'Accept gift cards',
      decisions: [{ id, why: 'Floats drift' }],
      steps: [{ done: true }],
    });
    expect(await shop.findings('overwritten-items')).toEqual([]);
  });

  it('offers items back when the file is rewritten from scratch, until they are discarded', async () => {
    const shop = await started();
    await shop.run('addRisk', { text: 'Two tabs' });
    shop.write({ [STATE]: '## Goal\nAccept coupons\n' });
    expect(await shop.findings('overwritten-items')).toHaveLength(1);
    await shop.run('recover', { discard: true });
    expect(await shop.findings('overwritten-items')).toEqual([]);
    expect((await shop.run('listTasks')).tasks).toHaveLength(1);
  });

  it('may put a byte-order mark right before the first section', async () => {
    const shop = repository().write({ [STATE]: '\ufeff## Next Steps\n- Add the table\n' });
    expect(await stepTexts(shop)).toEqual(['Add the table']);
  });

  it('takes a deleted or reworded line as meant', async () => {
    const shop = await started();
    for (const text of ['Delete me', 'Reword me']) await shop.run('addStep', { text });
    shop.editState((text) => text.replace(/.*Delete me.*\n/, '').replace('Reword me', 'Reworded'));
    expect(await shop.findings('overwritten-items')).toEqual([]);
  });

  it("ignores an editor's swap and backup files", async () => {
    const shop = await started();
    for (const name of ['.dev-task-state.md.swp', 'dev-task-state.md~', '.#dev-task-state.md'])
      shop.write({ [`docs/_meta/${name}`]: shop.read() });
    expect((await shop.run('listTasks')).tasks).toHaveLength(1);
  });
});

describe('files that cannot be changed', () => {
  it.each([
    [
      'conflict markers',
      (shop) => shop.editState((text) => `<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n${text}`),
      2,
      /dev-task-state.md:1 has merge conflict/,
    ],
    ['a read-only file', (shop) => chmodSync(shop.path(STATE), 0o444), 1, /dev-task-state.md is read-only/],
    [
      'a file over the limit',
      (shop) => shop.editState((text) => text + 'x'.repeat(9e6)),
      2,
      /dev-task-state.md is over the limit of 8 MB/,
    ],
    [
      'another encoding',
      (shop) => shop.editState((text) => Buffer.from(`\ufeff${text}`, 'utf16le')),
      2,
      /dev-task-state.md is not UTF-8/,
    ],
    [
      'a newer format',
      (shop) => shop.editState((text) => text.replace('format 1', 'format 2')),
      3,
      /format 2, from a newer Leftoff/,
    ],
  ])('names the cause and changes nothing: %s', async (_cause, spoil, status, message) => {
    const shop = await started();
    spoil(shop);
    const before = shop.contents();
    expect(shop.cli(['step', 'add', 'More'])).toMatchObject({ status, stderr: expect.stringMatching(message) });
    expect(shop.contents()).toEqual(before);
  });

  it('reports an unreadable task rather than no task', async () => {
    const shop = repository();
    mkdirSync(shop.path(STATE), { recursive: true });
    await expect(shop.task()).rejects.toThrow(/not a regular file/);
    expect(shop.cli(['check'])).toMatchObject({ status: 1, stdout: expect.stringContaining('unreadable-file') });
  });

  it('survives damage to its own comment block', async () => {
    const shop = await started();
    await shop.run('addStep', { text: 'First' });
    shop.editState((text) =>
      text
        .replace(/^left .*/m, 'left {"at":7}')
        .replace(/^(item\.\w+ ).*/m, '$1{oops')
        .replace(/-->\n$/, ''),
    );
    await shop.run('addStep', { text: 'Second' });
    expect(await stepTexts(shop)).toEqual(['First', 'Second']);
    expect(await shop.findings('unreadable-text')).toEqual([]);
  });
});
