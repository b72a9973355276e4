import { describe, expect, it } from 'vitest';
import { read } from './support';

const plan = (body) => read(`# Shop\n${body}`, 'PLAN.md');

describe('a stage', () => {
  it.each([
    [
      '## Stage 1: The search index\n- About an hour\n- Memory is tight',
      'Stage 1: The search index: About an hour; Memory is tight',
    ],
    [
      '## Phase 2 - Tax\n**Goal:** right totals\n**Success criteria:**\n- Totals match',
      'Phase 2 - Tax: Goal: right totals',
    ],
    ['## 阶段 2：搜索索引\n- 大约一小时', '阶段 2：搜索索引: 大约一小时'],
  ])('is the step, if it is only described: %j', (body, step) => expect(plan(body).steps).toEqual([step]));

  it.each([
    ['- Add tax\n- Acceptance: totals match', ['Add tax']],
    ['- Added tax', []],
    ['- ✅ Cart\n- Tax', ['Tax']],
    ['Tasks:\n- Cart\n- Tax', ['Cart', 'Tax']],
    ['- About an hour\n\n**狀態（Status）**: Complete', []],
  ])('yields to the work under it: %j', (body, steps) => {
    expect(plan(`## Phase 1: The till\n${body}`).steps).toEqual(steps);
  });

  it('keeps its decisions apart', () => {
    expect(plan('## Stage 1: The till\n- About an hour\n- Decision: cents for money')).toMatchObject({
      steps: ['Stage 1: The till: About an hour'],
      decisions: ['cents for money'],
    });
  });

  it('is no step in a report', () => {
    expect(read('# Handoff\n## Phase 1: The till\nIt was slower than we thought.').steps).toEqual([]);
  });
});

it.each([
  ['- [ ] 2.1 Add tax\n- [ ] 1.5x faster search', ['Add tax', '1.5x faster search']],
  ['- [ ] Backups are on ✅\n- [ ] Mark paid orders with ✅', ['Mark paid orders with ✅']],
  ['## To do\n✅ **Cart**\n- Totals\n\n⬜ **Till**\n- Cash\n- Cards', ['Till: Cash; Cards']],
  ['- [ ] 0.47~0.53 is the range to try\n- [ ] 2.5 MB at most', ['0.47~0.53 is the range to try', '2.5 MB at most']],
  ['## 需要修改的文件\n- `cart.ts`：税率', []],
  ['## 次に行うこと\n- 税率を足す', ['税率を足す']],
])('the steps of %j are %j', (body, steps) => expect(plan(body).steps).toEqual(steps));

it('takes what someone has to confirm for a question', () => {
  expect(plan('## 需要店长确认\n- 退款期限')).toMatchObject({ steps: [], questions: ['退款期限'] });
});

it.each(['**Current focus:** Coupons — in progress', '## Current focus\n- Coupons — in progress'])(
  'takes %j for the goal alone',
  (note) => expect(read(note)).toMatchObject({ goal: 'Coupons — in progress', steps: [] }),
);

it.each([
  ['# 实施计划：结账页改版\n## 背景\n太慢。', '结账页改版'],
  ['## Summary\nThis was the third day of work.', undefined],
])('the goal of %j is %j', (note, goal) => expect(read(note).goal).toBe(goal));

it.each(['Make the till safe in stores:', 'Run the till on phones:'])('keeps the lead of the goal "%s"', (lead) => {
  expect(plan(`## Goal\n${lead}\n- No balance below zero.`).goal).toBe(lead.slice(0, -1));
});

it('takes no heading from quoted Markdown that has fences of its own', () => {
  const quoted = '```markdown\n## Help\n```sh\nshop help\n```\n## Lost cards\n```';
  const { steps } = plan(`## Task 1: Write the help\n${quoted}\n**Step 2: Commit**\n## Task 2: Add the till`);
  expect(steps).toEqual([expect.stringMatching(/^Write the help/), 'Add the till']);
});

it('takes every labelled list of orders under known issues, but for a deferred one', () => {
  const lists =
    'Highest priority for the opening:\n- Add tax\n\nStability work:\n- Fix the till\n- Test refunds\n\nDeferred:\n- Add tips';
  expect(read(`# Shop\n## Known issues / Launch gaps\n${lists}`).steps).toEqual([
    'Add tax',
    'Fix the till',
    'Test refunds',
  ]);
});
