import { describe, expect, it } from 'vitest';
import { killedAt, readOnly } from '../../support/preload';
import { JOURNAL, ORIGINAL_STATE, repository, STATE } from '../../support/repository';
import { Machine } from '../agents/install/machine';
import { roundsOf } from '../journal/support';
import { ageLocks, asOldReleaseLeftIt, linkedTree, untracked } from './support';

const IN_WORK_TREE = /^(?!\.git\/)/;

/** All that the fixture holds, as commands show it. */
async function shown(shop) {
  const { path, ...task } = await shop.task();
  return {
    task: [task.id, task.goal, task.status, task.decisions.map(({ text }) => text)],
    tasks: (await shop.run('listTasks', { all: true })).tasks.map(({ goal }) => goal),
    rounds: (await roundsOf(shop)).map(({ input }) => input),
    checkpointRounds: (await shop.run('logStatus')).checkpointRounds,
    vagueSteps: await shop.findings('vague-step'),
  };
}

const WHOLE = {
  task: ['dp3r95', 'Accept coupons', 'paused', ['Use cents']],
  tasks: ['Accept coupons', 'Fix the rounding'],
  rounds: ['Reject 過期 codes', 'Add the coupon table'],
  checkpointRounds: 7,
  vagueSteps: [],
};

describe('what 0.1.0 made', () => {
  it('is read where it is, and moves whole at the first write', async () => {
    const shop = asOldReleaseLeftIt(repository());
    const before = shop.contents();
    expect(await shown(shop)).toEqual(WHOLE);
    await shop.brief();
    expect(shop.contents()).toEqual(before);
    await shop.run('addStep', { text: 'Test src/cart.ts' });
    expect(await shown(shop)).toEqual(WHOLE);
    expect([untracked(shop), shop.has('docs'), (await shop.task()).path]).toEqual(['', false, STATE]);
    expect(shop.read(`${JOURNAL}/devlog.md`)).toBe(Buffer.from(before['.devlog/devlog.md'], 'latin1').toString());
    expect(shop.read(shop.stored('tasks/interruption_log.md'))).toContain('lunch');
    await expect(shop.run('runTests')).rejects.toThrow('node -e 0');
    // 0.1.0 overwrites and prunes these two, so nothing may be left in them.
    expect(['tasks/open', 'journals'].filter((name) => shop.has(shop.stored(name)))).toEqual([]);
  });

  it('survives kill -9 at any point', { timeout: 300_000 }, async () => {
    let nth = 0;
    for (let isKilled = true; isKilled; ) {
      const shop = asOldReleaseLeftIt(repository());
      isKilled = shop.cli(['log', 'start'], killedAt(++nth)).status !== 0;
      expect(await shown(shop), `killed at ${nth}`).toEqual(WHOLE);
      ageLocks(shop);
      await shop.run('addStep', { text: 'Test src/cart.ts' });
      expect([await shown(shop), untracked(shop)], `killed at ${nth}`).toEqual([WHOLE, '']);
      expect(shop.read(shop.stored('tasks/interruption_log.md')).match(/lunch/g)).toHaveLength(1);
    }
    expect(nth).toBeGreaterThan(20);
  });

  it('comes from the copies after git clean', async () => {
    const shop = asOldReleaseLeftIt(repository());
    shop.git('clean', '-fdx');
    await shop.run('switchTask', { id: 'dp3r95' });
    expect([{ ...(await shown(shop)), vagueSteps: [] }, untracked(shop)]).toEqual([WHOLE, '']);
  });

  it('stays with its linked work tree, beside the task and the rounds of the main one', async () => {
    const shop = repository();
    await shop.run('start', { goal: 'Print receipts' });
    await shop.run('pause', { reason: 'meeting' });
    const side = asOldReleaseLeftIt(linkedTree(shop, '--force', '--detach'), IN_WORK_TREE);
    await side.run('addStep', { text: 'Test src/cart.ts' });
    expect([(await shop.task()).goal, (await side.task()).goal, untracked(side)]).toEqual([
      'Print receipts',
      'Accept coupons',
      '',
    ]);
    expect((await shop.run('logStatus')).checkpointRounds).toBe(20);
    expect((await side.run('logStatus')).checkpointRounds).toBe(7);
    expect((await shop.run('listLogSessions')).sessions).toMatchObject([{ worktree: side.root }]);
    expect(shop.read(shop.stored('tasks/interruption_log.md'))).toMatch(/meeting.*\n.*lunch.*\n$/);
  });

  it('is joined by the rounds that a hook of 0.1.0 writes later', async () => {
    const shop = asOldReleaseLeftIt(repository());
    await shop.run('pauseLog');
    asOldReleaseLeftIt(shop, /^\.leftoff\/\.gitignore|^\.devlog\/(?!.*json)/);
    shop.write({ '.devlog/devlog.md': shop.readLog().replace('Add the coupon table', 'Round the total') });
    await shop.run('pauseLog');
    expect((await roundsOf(shop)).map(({ number, input }) => `${number} ${input}`)).toEqual([
      '3 Round the total',
      '2 Reject 過期 codes',
      '1 Add the coupon table',
    ]);
    expect(untracked(shop)).toBe('');
  });

  it('is used in place by a sandbox', async () => {
    const shop = asOldReleaseLeftIt(repository());
    expect(shop.cli(['risk', 'add', 'No API key'], readOnly(shop.path('.git'))).status).toBe(0);
    expect(shop.read(ORIGINAL_STATE)).toContain('No API key');
    await shop.run('addStep', { text: 'Test src/cart.ts' });
    expect([shop.read(STATE).includes('No API key'), untracked(shop)]).toEqual([true, '']);
    expect(await shop.findings('overwritten-items')).toEqual([]);
  });

  it('stays where git tracks it, or the settings name its place', async () => {
    const tracked = asOldReleaseLeftIt(repository());
    tracked.git('add', '--force', ORIGINAL_STATE, '.devlog/devlog.md');
    const settings = JSON.stringify({ taskFolder: 'docs/_meta', journalFolder: '.devlog' });
    for (const shop of [tracked, asOldReleaseLeftIt(repository({ '.leftoff.json': settings }))]) {
      await shop.run('addStep', { text: 'Test src/cart.ts' });
      expect(await shown(shop)).toEqual(WHOLE);
      expect([(await shop.task()).path, shop.has('.devlog/devlog.md'), shop.has('.leftoff')]).toEqual([
        ORIGINAL_STATE,
        true,
        false,
      ]);
    }
    expect(await tracked.findings('private-in-work-tree')).toMatchObject([
      { evidence: ['docs/_meta/interruption_log.md'] },
    ]);
  });

  it("renews the hooks' runtime, and changes none of the agent's settings", () => {
    const machine = new Machine({ '.claude/settings.json': '{}' });
    machine.run('agents install claude');
    const [settings, launcher] = [machine.home.read('.claude/settings.json'), 'data/runtime/leftoff-hook'];
    const current = machine.own.read(launcher);
    machine.own.write({ [launcher]: current.replaceAll(/build-\w+/g, 'build-old') });
    asOldReleaseLeftIt(machine.shop);
    machine.run('save');
    expect([machine.own.read(launcher), machine.home.read('.claude/settings.json')]).toEqual([current, settings]);
  });
});

