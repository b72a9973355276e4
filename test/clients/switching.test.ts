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
