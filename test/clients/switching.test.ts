import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claude } from './support/claude';
import { codex } from './support/codex';
import { Desk, leftoff } from './support/desk';

const CENTS = { text: 'Store money as cents', why: 'Floats lost a cent' };
const DONE = { say: 'Here you are.' };

test('a decision and a constraint from Claude Code, with no start, reach a new Codex session', async () => {
  const desk = new Desk(claude, codex);
  await desk.session(claude, 'Fix the rounding of totals', [
    { shell: 'echo "exports.round = Math.round;" >> src/cart.js' },
    { shell: 'node --test test.js' },
    {
      mcp: 'record',
      input: { decisions: [CENTS], constraints: ['Keep the signature of total'], attempts: ['toFixed'] },
    },
    DONE,
  ]);
  const [request] = (await desk.session(codex, 'Go on')).requests;
  const facts = [CENTS.text, CENTS.why, 'Keep the signature of total', 'Fix the rounding', 'node --test test.js'];
  for (const fact of facts) expect(request).toContain(fact);
  expect(desk.journal()).toMatch(/<decisions>\nStore money as cents.*<failed-attempts>\n- toFixed/s);
});

test('a Claude Code turn that is cut off in one home goes on in Codex in another', async () => {
  const [desk, laptop] = [new Desk(claude), new Desk(codex)];
  laptop.shop.git('remote', 'add', 'origin', desk.shop.publish().root);
  laptop.shop.git('fetch');
  laptop.shop.git('reset', '--hard', 'origin/main');
  const session = await desk.begin(claude, 'Migrate the old carts', [
    { mcp: 'record', input: { constraints: ['Keep the signature of total'] } },
    { shell: 'echo "// half done" >> src/cart.js' },
    { shell: 'node migrate.js' },
  ]);
  await expect.poll(() => desk.shop.has('migrating')).toBe(true);
  session.kill();
  rmSync(desk.shop.path('migrating'));
  await session.ended;
  desk.leftoff('push', '--yes');
  laptop.shop.cli(['key', '--set'], { env: laptop.env, input: desk.leftoff('key') });
  laptop.leftoff('pull', '--yes');
  const { requests } = await laptop.session(codex, 'Go on', [leftoff('key'), { shell: 'cat src/cart.js' }, DONE]);
  const facts = ['Keep the signature of total', 'Migrate the old carts', 'Interrupted', 'node migrate.js'];
  for (const fact of facts) expect(requests[0]).toContain(fact);
  expect(requests[2]).toMatch(/The key is not shown.*half done/s);
});

test('Codex records in its default sandbox, by MCP and by the command that it was told of', async () => {
  const desk = new Desk(codex);
  const script = [
    { shell: 'touch .git/written ~/written' },
    leftoff('decide "Round once" --why "Sums differed"'),
    { mcp: 'record', input: { decisions: [CENTS] } },
    DONE,
  ];
  await desk.session(codex, 'Choose a money type', script, { isSandboxed: true });
  expect([desk.shop.has('.git/written'), desk.home.has('written')]).toEqual([false, false]);
  expect(desk.task().decisions).toMatchObject([
    { text: 'Round once', by: 'codex' },
    { ...CENTS, by: 'codex' },
  ]);
});