describe("an original's files", () => {
  it('stay in place with one finding, whose fix moves them', async () => {
    const shop = repository().copyFixture('task-state/en').copyFixture('devlog/en');
    await shop.run('pause');
    await shop.run('startLog');
    const [{ path, ...task }, rounds] = [await shop.task(), await roundsOf(shop)];
    const findings = await shop.findings('private-in-work-tree');
    expect([path, findings]).toMatchObject([
      ORIGINAL_STATE,
      [{ evidence: [ORIGINAL_STATE, 'docs/_meta/interruption_log.md', '.devlog'] }],
    ]);
    await shop.run(findings[0].fix.operation);
    expect(await shop.task()).toEqual({ ...task, path: STATE });
    expect((await roundsOf(shop)).map(({ input }) => input)).toEqual(rounds.map(({ input }) => input));
    expect([await shop.findings('private-in-work-tree'), untracked(shop)]).toEqual([[], '?? docs/']);
  });

  it("never has an editor's copies staged", async () => {
    const shop = repository().copyFixture('task-state/en');
    await shop.run('adopt');
    const copies = ['dev-task-state.md~', '.dev-task-state.md.swp', '#dev-task-state.x.md#', 'interruption_log.md~'];
    shop.write({ 'src/tax.ts': '', ...Object.fromEntries(copies.map((name) => [`docs/_meta/${name}`, 'private'])) });
    const { files } = await shop.run('stage', { yes: true });
    expect([files.includes('src/tax.ts'), files.filter((path) => path.includes('_meta'))]).toEqual([true, []]);
  });
});
