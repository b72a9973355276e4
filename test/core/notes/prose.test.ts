import { describe, expect, it } from 'vitest';
import { read } from './support';

const under = (heading, body = '- Round the total') => read(`# Shop handoff\n\n${heading}\n\n${body}\n`);

describe('a heading in its own words', () => {
  it.each([
    '## Remaining launch checks and known limits',
    '## Open threads, most urgent first',
    '## Focus areas for next week',
    '## What the checkout still needs',
    '## Remaining issues',
    '## Prioritized implementation checklist',
    '## 目前没做的部分',
    '## The one thing left for you',
    '## Próximos pasos',
    '## 3. Следующие шаги',
    '## 次のステップ',
    '## 다음 단계',
  ])('%j lists steps', (heading) => expect(under(heading).steps).toEqual(['Round the total']));

  it.each(['## Files to read next', '## 后续接手时需要注意', '## Recent changes\n### Orders pending'])(
    '%j lists none',
    (heading) => expect(under(heading).steps).toEqual([]),
  );

  it.each(['## Decisions you should not reopen', '## Trade-offs accepted', '## Settled with the client'])(
    '%j lists decisions',
    (heading) => expect(under(heading, '- Prices are cents').decisions).toEqual(['Prices are cents']),
  );

  it('keeps decisions that are still needed apart, at any depth', () => {
    const note = under('## Decisions needed\n### Technical decisions', '- The queue library');
    expect(note).toMatchObject({ decisions: [], questions: ['The queue library'] });
  });
});

describe('steps', () => {
  it('are numbered headings with their details, unless they are done', () => {
    const body = '### Step 1 — Cart ✅\n- Rows\n### Step 2 — CI\n- A job for each push\n- A badge';
    expect(under('## Next steps', body).steps).toEqual(['CI: A job for each push; A badge']);
  });

  it('are numbered orders among the headings of a plan, and of no other note', () => {
    const text = '# Coupons\n## 1. Add the table\nWith an index.\n## 2. Background\nOld.\n';
    expect(read(text, 'PLAN.md').steps).toEqual(['Add the table: With an index.']);
    expect(read(text).steps).toEqual([]);
  });

  it.each([
    ['The cart works. **Next: wire the coupon field.** Nothing was deployed.', 'wire the coupon field.'],
    ['Tests pass. The next step is to wire the coupon field.', 'wire the coupon field.'],
    ['The cart works. We still need to send receipts.', 'We still need to send receipts.'],
    ['购物车已经可以用。退款还没有实现。', '退款还没有实现。'],
  ])('are found in %j', (prose, step) => {
    expect(under('## Where things stand', prose).steps).toEqual([step]);
    expect(under('## Where things stand', `${prose}\n\n## To do\n- Round the total`).steps).toEqual([
      'Round the total',
    ]);
  });

  it("are only the first of a log's announcements", () => {
    expect(under('', 'Tax is in. Next: refunds.\n\nThe cart is in. Next: tax.').steps).toEqual(['refunds.']);
  });

  it('are those of the newest entry, where a log has several on one day', () => {
    const entries = [
      ['03-01', 'cart'],
      ['03-02', 'tax'],
      ['03-02', 'refunds'],
    ].map(([day, topic]) => `## Checkpoint — work on the shop (2026-${day})\n- Next: test ${topic}\n`);
    for (const log of [entries, entries.toReversed()])
      expect(read(`# Handoff\n${log.join('')}`)).toMatchObject({ goal: 'work on the shop', steps: ['test refunds'] });
  });

  it('are the orders anywhere in a file of next steps', () => {
    const text =
      '# Next steps for coupon support\n## Cart\n- Add a field\n- The old one is grey\n## Timeline\n- Ship in May\n';
    expect(read(text, 'NEXT_STEPS.md')).toMatchObject({ goal: 'coupon support', steps: ['Add a field'] });
  });

  it.each([
    ['| Task | Owner (role) | Hours |\n|---|---|---|\n| Round the total | ops | ~2 |\n\n**Timeline.**\n- May: launch'],
    ['- Round the total\n- `{{TODO_2}}`'],
    ['- Round the total\n### Technical decisions pending\n- The bundler'],
    ['- Round the total\n### Phase 1 (2/2 complete)\n- Cart\n- Tax'],
  ])('are only the one in %j', (body) => expect(under('## Next steps', body).steps).toEqual(['Round the total']));

  it('are the numbered topics of a plan that hold an order', () => {
    const text =
      '# Launch\n## Blockers\n### 1. Mobile menu\nIt is missing.\n- Add a toggle\n### 2. History\nIt is old.\n';
    expect(read(text, 'NEXT_STEPS.md').steps).toEqual(['Mobile menu: It is missing. Add a toggle']);
  });

  it('are a numbered list in a code block, and no command there', () => {
    expect(under('## 下一步', '```text\n1. 修正运费\nnpm test\n```').steps).toEqual(['修正运费']);
  });

  it('are read from a note that is all in one code block', () => {
    expect(read('```markdown\n# Notes\n## To do\n- Round the total\n```\n').items).toMatchObject([{ line: 4 }]);
  });

  it('are the known issues that ask for work, where none is listed', () => {
    const issues = '- The logo is blurry\n- Receipts: need to be translated\n- Always use port 8082';
    expect(under('## Known issues', issues).steps).toEqual(['Receipts: need to be translated']);
  });
});

describe('decisions', () => {
  it.each([
    'We went with SQLite for the till.',
    'Prices are stored in cents rather than floats, because sums must be exact.',
    'Redis was rejected because the host has little memory.',
    '为了避免重复扣款，退款刻意不自动重试。',
  ])('are found in %j', (sentence) => {
    expect(under('## Storage', `It works. ${sentence}`).decisions).toEqual([sentence]);
  });

  it.each([
    'We have not decided on a queue.',
    'If we chose Redis, it would need more memory.',
    'It prints the path instead of the name.',
    'The user selects a size.',
  ])('are not found in %j', (sentence) => expect(under('## Storage', sentence).decisions).toEqual([]));

  it('are read from a label with a remark, a table of their own, and a heading that asks why', () => {
    const { decisions } = read(
      [
        '- Decisions (with ops, in March): one region; no CDN (cost; see the ticket)',
        '## Stack\n| Decision | Rationale |\n|---|---|\n| Use Vite | Fast |',
        '## Why SQLite instead of Postgres\nThe till is offline.',
      ].join('\n'),
    );
    expect(decisions).toEqual([
      'one region',
      'no CDN (cost; see the ticket)',
      'Use Vite',
      'Why SQLite instead of Postgres: The till is offline.',
    ]);
  });

  it('are not the examples that back one up', () => {
    const body = 'Do not write our own parser. These exist already:\n- `csv-parse`\n- `papaparse`';
    expect(under('## Current decision', body).decisions).toEqual(['Do not write our own parser.']);
  });
});

it.each([
  [
    '**Current direction (2026-03-02): launch the coupons in Poland first.** It is big.',
    'launch the coupons in Poland first.',
  ],
  ['## State\n**Active Work**: Launching coupons', 'Launching coupons'],
  ['## Current focus\n### Coupons ✅\n**Status**: Done\n**Task**: Launch coupons', 'Launch coupons'],
])('the goal of %j is %j', (text, goal) =>
  expect(read(`# Handoff — read once, then delete\n${text}\n`).goal).toBe(goal),
);
