import { expect, it } from 'vitest';
import { Agent, connected } from './support';

function onBranch() {
  const shop = connected();
  shop.git('switch', '-c', 'wip');
  return { shop, agent: new Agent(shop) };
}

it('suggests the first real request as the goal of a task that an agent opened, and commits no word of it', async () => {
  const { shop, agent } = onBranch();
  for (const prompt of ['hi', 'Can you add coupon codes to the checkout page?']) {
    agent.prompt(prompt);
    agent.stop();
  }
  agent.prompt('Write tests for the rounding');
  agent.leftoff('decide', 'Store cents', '--why', 'No rounding');
  const suggestedGoal = { text: 'add coupon codes to the checkout page', source: 'the request' };
  expect(await shop.task()).toMatchObject({ suggestedGoal });
  expect(await shop.brief()).toContain(`Suggested from the request: ${suggestedGoal.text}`);
  await shop.run('handoff');
  await shop.run('finish', { retro: true, topic: 'prices' });
  shop.git('add', '--all');
  expect(shop.git('diff', '--cached')).not.toMatch(/coupon/);

  // The next task has a request of its own. This one is recorded as MCP does it.
  agent.stop();
  agent.prompt('Migrate the orders table to Postgres');
  await shop.run('addStep', { text: 'Dump it' });
  agent.stop();
  expect((await shop.task()).goal).toBe('Migrate the orders table to Postgres');
});

it('keeps the branch where no prompt says what the work is', async () => {
  const { shop, agent } = onBranch();
  agent.prompt('continue');
  agent.leftoff('step', 'add', 'Round');
  agent.stop();
  expect((await shop.task()).goal).toBe('Work on wip');
});

it("gives the next agent the first request and the user's rules, though nothing was recorded", () => {
  const { shop, agent } = onBranch();
  const opening = 'Add coupon codes to checkout. Never change the signature of total().';
  for (const prompt of [opening, ...Array(5).fill('Go on.')]) {
    agent.prompt(prompt);
    agent.stop();
  }
  const told = '- Round 1: Add coupon codes to checkout.\n- Constraint: Never change the signature of total().';
  expect(agent.start('compact')).toContain(told);
  expect(new Agent(shop, 'codex', 'two').start()).toContain(told);
});

it('on the main branch, passes on no rule of a session that is long over', () => {
  const shop = connected();
  const [old, agent] = [new Agent(shop, 'claude', 'old'), new Agent(shop)];
  old.prompt('Never commit during this review.');
  old.stop();
  for (const prompt of ['Never add a package.', ...Array(5).fill('Go on.')]) {
    agent.prompt(prompt);
    agent.stop();
  }
  expect(agent.start('compact').match(/Constraint: .*/g)).toEqual(['Constraint: Never add a package.']);
});
