import { describe, expect, it } from 'vitest';
import { read } from './support';

const steps = (body) => read(`# Shop\n${body}`).steps;

it.each([
  '店长希望后续：\n- 回复简短一些',
  'Then: the till manual and the price list.',
  '| Topic | State |\n|-|-|\n| The colours of every if/then/else in a receipt | Blue |',
])('%j names no step', (body) => expect(steps(body)).toEqual([]));

it.each(['建议策略：\n1. 小步前进', 'Tips:\n- Small commits are easier'])(
  'takes no advice for a step: %j',
  (advice) => {
    expect(steps(`## Remaining work\n- Tax\n\n${advice}`)).toEqual(['Tax']);
  },
);

it('reads every row of a table of decisions as one', () => {
  const table = '## Decisions\n| Decision | Why |\n|-|-|\n| Back/next links | Less scrolling |';
  expect(read(table)).toMatchObject({ steps: [], decisions: ['Back/next links'] });
});

describe('a remark on how things stand', () => {
  const work = ['Refunds', 'Receipts: the printer is away', 'Check that totals are right', 'Tax is not implemented'];
  const list = ['The till is slow on Mondays.', '目前只收现金', ...work].map((text) => `- ${text}`).join('\n');

  it.each(['Not done', 'Loose ends', 'Remaining checks and known limits', '没做的部分'])(
    'is no step under %j',
    (title) => expect(steps(`## ${title}\n${list}`)).toEqual(work),
  );

  it('is one in a to-do list, or with a box', () => {
    expect(steps('## To do\n- The till is slow\n## Not done\n- [ ] Totals are right')).toHaveLength(2);
  });
});

describe('a question', () => {
  const questions = (title, text, path) => read(`# Shop\n## ${title}\n- ${text}`, path).questions;

  it.each(['Do we round? No, cents are exact.', 'Which bank?\n  - Answer: ours', '要开发票吗？不用，收据即可'])(
    'is left out once answered: %j',
    (text) => expect(questions('Open questions', text)).toEqual([]),
  );

  it('is answered by what follows it in a plan, unless it is called open', () => {
    expect(questions('Key questions', 'Which bank? The local one.', 'PLAN.md')).toEqual([]);
    expect(questions('Key questions', 'Which bank? TBD', 'PLAN.md')).toHaveLength(1);
    expect(questions('Open questions', 'Which bank? Fees differ.', 'PLAN.md')).toHaveLength(1);
    expect(questions('Questions', 'Which bank? No idea yet.')).toHaveLength(1);
  });
});

describe('a log', () => {
  it.each([
    ['[Session 1]', '[Session 2 - Archive]'],
    ['=== 2026-01-02 ===', '=== 2026-01-03 ==='],
  ])('in plain text gives the last next step: %j', (first, second) => {
    const log = `${first}\nDONE:\n  - Cart\nNEXT:\n  The till\n---\n\n${second}\nNEXT:\n  Tax tables\n---`;
    expect(read(log, 'progress.txt').steps).toEqual(['Tax tables']);
  });

  it('tells two sessions of one day apart, whatever their subjects', () => {
    const entries = ['1: Cart, 2026-01-02', '2: Till, 2026-01-03', '3: Archive, 2026-01-03'];
    expect(steps(entries.map((entry, at) => `## Session ${entry}\nNext: shelf ${at}`).join('\n'))).toEqual(['shelf 2']);
  });

  it('in bullets gives no step of an earlier day', () => {
    const [old, recent] = ['- 2026-01-02：购物车可用\n- 下一步：做收银台', '- 2026-01-05：收银台可用'];
    expect(steps(`${recent}\n${old}`)).toEqual([]);
    expect(steps(`${old}\n${recent}\n- 下一步：做退款页`)).toEqual(['做退款页']);
  });

  it('is not a list of steps with due dates', () => {
    expect(steps('## Next\n- 2026-01-02: open the till\n- 2026-01-05: count the stock')).toHaveLength(2);
  });
});

it.each([
  ['## 当前主要任务：支持优惠券', '支持优惠券'],
  ['## What it is\nA shop for tea.', 'A shop for tea.'],
  ['目标：让接手的人尽快看懂代码。', undefined],
])('the goal of %j is %j', (body, goal) => expect(read(`# Shop\n${body}`).goal).toBe(goal));
