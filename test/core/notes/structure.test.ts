import { describe, expect, it } from 'vitest';
import { read } from './support';

describe('a list under a plain heading comes through whole', () => {
  it.each([
    ['Build these (see the design):\n1. The cart\n2. The till', ['The cart', 'The till']],
    ['Implement the following:\n- Add tax\n- Add refunds', ['Add tax', 'Add refunds']],
    ['1. Add tax\n2. Later: gift cards', ['Add tax', 'Later: gift cards']],
    ['Update these pages:\n- Cart\n- Till', ['Update these pages: Cart; Till']],
    ['1. **Dependencies**\n   - A newer React\n2. Add tax', ['Dependencies: A newer React', 'Add tax']],
    ['### Settings and preferences\n- Add a theme\n### Medium-term\n- Gift cards', ['Add a theme', 'Gift cards']],
    ['1. Add tax\n\nAcceptance:\n- Totals match\n### How to start\n1. Install Node', ['Add tax']],
  ])('with the steps %j', (body, steps) => expect(read(`# Shop\n## Next steps\n${body}`).steps).toEqual(steps));

  it('with decisions whose topics sound like sections', () => {
    const body = '1. **File structure**\n   - By feature\n### Technology stack\n- Vite\n### Risks\n- Locks';
    expect(read(`# Shop\n## Decisions\n${body}`).decisions).toEqual(['File structure: By feature', 'Vite']);
  });

  it('with every point of the focus', () => {
    const points = ['Moving the whole of the checkout to the new payment provider', 'Tax', 'Refunds', 'Receipts'];
    expect(read(`## Current focus\n- ${points.join('\n- ')}`).goal).toBe(points.join('; '));
  });
});

it.each(['## Status\n- 🔄 Tax tables', '## Open issues\n- Tax tables'])('%j yields to next steps', (report) => {
  expect(read(report).steps).toEqual(['Tax tables']);
  expect(read(`${report}\n## Next steps\n- Add tax\n## Mail\n- [ ] Receipts`).steps).toEqual(['Add tax', 'Receipts']);
});

it.each(['## Decisions under consideration', '## Decisions\n### Being evaluated', '## Decisions\nBeing considered:'])(
  '%j lists questions',
  (heading) => expect(read(`${heading}\n- A queue`)).toMatchObject({ decisions: [], questions: ['A queue'] }),
);

it('takes a prohibition among next steps for a rule, and in a to-do file for work', () => {
  expect(read('## Next\n- Do not touch the schema')).toMatchObject({
    steps: [],
    constraints: ['Do not touch the schema'],
  });
  expect(read("- Don't crash on an empty cart", 'TODO.md').steps).toHaveLength(1);
});

it('reads a note that is only a numbered list of orders', () => {
  expect(read('# Handoff\n1. `npm ci`\n2. Deploy the shop').steps).toEqual(['`npm ci`', 'Deploy the shop']);
  expect(read('# Handoff\n1. The cart works\n2. The till is slow').steps).toEqual([]);
});

it('passes over reference lists in a to-do file of orders, and not in one of topics', () => {
  const topics = ['tax', 'refunds', 'coupons', 'receipts', 'search'];
  const file = (items) => read(`# Shop\n## Till\n- ${items.join('\n- ')}\n## Towns\n- Oslo`, 'TODO.md').steps;
  const orders = topics.map((topic) => `Add ${topic}`);
  expect(file(orders)).toEqual(orders);
  expect(file(topics)).toEqual([...topics, 'Oslo']);
});

it('takes the goal of the next phase, if the note has none', () => {
  const next = '## Next: phase 2\nGoal: accept coupons\n\n1. Add the table';
  expect(read(`# Handoff\n${next}`).goal).toBe('accept coupons');
  expect(read(`# Handoff\n${next}\n## Goal\nOpen the shop`).goal).toBe('Open the shop');
});

describe('a log', () => {
  const entry = (title, step) => `## ${title}\n### Next steps\n- ${step}\n`;

  it.each([
    ['March 30, 2025', 'Apr 2nd, 2025'],
    ['9 May 2025', '10 May 2025'],
    ['Session 9', 'Session 10: tax'],
    ['第 1 轮', '第 2 轮'],
  ])('goes on from %j to %j, in either order', (older, newer) => {
    const entries = [entry(older, 'Add the cart'), entry(newer, 'Add tax')];
    for (const log of [entries, entries.toReversed()])
      expect(read(`# Shop\n${log.join('')}`).steps).toEqual(['Add tax']);
  });

  it('is not a plan of sessions to come', () => {
    const plan = '## Next steps\n### Session 1\n- Add the cart\n### Session 2\n- Add tax';
    expect(read(plan).steps).toEqual(['Add the cart', 'Add tax']);
  });
});

describe('a note without headings', () => {
  it.each([
    'NEXT STEPS\n- Add tax\n\nDecisions\n\n- Cents',
    '<remaining_work>\n- Add tax\n  </remaining_work>\n- The till\n<decisions_made>\n- Cents\n</decisions_made>',
    'Next:\n<details>\n<summary>Show</summary>\n\n- Add tax\n</details>\n\nDecisions:\n- Cents',
  ])('is read by the titles of %j', (text) => {
    expect(read(text)).toMatchObject({ steps: ['Add tax'], decisions: ['Cents'] });
  });

  it('has an order on each short line, and joins a wrapped one', () => {
    const wrapped = ['Move the rounding of all prices out of the till and into the', 'build script'];
    const { steps } = read(['add tax', 'fix the till', ...wrapped].join('\n'), 'TODO');
    expect(steps).toEqual(['add tax', 'fix the till', wrapped.join(' ')]);
  });

  it.each(['Tomorrow I want to add tax.', 'Need to ask Ana about tax.', '明天先加税率。'])(
    'has the step %j',
    (step) => {
      expect(read(`The cart works.\n\n${step}`).steps).toEqual([step]);
    },
  );

  it('has a choice with its reason', () => {
    expect(read('选了 SQLite，因为不用运维。').decisions).toHaveLength(1);
  });
});

it.each(['The till was fixed in a1b2c3d', 'No further action needed', '加税（不做了）', '登录已修好'])(
  'takes %j among next steps for none',
  (line) => expect(read(`## Next\n- ${line}`).steps).toEqual([]),
);

it.each(['Always test the till first', '每次发版更新文档'])('takes %j among next steps for a rule', (rule) => {
  expect(read(`## Next\n- ${rule}`)).toMatchObject({ steps: [], constraints: [rule] });
});

it('takes a decision about the roadmap for no wish', () => {
  const decision = 'Roadmap: two phases only';
  expect(read(`## Decisions\n- ${decision}`)).toMatchObject({ steps: [], decisions: [decision] });
});

it('joins details that end in a semicolon with no second one', () => {
  expect(read('## Next\n- Add tax\n  - to the cart;\n  - to the till').steps).toEqual([
    'Add tax: to the cart; to the till',
  ]);
});
