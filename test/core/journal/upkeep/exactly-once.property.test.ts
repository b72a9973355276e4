import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, inject, it } from 'vitest';
import { connected, HOOK, Agent as HookedAgent } from '../../../hook/support';
import { Folder, repository } from '../../../support/repository';
import { Agent, LOG } from '../support';
import { ARCHIVE, allRounds, branchLog, MIRROR, round, SAVED_AS, textsIn } from './support';

/** Dies at its nth change to the disk, half-way through if that is an append. Its lock is aged, to save the wait. */
const killer = new Folder().write({
  'die.cjs': `const fs = require('fs'); let count = 0;
    for (const name of ['renameSync', 'rmSync', 'writeSync', 'appendFileSync', 'copyFileSync']) {
      const real = fs[name];
      fs[name] = (...args) => {
        if (name === 'writeSync' && typeof args[4] !== 'number' || ++count !== +process.env.DIE_AT) return real(...args);
        if (name === 'writeSync') real(args[0], args[1], 0, args[3] >> 1, args[4]);
        try { fs.utimesSync('.git/leftoff/lock', 0, 0); } catch {}
        process.kill(process.pid, 'SIGKILL');
      };
    }`,
});

/** Whether it was killed. If not, it must have succeeded. */
async function leftoff(shop: Folder, args: string[], dieAt = 0) {
  const child = spawn(process.execPath, ['-r', killer.path('die.cjs'), inject('cli'), 'log', ...args], {
    cwd: shop.root,
    env: { ...process.env, DIE_AT: String(dieAt) },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const [code] = await once(child, 'exit');
  if (!dieAt) expect(code).toBe(0);
  return code !== 0;
}

function stop({ folder, id }: HookedAgent, dieAt: number) {
  const payload = { session_id: id, cwd: folder.root, last_assistant_message: 'Tuned the cart totals.' };
  spawnSync(process.execPath, ['-r', killer.path('die.cjs'), HOOK, 'claude', 'Stop'], {
    cwd: folder.root,
    env: { ...process.env, DIE_AT: String(dieAt) },
    input: JSON.stringify({ ...payload, hook_event_name: 'Stop' }),
  });
}

function journal(save = SAVED_AS[0][1], statuses = Array(12).fill('DONE')) {
  const log = (name) =>
    statuses
      .map((status, index) =>
        round(index + 1, { status, prompt: `${name} ${index}`, files: `src/${'abc'[index % 3]}.ts` }),
      )
      .join('\n');
  return repository().write({
    [LOG]: save(log('main')),
    [ARCHIVE]: save(log('archive')),
    '.devlog/devlog.side.md': save(branchLog('side', log('side'))),
    '.devlog/devlog.x.md': `# Kept log\n\n${round(1, { prompt: 'x' })}\n${round(2, { prompt: 'x' })}`,
  });
}

const COMMANDS = [
  ['compact'],
  ['keep', '--yes'],
  ['keep-all', '--yes'],
  ['lessons', 'add', '--topic', 'tax', '--text', 'Round once.'],
  ['overview'],
  ['timeline', '--all-branches'],
  ['promote', '--rule', 'Round once.'],
];

const step = fc.record({
  args: fc.constantFrom(...COMMANDS),
  dieAt: fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 24 }), fc.integer({ min: 1, max: 12 })),
  /** For each turn, where its stop hook dies. */
  turns: fc.array(fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 8 })), { maxLength: 2 }),
  after: fc.constantFrom('nothing', 'nothing', 'git clean', 'switch'),
});

