import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FIXTURES, ORIGINAL_STATE, repository } from '../../support/repository';

const sample = (name) => repository().copyFixture(`task-state/${name}`);
const texts = (items) => items.map(({ text }) => text);
const isSubsequence = (before, after) => {
  const rest = after.split(/(?<=\n)/).values();
  return before.split(/(?<=\n)/).every((line) => {
    for (let next = rest.next(); !next.done; next = rest.next()) if (next.value === line) return true;
    return false;
  });
};

describe("the original's state files", () => {
  it('reads a filled one', async () => {
    const task = await sample('en').task();
    expect(task.goal).toBe('Let shoppers apply one coupon code at checkout.');
    expect(task.decisions[0]).toMatchObject({
      text: 'Store money as integer cents',
      why: 'Percent discounts drifted by a cent with floats.',
      when: '2026-03-02 09:40',
      insteadOf: 'A decimal library; too heavy for two sums.',
    });
    expect(task.steps.map(({ text, done, files }) => [text, done, files])).toEqual([
      ['Create the table: code, percent, expiry', true, ['db/003_coupons.sql']],
      ['Reject expired codes: compare against shop time', false, ['src/coupon.ts']],
      ['Fix the rounding test: expect 1799', false, ['test/cart.test.ts']],
    ]);
    expect(texts(task.risks)).toEqual(['Double redemption: two tabs can spend one code; add a unique index.']);
    expect(task.environments).toHaveLength(3);
    expect(texts(task.references)).toEqual(['`docs/pricing.md`: order of the price steps']);
    expect(new Date(task.leftAt)).toEqual(new Date(2026, 2, 2, 12, 30, 11));
  });

  it('reads a Chinese one, whose unfilled parent session is no fault', async () => {
    const shop = sample('zh-TW');
    const task = await shop.task();
    expect(task.goal).toBe('結帳頁加上超商取貨選項。');
    expect(task.decisions).toMatchObject([{ text: '門市清單每天快取一次', why: '物流商的查詢有次數上限。' }]);
    expect(await shop.findings('generic-template')).toEqual([]);
  });

  it('reads one rewritten by hand, where "None" is no risk', async () => {
    const task = await sample('hand-rewritten').task();
    expect(task.decisions).toMatchObject([
      { text: 'One code per order', why: 'stacking made refunds hard to explain' },
    ]);
    expect(texts(task.steps)).toEqual(['Print the discount line in src/receipt.ts']);
    expect(task.risks).toEqual([]);
  });

  it.each(['unfilled-template', 'generic-after-recovery'])('shows nothing of %s as content', async (name) => {
    const shop = sample(name);
    const task = await shop.task();
    expect(task).toMatchObject({
      goal: null,
      decisions: [],
      steps: [],
      risks: [],
      insights: [],
      references: [],
      environments: [],
    });
    expect(await shop.brief()).not.toMatch(/Gift wrap|<Step|待填寫|recovery from/);
    const [finding] = await shop.findings('generic-template');
    expect(finding).toMatchObject({ severity: 'warning', path: ORIGINAL_STATE, lines: expect.arrayContaining([13]) });
    expect(finding.lines).toContain(
      shop
        .read()
        .split('\n')
        .findIndex((line) => line.includes('<Step 2>')) + 1,
    );

    await shop.run('tidy');
    await shop.run('start', { goal: 'Accept coupons' });
    expect(await shop.findings('generic-template')).toEqual([]);
    expect(shop.read()).not.toMatch(/<(?!!--)/);
    expect((await shop.run('listTasks')).tasks).toMatchObject([{ goal: 'Accept coupons' }]);
  });

  describe.each(readdirSync(join(FIXTURES, 'task-state')))('%s', (name) => {
    it('is not changed by reading', async () => {
      const shop = sample(name);
      const before = shop.contents();
      for (const operation of ['show', 'resume', 'check', 'listTasks']) await shop.run(operation);
      expect(shop.contents()).toEqual(before);
    });

    it.each([
      ['as it is', (text) => text],
      ['with a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ])('keeps every line when items are added, %s', async (_form, save) => {
      const shop = sample(name).editState(save);
      const before = shop.read();
      await shop.run('decide', { text: 'Round half up', why: 'The till does' });
      for (const kind of ['Step', 'Risk', 'Constraint', 'Question', 'Environment'])
        await shop.run(`add${kind}`, { text: `A new ${kind}` });
      expect(isSubsequence(before, shop.read())).toBe(true);
      expect(/(?<!\r)\n/.test(shop.read())).toBe(!before.includes('\r'));
      const task = await shop.task();
      expect(
        [task.decisions, task.steps, task.risks, task.constraints, task.environments].map((items) => items.at(-1).text),
      ).toEqual(['Round half up', 'A new Step', 'A new Risk', 'A new Constraint', 'A new Environment']);
    });

    it('keeps its items through a save and a pause', async () => {
      const shop = sample(name);
      const content = async () => {
        const { goal, decisions, steps, risks } = await shop.task();
        return [goal, texts(decisions), texts(steps), texts(risks)];
      };
      const before = await content();
      await shop.run('save');
      await shop.run('pause', { reason: 'lunch' });
      expect(await content()).toEqual(before);
      expect(shop.read()).toContain('- **Branch**: `main`');
    });
  });

  it("keeps a person's words in the table of files", async () => {
    const shop = sample('hand-rewritten').write({ 'src/new.ts': '' });
    await shop.run('save');
    expect(shop.read()).toMatch(/\| `src\/receipt.ts` \| `NEW` \| Day 3 — empty shell \|\n\| `src\/new.ts` \| `\?\?` /);
  });

  it('changes only the box and the id when a hand-written step is ticked', async () => {
    const shop = sample('en');
    const before = shop.read();
    const { id } = (await shop.task()).steps[1];
    await shop.run('tickStep', { id });
    const expected = before
      .replace('2. [ ] **Reject', '2. [x] **Reject')
      .replace('shop time\n', `shop time <!-- id:${id} -->\n`);
    expect(shop.read().split('\n<!-- leftoff')[0]).toBe(expected);
  });

  it('opens a state file in the root, and keeps it out of git', async () => {
    const shop = repository().write({ 'dev-task-state.md': '## Goal\nShip it\n' });
    await shop.run('addStep', { text: 'Tag the release' });
    expect(shop.read('dev-task-state.md')).toContain('Tag the release');
    expect(shop.git('status', '--short')).toBe('');
  });

  it('adds to the interruption log, with a pipe in its cell', async () => {
    const shop = sample('en');
    const before = shop.read('docs/_meta/interruption_log.md');
    await shop.run('pause', { reason: 'a | b' });
    await shop.run('pause');
    const added = shop.read('docs/_meta/interruption_log.md').replace(before, '').trimEnd().split('\n');
    expect(added.map((row) => row.split(/(?<!\\)\|/)[2])).toEqual([' a \\| b ', '  ']);
  });
});
