import { renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Folder, repository } from '../support/repository';
import { Agent, connected, contextOf, rounds, withTask } from './support';

function shell(agent, folder, ...args) {
  const env = { ...process.env, CLAUDE_CODE_SESSION_ID: agent.id };
  const { status, stdout, stderr } = folder.cli([...args, '--json'], { env });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

test('a session keeps the task that it was briefed on, and takes no other when that is finished', async () => {
  const shop = await withTask();
  const [first, second] = [new Agent(shop, 'claude', 'first'), new Agent(shop, 'claude', 'second')];
  first.start();
  shell(second, shop, 'start', 'Fix the footer');
  expect(first.start('compact')).toMatch(/## Goal\W+Accept coupons/);
  shell(first, shop, 'finish');
  expect(shell(first, shop, 'show').task).toBeNull();
  expect(shell(second, shop, 'show').task.goal).toBe('Fix the footer');
  expect((await shop.task()).goal).toBe('Fix the footer');
});

test("a Codex subagent's shell, which has a thread of its own, works on its session's task", async () => {
  const shop = connected();
  const env = { ...process.env, CODEX_SESSION_ID: 'parent', CODEX_THREAD_ID: 'parent' };
  shop.cli(['start', 'Accept coupons'], { env });
  await shop.run('start', { goal: 'Fix the footer' });
  expect(shop.cli(['show'], { env: { ...env, CODEX_THREAD_ID: 'child' } }).stdout).toContain('Accept coupons');
});

test('a session takes its task to a new branch, and only visits an old one with it', async () => {
  const shop = connected();
  const agent = new Agent(shop, 'claude', 'visitor');
  shop.git('switch', '-c', 'coupons');
  shell(agent, shop, 'start', 'Accept coupons');
  shop.git('switch', 'main');
  shell(agent, shop, 'decide', 'Round once', '--why', 'Sums differed');
  expect(await shop.task()).toBeNull();
  shop.git('switch', '-c', 'more');
  shell(agent, shop, 'step', 'add', 'Add a test');
  expect(await shop.task()).toMatchObject({ branch: 'more', decisions: [{ text: 'Round once' }] });
});

test("an agent's start names an unnamed task only in the session that opened it", async () => {
  const shop = connected();
  const [first, second] = [new Agent(shop, 'claude', 'opener'), new Agent(shop, 'claude', 'later')];
  shell(first, shop, 'constraint', 'add', 'Only touch README.md');
  shell(second, shop, 'start', 'Fix the footer');
  expect(shell(second, shop, 'show').task.constraints).toEqual([]);
  shell(first, shop, 'start', 'Reword the README');
  expect(shell(first, shop, 'show').task.constraints).toHaveLength(1);
  expect((await shop.run('listTasks')).tasks).toHaveLength(2);
});

test('a turn that enters another connected repository stays one round of its own, in its own task', async () => {
  const [shop, library] = [await withTask(), await withTask()];
  const agent = new Agent(shop, 'claude', 'walker');
  const away = new Agent(library, 'claude', 'walker');
  agent.start();
  agent.prompt('Add the tax');
  agent.edit('src/tax.ts');
  expect(away.edit('src/rate.ts')).toBe('');
  shell(agent, library, 'decide', 'Round once', '--why', 'Sums differed');
  away.stop();
  expect(rounds(shop)).toEqual([expect.stringMatching(/src\/tax\.ts.*\.\.\/shop \w+\/src\/rate\.ts.*DONE/s)]);
  expect(rounds(library)).toEqual([]);
  expect([(await shop.task()).decisions.length, (await library.task()).decisions.length]).toEqual([1, 0]);
});

test('a round lists the commits that it made in a work tree, and the next prompt sees no drift', async () => {
  const shop = await withTask();
  const agent = new Agent(shop, 'claude', 'committer');
  agent.start();
  agent.prompt('Add the tax');
  shop.git('worktree', 'add', '-b', 'tax', '.claude/worktrees/tax');
  const tree = new Folder(shop.path('.claude/worktrees/tax'));
  const inTree = new Agent(tree, 'claude', 'committer');
  inTree.send('PreToolUse', inTree.call('Bash', { command: 'git commit -am Tax' }));
  const commit = tree.commit('Add the tax', { 'src/tax.ts': '1\n' });
  inTree.ran('git commit -am Tax');
  inTree.stop();
  expect(rounds(shop)).toEqual([expect.stringContaining(commit.slice(0, 7))]);
  expect(agent.prompt('Go on')).not.toContain('The branch was');
  expect(await shop.findings()).toEqual([]);
});

test.each(['the work tree that it entered', 'the first one again'])(
  'a turn that edits in two work trees and ends in %s leaves no drift in either',
  async (end) => {
    const shop = await withTask();
    const agent = new Agent(shop, 'claude', 'editor');
    agent.start();
    // Leave points are kept to the second.
    await sleep(1000);
    agent.prompt('Add the tax');
    agent.edit('src/cart.ts');
    shop.git('worktree', 'add', '-b', 'tax', '.claude/worktrees/tax');
    const tree = new Folder(shop.path('.claude/worktrees/tax'));
    const inTree = new Agent(tree, 'claude', 'editor');
    shell(inTree, tree, 'save');
    await sleep(1000);
    inTree.edit('src/tax.ts');
    (end.includes('entered') ? inTree : agent).stop();
    const drift = async (folder) => (await folder.findings()).filter(({ code }) => code === 'workspace-drift');
    expect([await drift(shop), await drift(tree)]).toEqual([[], []]);
    shop.write({ 'src/cart.ts': 'later\n' });
    expect(await drift(shop)).toHaveLength(1);
  },
);

test("a session that starts in a submodule is told of the parent's task", async () => {
  const shop = await withTask();
  shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repository().root, 'lib');
  const lib = new Folder(shop.path('lib'));
  expect(contextOf(new Agent(lib).send('SessionStart'))).toContain(`Accept coupons (in ${shop.root};`);
  expect(await lib.brief()).toContain(`Accept coupons (in ${shop.root};`);
});

test('above several repositories each task is named, and to an agent those of the connected ones', async () => {
  const above = new Folder().write({ 'libs/README.md': '' });
  const other = repository();
  await other.run('start', { goal: 'Fix the footer' });
  renameSync((await withTask()).root, above.path('shop'));
  renameSync(other.root, above.path('libs/site'));
  expect(await above.brief()).toMatch(/Accept coupons.*Fix the footer/s);
  const told = contextOf(new Agent(above).send('SessionStart'));
  expect(told).toContain('Accept coupons');
  expect(told).not.toContain('Fix the footer');
});
