import { describe, expect, it } from 'vitest';
import { read } from './support';

const note = (...sections) => read(`# Shop\n${sections.join('\n')}`);

describe('a list of orders under a title that names no work', () => {
  const orders = '- Add tax\n- Check the till\n- Do not touch the schema\n- Fix refunds';

  it('is work, unless the note has a list of its own', () => {
    expect(note('## Needs Ana', orders).steps).toEqual(['Add tax', 'Check the till', 'Fix refunds']);
    expect(note('## Checkout', orders, '## Next\n- Ship it').steps).toEqual(['Ship it']);
  });

  it('is a routine if it is numbered', () => {
    expect(note('## Evening', '1. Commit the work\n2. Push the branch').steps).toEqual([]);
  });

  it.each(['## Release process', '## What changed', 'For each issue:', '## Gotchas', '## 2026-01-02', '## v1.2'])(
    'is none under %j',
    (title) => expect(note(title, orders).steps).toEqual([]),
  );
});

it.each([
  'Deployment (not done yet)',
  'Rollout plan',
  'Review leftovers',
  'Before the first demo',
  'Waiting on the bank',
  'Manual steps required',
  'Your first task',
  'Way forward',
  'Planned work',
  'Unresolved items',
  'Blocked on the bank',
  'Needed from Ana',
  'Recommended path',
  'Long-term goals',
  '接手步驟',
  '待批准执行',
  '下一輪',
  '馬上要做的事',
  '必须继续验证的部分',
])('%j lists steps', (title) => expect(note(`## ${title}\n- Tax tables`).steps).toEqual(['Tax tables']));

it.each([
  'Roadmap history',
  'Deferred loading',
  'Maintenance',
  'Short-term memory',
  'Remaining risks',
  'Decision tree',
  'Completed next steps',
  'Old to-dos',
  'Next steps (superseded)',
  '未決風險',
  '下一步按钮',
  '已完成的待办',
  '尚未提交的改动',
])('%j lists nothing to do or decide', (title) => {
  expect(note(`## ${title}\n- Tax tables`)).toMatchObject({ steps: [], decisions: [], questions: [] });
});

it.each(['Decisions not yet taken', 'Not yet decided', '待用户决定'])('%j lists questions', (title) => {
  expect(note(`## ${title}\n- Tax tables`)).toMatchObject({ decisions: [], questions: ['Tax tables'] });
});

it.each(['Where I left off', 'How to continue'])('takes only what asks for work from %j', (title) => {
  expect(note(`## ${title}\n1. Run the shop\n2. The cart works\n3. Add tax`).steps).toEqual(['Add tax']);
});

it.each(['Chosen approach', '定案', 'The till (decided with Ana)', 'Questions resolved today', '已确认的方案', '取捨'])(
  '%j lists decisions',
  (title) => expect(note(`## ${title}\n- Cents`)).toMatchObject({ decisions: ['Cents'], questions: [] }),
);

it.each(['Key insights', 'Pitfalls', 'Useful references in the code', 'Exit condition', 'Quick start next session'])(
  '%j is neither a step nor a decision',
  (title) => {
    const aside = `### ${title}\n- The till is slow`;
    expect(note('## Next\n- Add tax', aside, '## Decisions\n- Cents', aside)).toMatchObject({
      steps: ['Add tax'],
      decisions: ['Cents'],
    });
  },
);

it('takes no uncommitted file for a step', () => {
  expect(note('## Pending, not yet committed\n- `till.ts`: rounding').steps).toEqual([]);
});

it('takes no role from a path', () => {
  expect(note('## Next', 'Tax, as in docs/notes/tax.md:', '1. The table').steps).toEqual(['The table']);
});

it('takes what a roadmap has for now, and leaves its wishes', () => {
  const roadmap = '## Roadmap\n### Phase 1: Now\n- Add tax\n### Later\n- Gift cards';
  expect(note('## Loose ends\n- Receipts', roadmap).steps).toEqual(['Add tax', 'Receipts']);
});

it('takes no quoted tick for a mark', () => {
  expect(note('## Next\n- Add a "✓ Paid" badge').steps).toHaveLength(1);
});

it.each(['**1.** Add tax\n**2.** Add refunds', '**1. Add tax** now\n**2. Add refunds** too'])(
  'reads the bold numbers of %j as a list',
  (list) => expect(note('## Next', list).steps).toHaveLength(2),
);

it.each(['Vite, chosen over webpack for its speed', 'Use Vite instead of webpack.'])('%j is a decision', (text) => {
  expect(note(`## Stack\n- ${text}`).decisions).toEqual([text]);
});

it.each([
  ["## What we're doing\nAdding tax", 'Adding tax'],
  ['## Current focus\nThe shop has been open since the spring. We are adding tax.', 'We are adding tax.'],
  ['**Session:** adding tax to the till', 'adding tax to the till'],
  ['**Session:** 12 (evening)', undefined],
  ['## Goal\nTwo things:\n1. Tax\n2. Refunds', 'Tax; Refunds'],
  ['## Goal (sprint 1: the till)\nAccept coupons.', 'Accept coupons.'],
  ['## User request\nAccept coupons.', 'Accept coupons.'],
  ['## Goal of this branch\nAccept coupons.', 'Accept coupons.'],
  ['## The project in one line\nA shop for tea.', 'A shop for tea.'],
  ['## 项目与目标\n- 一家茶店。目标：支持优惠券', '支持优惠券'],
  ['The cart works. The goal is to accept coupons.', 'The goal is to accept coupons.'],
  ['## Current item\nNone in flight.', undefined],
  ['## Next\n### Goal\nAccept coupons.\n### Steps\n1. Add the table', 'Accept coupons.'],
])('finds the goal of %j', (body, goal) => expect(note(body).goal).toBe(goal));
