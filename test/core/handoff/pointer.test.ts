import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { authorAtWork, GOAL } from './support';

const marked = (text) => text.match(/leftoff:handoff/g) ?? [];

test('is offered, and written only when asked for', async () => {
  const { author } = await authorAtWork();
  expect(author.cli(['handoff']).stdout).toContain('leftoff handoff --agents-md');
  expect(author.has('AGENTS.md')).toBe(false);
  expect(author.cli(['handoff', '--agents-md']).stdout).toContain('AGENTS.md points to it.');
  await author.run('finish');
  expect(author.has('AGENTS.md')).toBe(false);
});

test('leads an agent without Leftoff to the goal, the rules, the next step and a patch that applies', async () => {
  const { author } = await authorAtWork();
  await author.run('addConstraint', { text: 'Keep the API' });
  author.write({ 'src/cart.ts': 'export const total = 1;\n' });
  await author.run('handoff', { agentsMd: true });
  const { path, patch } = await author.run('handoff', { withPatch: true });
  expect(patch.included).toEqual(['src/cart.ts']);
  author.commit('Hand off', { [path]: author.read(path), 'AGENTS.md': author.read('AGENTS.md') });

  const cloud = author.clone();
  const [, named] = /`feat\/coupons` is described in `(.+?)`/.exec(cloud.read('AGENTS.md'));
  for (const part of ['Without Leftoff', GOAL, 'Keep the API', '[ ] Reject expired codes', `git apply ${named}`])
    expect(cloud.read(named)).toContain(part);
  cloud.git('apply', named);
  expect(cloud.read('src/cart.ts')).toBe('export const total = 1;\n');
});

test.each([
  '# Rules\n\nUse tabs.\n',
  '\ufeff# Rules\r\n\r\nUse tabs.\r\n',
  '```\nx <!-- leftoff:handoff abc -->\n```\n',
])('leaves every other byte of %j, and goes when the task is finished', async (before) => {
  const { author } = await authorAtWork();
  author.commit('Add the rules', { 'AGENTS.md': before });
  await author.run('handoff', { agentsMd: true });
  const after = author.read('AGENTS.md');
  expect(after.slice(before.length)).toMatch(before.includes('\r') ? /^\r\nUnfinished .*\r\n$/ : /^\nUnfinished .*\n$/);
  await author.run('handoff');
  expect(author.read('AGENTS.md')).toBe(after);
  await author.run('finish');
  expect(author.read('AGENTS.md')).toBe(before);
});

test("follows the next task's handoff, also once it was wrapped and doubled, and outlasts another's finish", async () => {
  const { author } = await authorAtWork();
  const first = (await author.task()).id;
  await author.run('handoff', { agentsMd: true });
  const line = author.read('AGENTS.md');
  author.write({ 'AGENTS.md': `Use tabs.\n${line.replace(' Read it', '\nRead it')}${line}\nBe brief.\n` });
  author.git('switch', '-c', 'feat/refunds');
  await author.run('start', { goal: 'Refunds' });
  const { path } = await author.run('handoff');
  await author.run('finish', { task: first });
  const text = author.read('AGENTS.md');
  expect(text).toMatch(/^Use tabs\.\nUnfinished work from the branch `feat\/refunds` .*\n\nBe brief\.\n$/);
  expect([marked(text).length, text.includes(path)]).toEqual([1, true]);
});

test('goes through a link to CLAUDE.md', async () => {
  const { author } = await authorAtWork();
  symlinkSync('CLAUDE.md', author.write({ 'CLAUDE.md': '# Rules\n' }).path('AGENTS.md'));
  author.commitAll();
  await author.run('handoff', { agentsMd: true });
  expect(marked(author.read('CLAUDE.md'))).toHaveLength(1);
  expect((await author.run('handoff', { withPatch: true })).patch.included).toEqual([]);
});
