import { expect, test } from 'vitest';
import { ClaudeTranscript } from '../core/transcripts/support';
import { Agent, connected } from './support';

test('an agent is told what a person reads, also of a session that no hook heard', async () => {
  const shop = connected();
  const session = new ClaudeTranscript(shop.root).prompt('Rework the checkout, but never touch the payment tables.');
  for (let page = 0; page < 60; page++)
    session.prompt(`Restyle page${page} with widget${page}`).reply(`Widget${page} is in.`);
  const { brief } = await shop.run('resume', { peek: true });
  const told = new Agent(shop).start();
  expect(told).toContain(brief.slice(0, brief.indexOf('\n\n## Continue in an agent')));
  expect(told).toContain('never touch the payment tables');
  expect(Buffer.byteLength(told)).toBeLessThanOrEqual(4000);
});

test('with nothing to resume, an agent is sent under 400 bytes', () => {
  const told = new Agent(connected()).start();
  expect(told).toContain('nothing to resume');
  expect(Buffer.byteLength(told)).toBeLessThan(400);
});

test("a script's single turn does not take the place of the working session's resume command", () => {
  const shop = connected();
  for (const [id, entrypoint] of [
    ['work', 'cli'],
    ['script', 'sdk-cli'],
  ]) {
    const { path } = new ClaudeTranscript(shop.root, { id }).prompt('Change the cart', { entrypoint });
    const agent = new Agent(shop, 'claude', id);
    agent.prompt();
    agent.edit('src/cart.ts');
    agent.stop('Changed.', { transcript_path: path });
  }
  expect(shop.cli(['pause']).stdout).toContain('claude --resume work');
});

test('a failure that a hook saw gives way to the pass that only the transcript shows', async () => {
  const shop = connected();
  const agent = new Agent(shop);
  agent.prompt();
  agent.ran('npm test | tail', 'Tests: 2 failed, 3 passed');
  expect(await shop.brief()).toContain('Tests failed');
  new ClaudeTranscript(shop.root, { id: agent.id })
    .prompt('Mend the cart')
    .shell('npm test | tail', 'Tests: 2 failed, 3 passed')
    .shell('npm test', 'Tests: 5 passed');
  expect((await shop.brief()).match(/Tests (passed|failed)/g)).toEqual(['Tests passed']);
});