it('holds each round exactly once after any commands, real hooks beside them, and kills of both', {
  timeout: 600_000,
}, async () => {
  const statuses = fc.array(fc.constantFrom('DONE', 'DONE', 'DONE', 'BLOCKED'), { minLength: 8, maxLength: 16 });
  const steps = fc.array(step, { minLength: 3, maxLength: 5 });
  const property = fc.asyncProperty(fc.constantFrom(...SAVED_AS), statuses, steps, async ([, save], each, sequence) => {
    const shop = journal(save, each);
    let known = allRounds(shop);
    for (const [index, { args, dieAt, turns, after }] of sequence.entries()) {
      const agent = new HookedAgent(connected(undefined, shop), 'claude', `session-${index}`);
      const running = leftoff(shop, args, dieAt);
      const prompts = turns.map((hookDiesAt, turn) => {
        agent.prompt(`turn ${index}.${turn}`);
        stop(agent, hookDiesAt);
        return `turn ${index}.${turn}`;
      });
      await running;
      agent.send('SessionEnd', { reason: 'other' });
      await shop.run('startLog');
      const now = allRounds(shop);
      const added = now.filter((text) => !known.includes(text));
      expect(now.filter((text) => known.includes(text))).toEqual(known);
      expect(added.map((text) => /turn \d\.\d/.exec(text)?.[0]).sort()).toEqual(prompts);
      expect(textsIn(shop, MIRROR)).toEqual(textsIn(shop));
      known = now;
      if (after === 'git clean') shop.git('clean', '-fdx');
      if (after === 'switch')
        shop.git('switch', '-C', shop.git('branch', '--show-current') === 'main' ? 'side' : 'main');
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 8, endOnFailure: true });
});

const REGROUP = JSON.stringify([{ name: 'y', rounds: ['devlog.x.md:1-2', 'devlog.md:1-3', 'devlog.side.md:1-12'] }]);
const REWRITES = [[['compact']], [['keep-all', '--yes', '--plan', REGROUP]]];

/** Gives `check` a journal in which the command was killed at each of its steps in turn. */
async function afterEachKill(args: string[], check: (shop: Folder, before: string[]) => Promise<void>) {
  for (let [dieAt, isKilled] = [1, true]; isKilled; dieAt++) {
    const shop = journal();
    await shop.run('startLog');
    const before = allRounds(shop);
    isKilled = await leftoff(shop, args, dieAt);
    await check(shop, before);
  }
}

it.each(REWRITES)(
  'is all or nothing wherever %j is killed, also if another program appends before the next write',
  { timeout: 300_000 },
  async (args) => {
    const outcomes = new Set();
    await afterEachKill(args, async (shop, before) => {
      for (const folder of ['.devlog', MIRROR]) expect(allRounds(shop, folder)).toEqual(expect.arrayContaining(before));
      appendFileSync(shop.path(LOG), `\n${round(99)}`);
      await shop.run('startLog');
      expect(allRounds(shop).filter((text) => !text.startsWith('## Round 99 '))).toEqual(before);
      expect(shop.read(LOG).split(round(99))).toHaveLength(2);
      expect(textsIn(shop, MIRROR)).toEqual(textsIn(shop));
      outcomes.add(
        Object.values(textsIn(shop))
          .map((text) => text.split('## Round').length)
          .join(),
      );
    });
    expect(outcomes.size).toBe(2);
  },
);

it.each(REWRITES)('doubles no round if the logs are edited after a kill in %j', { timeout: 300_000 }, (args) =>
  afterEachKill(args, async (shop, before) => {
    const logs = [LOG, '.devlog/devlog.side.md', '.devlog/devlog.x.md'].filter((path) => shop.has(path));
    for (const path of logs) shop.write({ [path]: `${shop.read(path)}\n## Remember\nThe till.\n` });
    shop.write({ [LOG]: `# Tea shop\n${shop.read(LOG).replace('main 11', 'main eleven')}` });
    await shop.run('startLog');
    expect(allRounds(shop)).toEqual(before.map((text) => text.replace('main 11', 'main eleven')).sort());
    expect(shop.read(LOG)).toMatch(/^# Tea shop\n.*main 10.*main eleven/s);
    for (const path of logs) expect(shop.read(path).split('## Remember\nThe till.')).toHaveLength(2);
  }),
);

it.each(REWRITES)('doubles no round if git clean follows a kill in %j', { timeout: 300_000 }, (args) =>
  afterEachKill(args, async (shop, before) => {
    shop.git('clean', '-fdx');
    await shop.run('startLog');
    expect(allRounds(shop)).toEqual(before);
  }),
);

it('closes a round once if git clean follows a kill in its closing', { timeout: 300_000 }, async () => {
  for (let [dieAt, isKilled] = [1, true]; isKilled; dieAt++) {
    const shop = repository().write({ [LOG]: '' });
    const agent = new Agent(shop);
    await agent.turn('First');
    await agent.prompt('Second');
    isKilled = await leftoff(shop, ['pause'], dieAt);
    shop.git('clean', '-fdx');
    await shop.run('pauseLog');
    expect(allRounds(shop).map((text) => /First|Second/.exec(text)?.[0])).toEqual(['First', 'Second']);
  }
});

it('keeps the log whole and loses no round when the disk fills in the middle of it', async () => {
  const fullDisk = new Folder().write({
    'full.cjs': `const fs = require('fs'), write = fs.writeSync;
      fs.writeSync = (...args) => {
        if (typeof args[4] !== 'number') return write(...args);
        write(args[0], args[1], 0, args[3] >> 1, args[4]);
        throw Object.assign(new Error('No space'), { code: 'ENOSPC' });
      };`,
  });
  const shop = repository();
  const agent = new Agent(shop);
  await agent.turn('First');
  await agent.prompt('Second');
  const before = shop.readLog();
  const env = { ...process.env, NODE_OPTIONS: `-r ${JSON.stringify(fullDisk.path('full.cjs'))}` };
  expect(shop.cli(['log', 'pause'], { env }).stderr).toContain('the disk is full');
  expect(shop.readLog()).toBe(before);
  await shop.run('pauseLog');
  expect(allRounds(shop).map((text) => /First|Second/.exec(text)?.[0])).toEqual(['First', 'Second']);
});
