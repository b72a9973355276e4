import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { read } from './support';

describe('steps', () => {
  it.each([
    '## Next steps',
    '### 4. 🚀 Recommended Next Steps (in order)',
    "## What's Left to Build",
    '**Remaining work:**',
    'TODO:',
    '## Billing next steps (owner: ops)',
    'Still to do\n-----------',
    '## 三、下一步計畫',
    '## 待办事项（按优先级）',
  ])('are found under %j', (heading) => {
    expect(read(`# Shop handoff\n\n${heading}\n* Round the total\n\n## Notes\n- Prices are cents\n`).steps).toEqual([
      'Round the total',
    ]);
  });

  it.each([
    '## Next.js setup',
    '## Pending orders table',
    '## Out of scope',
    '## Steps to reproduce',
    '## Done and next',
  ])('are not found under %j', (heading) =>
    expect(read(`# Shop handoff\n${heading}\n- Round the total\n`).steps).toEqual([]),
  );

  it.each([
    '[x] Add tax',
    '✅ Add tax',
    'Add tax ✔',
    '~~Add tax~~ last week',
    '[ ] ~~Add tax~~',
    '**DONE** Add tax',
    'Add tax (done 2026-03-01)',
    'Add tax — fixed',
    'Added tax',
    'Add tax\n  - Status: Completed',
    '计算税费（已完成）',
    '[-] Add tax',
    'None.',
    '[Describe the next step]',
  ])('leave out %j', (item) => {
    expect(read(`## Next\n- ${item}\n- Verify that the import is complete\n`).steps).toEqual([
      'Verify that the import is complete',
    ]);
  });

  it('are open boxes wherever they stand, but for criteria and code', () => {
    const note =
      '## Checkout\n- [ ] Coupons\n  - [x] Parse codes\n  - [ ] Refuse old codes\n- A remark\n## Acceptance criteria\n- [ ] It is fast\n```\n- [ ] Sample\n```';
    expect(read(note).steps).toEqual(['Refuse old codes']);
  });

  it("are the marked ones of a plan's phases, and all of a plan without marks", () => {
    const phases =
      '## Phases\n### Phase 1: Cart\n- [x] Add totals\n### Phase 2: Coupons\n-[ ] Parse codes\n-**Status:** in progress\n- **状态：** pending\n- [pending] Show them\n- A remark';
    expect(read(phases).steps).toEqual(['Parse codes', 'Show them']);
    expect(read('# Plan\n## Implementation steps\n1. Add the table\n## Risks\n- Locks').steps).toEqual([
      'Add the table',
    ]);
  });

  it('are the open rows of a table', () => {
    const note =
      '## Phases\n| # | Task | Status |\n|-|-|-|\n| 1 | Cart | ✅ Done |\n| 2 | **Coupons** | 🚧 In progress |\n| 3 | Refunds | Not started |';
    expect(read(note).steps).toEqual(['Coupons', 'Refunds']);
  });

  it('are headings that give an order, and not those that only group', () => {
    const note =
      '## Next steps\nThese are in order.\n### 1. Fix the login\nIt drops the cookie.\n### Frontend\n- Show the total\n### Step 3: Add tax ✅\n- In `tax.ts`';
    expect(read(note).steps).toEqual(['Fix the login: It drops the cookie.', 'Show the total']);
  });

  it('come from the newest dated section', () => {
    const day = (date, step) => `## Session ${date}\n### Next\n- ${step}\n`;
    expect(read(`# Log\n${day('2026-03-01', 'Add tax')}${day('2026-03-04', 'Add refunds')}`).steps).toEqual([
      'Add refunds',
    ]);
  });

  it('are wishes only when nothing else is left', () => {
    const wishes = '## Future ideas\n- Gift cards\n';
    expect(read(`## Next\n- Add tax\n${wishes}`).steps).toEqual(['Add tax']);
    expect(read(`## Next\n- ~~Add tax~~\n${wishes}`).steps).toEqual(['Gift cards']);
  });

  it('are plain bullets in a to-do file, and not elsewhere', () => {
    const list = '- Add tax\n- Add refunds\n\n## Done\n- Cart\n';
    expect(read(list, 'TODO.md').steps).toEqual(['Add tax', 'Add refunds']);
    expect(read(list).steps).toEqual([]);
  });
});

describe('decisions', () => {
  it('are read from lists, tables, headings and labels, with their why', () => {
    const { items } = read(`# Handoff
## Key decisions
- Keep cents, because floats drift
### Storage
**Decision**: Use SQLite
**Rationale**: One file
## 关键决策
| 决策 | 原因 |
|---|---|
| 不用缓存 | 数据很小 |
## Notes
**Decision:** Ship on Monday`);
    expect(items.map(({ text, why }) => [text, why])).toEqual([
      ['Keep cents, because floats drift', 'because floats drift'],
      ['Storage: Use SQLite', 'One file'],
      ['不用缓存', '数据很小'],
      ['Ship on Monday', undefined],
    ]);
  });

  it('are not what is still weighed, or was taken back', () => {
    const note = read(`## Active Decisions and Considerations
- Use Redis or not?
- **Search**: Evaluating two engines
- ~~Use floats~~
- Use cents
### Considerations
- Speed matters
## Decisions needed
- Which carrier`);
    expect(note).toMatchObject({ decisions: ['Use cents'], questions: ['Which carrier'] });
  });
});

it.each([
  [
    '# Active Context\n## Current Work Focus\nMoving checkout to the new payment API. It began in May.',
    'Moving checkout to the new payment API.',
  ],
  ['# Handoff\n**Goal:** Accept coupons\n## Next\n- Add tax', 'Accept coupons'],
  ['# 交接\n## 当前任务\n- 修复登录超时', '修复登录超时'],
  ['# Plan: Move sessions to Postgres\n## Steps\n1. Add the table', 'Move sessions to Postgres'],
  ['## Current Focus\n* [2026-03-01 10:00:00] - Cart totals\n* [2026-03-02 09:00:00] - Coupon codes', 'Coupon codes'],
  ['# Handoff: Tea Shop Web (night session)', undefined],
  ['# Handoff\n## 2026-03-01: Cart totals\n## 2026-03-04: Coupon codes', 'Coupon codes'],
  ['## Focus\n- **Phase:** Two\n- **Objective:** Accept coupons', 'Accept coupons'],
  ['# Shop Handoff\nThis file tracks the work.\n## Current Focus\n[What is being worked on]', undefined],
])('the goal of %j is %j', (note, goal) => expect(read(note).goal).toBe(goal));

it('reads rules and failed attempts', () => {
  const note = read("## Ground rules\n- Never push to main\n## What didn't work\n- A lock file: NFS ignores it\n");
  expect(note).toMatchObject({ constraints: ['Never push to main'], attempts: ['A lock file: NFS ignores it'] });
});

it('reads any text, the same with a BOM and CRLF, and cites lines that exist', () => {
  const line = fc.tuple(
    fc.constantFrom('', '# ', '## ', '- ', '  - ', '- [ ] ', '1. ', '| ', '> ', '**', '```', '---'),
    fc.oneof(
      fc.constantFrom('Next steps', 'Decisions', 'Goal: Add tax', 'Why: it is fast', 'Done', 'Add tax'),
      fc.string(),
    ),
  );
  const property = fc.property(fc.array(line, { maxLength: 30 }), (parts) => {
    const lines = parts.map((part) => part.join(''));
    const note = read(lines.join('\n'));
    expect(read(`\ufeff${lines.join('\r\n')}`)).toEqual(note);
    for (const item of note.items) expect(lines[item.line - 1]?.trim()).toBeTruthy();
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
