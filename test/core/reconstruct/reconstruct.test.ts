import { symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Folder, repository, STATE } from '../../support/repository';
import { ClaudeTranscript } from '../transcripts/support';

const texts = (list) => list.map(({ text }) => text);
const HANDOFF = `# Handoff
## Goal
Accept coupons
## Next steps
- Validate coupon codes
- Write tests for coupon expiry
## Decisions
- Keep cents, because floats drift
`;

describe('the proposal', () => {
  it('says so when there is no evidence, and then accepts nothing', async () => {
    for (const shop of [repository(), new Folder()]) {
      expect(await shop.run('reconstruct', { accept: true })).toMatchObject({ goal: null, steps: [], decisions: [] });
      expect(shop.cli(['reconstruct']).stdout).toContain('Nothing shows what you were working on');
      expect(shop.has(STATE)).toBe(false);
    }
  });

  it("takes no commit's subject for the goal", async () => {
    const shop = repository();
    shop.commit('Fix a typo in the footer', { 'footer.txt': 'Thanks' });
    expect((await shop.run('reconstruct')).goal).toBeNull();
    shop.write({ 'TODO.md': '- [ ] Weigh the parcels' });
    expect(await shop.run('reconstruct')).toMatchObject({ goal: null, steps: [{ text: 'Weigh the parcels' }] });
  });

  it('has no goal if none is stated, and leaves the brief once its steps are kept', async () => {
    const shop = repository();
    shop.commit('Hand over', { 'HANDOFF.md': '## Next steps\n- Add tax' });
    const proposal = await shop.run('reconstruct', { from: 'HANDOFF.md', accept: true });
    expect(proposal).toMatchObject({ goal: null, steps: [{ text: 'Add tax' }] });
    const { stdout } = shop.cli(['resume']);
    expect(stdout).toContain('Add tax');
    expect(stdout).not.toContain('From HANDOFF.md');
  });

  it('comes from git alone', async () => {
    const shop = repository();
    shop.publish();
    shop.git('switch', '-c', 'feature/gift-wrap');
    shop.commit('Price the wrapping');
    shop.write({ 'src/wrap.ts': '' });
    const { goal, state } = await shop.run('reconstruct');
    expect(goal).toBeNull();
    expect(texts(state).join('\n')).toMatch(/Not pushed: \w+ Price the wrapping\nNot committed: src\/wrap.ts/);
  });

  it('quotes a note with its lines, less what later commits did, and writes nothing', async () => {
    const shop = repository();
    shop.commit('Write tests for coupon expiry');
    shop.commit('Hand over', { 'handoff.md': HANDOFF });
    for (const subject of ['feat: validate coupon codes', 'Add coupon expiry', 'WIP: tests for coupon expiry'])
      shop.commit(subject);
    const before = shop.contents();
    expect(await shop.run('reconstruct')).toMatchObject({
      goal: 'Accept coupons',
      steps: [{ text: 'Write tests for coupon expiry', source: 'handoff.md:6' }],
      decisions: [{ why: 'because floats drift', source: 'handoff.md:8' }],
      alreadyDone: [{ text: 'Validate coupon codes', source: expect.stringContaining('feat: validate') }],
    });
    expect(shop.contents()).toEqual(before);
  });

  it("joins a memory bank's files, found or named", async () => {
    const shop = repository({
      'memory-bank/activeContext.md':
        '## Current focus\nCoupons at checkout\n## Next steps\n- Parse coupon codes\n- Show the discount',
      'memory-bank/progress.md':
        "## What works\n- Parse coupon codes\n## What's left\n- Show the discount.\n- Refund orders",
    });
    for (const from of [undefined, 'memory-bank']) {
      expect(texts((await shop.run('reconstruct', { from })).steps)).toEqual(['Show the discount', 'Refund orders']);
    }
  });

  it("finds a planning folder's state, and no page about a program's state", async () => {
    const shop = repository({ '.planning/STATE.md': '## Next\n- Add tax', 'docs/state.md': '## Next\n- Read on' });
    expect(texts((await shop.run('reconstruct')).steps)).toEqual(['Add tax']);
  });

  it.each(['claude-progress.txt', 'progress.txt'])("finds an agent's log in %s", async (name) => {
    const shop = repository({ [name]: '[Session 1]\nNEXT:\n  Add tax' });
    expect(texts((await shop.run('reconstruct')).steps)).toEqual(['Add tax']);
  });

  it("takes this branch's latest work, past a passing question and an old note", async () => {
    const shop = repository().write({ 'TODO.md': '- Paint the logo' });
    utimesSync(shop.path('TODO.md'), new Date(2020, 1), new Date(2020, 1));
    new ClaudeTranscript(shop.root)
      .prompt('add expiry dates to coupons')
      .edit('src/cart.ts')
      .todos(['Refuse old coupons', false]);
    new ClaudeTranscript(shop.root).prompt('what does the tax module export?').reply('One function.');
    new ClaudeTranscript(shop.root, { branch: 'other' }).prompt('rewrite the shipping rates table').reply('Done.');
    expect(await shop.run('reconstruct')).toMatchObject({
      state: [{ text: 'Last request: add expiry dates to coupons' }, { source: 'git' }],
      steps: [{ text: 'Refuse old coupons' }],
      older: ['TODO.md'],
    });
  });

  it("asks git whether a session's commit still has to be pushed", async () => {
    const shop = repository();
    shop.publish();
    shop.commit('Fix lint');
    new ClaudeTranscript(shop.root)
      .prompt('add expiry dates to coupons')
      .shell('gh pr create --fill', 'https://example.com/tea/shop/pull/7')
      .shell('git commit -m "Fix lint"', '[main abc1234] Fix lint');
    expect(texts((await shop.run('reconstruct')).steps)).toEqual([expect.stringMatching(/^Push .*pull\/7$/)]);
    shop.git('push');
    expect((await shop.run('reconstruct')).steps).toEqual([]);
  });

  it('reads the journal and the interruption log', async () => {
    const shop = repository().write({
      '.devlog/devlog.md':
        '## Round 1 — 2026-03-02T09:15:00+0800\n\n### User Input\n```text\nadd expiry dates to coupons\n```\n\n### Summary\nAdded the column\n\n### Handoff\n<next>\nRefuse old coupons\n</next>\n\n### Status\nIN_PROGRESS\n',
      'docs/_meta/interruption_log.md':
        '| When | Reason | Session |\n|---|---|---|\n| 2026-03-02 10:00:00 | Power cut | x |\n',
    });
    const { goal, steps, state } = await shop.run('reconstruct');
    expect({ goal, steps }).toMatchObject({
      goal: null,
      steps: [{ text: 'Refuse old coupons', source: 'journal, round 1' }],
    });
    expect(texts(state)).toContain('Interrupted at 2026-03-02 10:00:00: Power cut');
  });

  it('masks secrets, and follows no link out of a clone', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const outside = new Folder().write({ 'note.md': `## Next\n- Rotate ${token} today` });
    const shop = repository();
    symlinkSync(outside.path('note.md'), shop.path('TODO.md'));
    shop.git('add', 'TODO.md');
    expect((await shop.run('reconstruct')).steps).toEqual([]);
    expect(shop.cli(['reconstruct', '--from', 'TODO.md']).status).toBe(3);
    const [step] = texts((await shop.run('reconstruct', { from: outside.path('note.md') })).steps);
    expect(step).toMatch(/^Rotate .* today$/);
    expect(step).not.toContain(token);
  });

  it('refuses a missing file and an unknown id', () => {
    const shop = repository({ 'HANDOFF.md': HANDOFF });
    expect(shop.cli(['reconstruct', '--from', 'gone.md'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('gone.md'),
    });
    expect(shop.cli(['reconstruct', '--accept', '--keep', 'zzzzzz']).status).toBe(2);
  });
});

describe('accepting', () => {
  it('writes each item once with its source, and not again once it is ticked or forgotten', async () => {
    const shop = repository({ 'HANDOFF.md': HANDOFF });
    const { steps } = await shop.run('reconstruct', { accept: true });
    expect(await shop.task()).toMatchObject({
      goal: 'Accept coupons',
      steps: [{ done: false }, {}],
      decisions: [{ why: 'because floats drift' }],
    });
    expect(shop.read()).toContain('from HANDOFF.md:5');
    await shop.run('tickStep', { id: steps[0].id });
    await shop.run('forget', { id: steps[1].id });
    const before = shop.read();
    expect((await shop.run('reconstruct', { accept: true })).accepted.added).toBe(0);
    expect(shop.read()).toBe(before);
  });

  it("writes only what is kept, and leaves a task's own goal", async () => {
    const shop = repository({ 'HANDOFF.md': HANDOFF });
    await shop.run('start', { goal: 'My own goal' });
    const { steps } = await shop.run('reconstruct');
    await shop.run('reconstruct', { accept: true, keep: ['goal', steps[1].id] });
    expect(await shop.task()).toMatchObject({ goal: 'My own goal', steps: [{ text: steps[1].text }], decisions: [] });
  });

  it("replaces a template's placeholders, as the finding offers", async () => {
    const template =
      '# Dev Task State — <PROJECT_NAME>\n\n## Goal\n<goal>\n\n## Next Steps\n1. [ ] <Step 1>\n2. [ ] <Step 2>\n';
    const shop = repository({ 'HANDOFF.md': HANDOFF }).write({ [STATE]: template });
    const [{ otherFix }] = await shop.findings('generic-template');
    await shop.run(otherFix.operation, { ...otherFix.input, accept: true });
    expect(shop.read()).not.toMatch(/<(?!!--)/);
    expect(await shop.task()).toMatchObject({ goal: 'Accept coupons', steps: [{}, {}] });
  });
});

it("the brief shows a note's gist until there is a task, and not again once that is finished", async () => {
  const shop = repository();
  expect(await shop.brief()).not.toContain('reconstruct');
  expect(await shop.write({ 'HANDOFF.md': HANDOFF }).brief()).toMatch(
    /## From HANDOFF.md\n- Goal: Accept coupons\n- Next: Validate coupon codes\n.*\n.*leftoff reconstruct/,
  );
  await shop.run('reconstruct', { accept: true });
  expect(await shop.brief()).not.toContain('leftoff reconstruct');
  await shop.run('finish');
  expect(await shop.brief()).not.toContain('leftoff reconstruct');
});

it('the brief tells of a test run once, and makes no news of a branch that was just cut', async () => {
  const shop = repository({ 'package.json': '{"scripts":{"test":"exit 0"}}' });
  shop.git('switch', '-c', 'feat/expiry');
  expect(await shop.brief()).not.toContain('No task covers');
  new ClaudeTranscript(shop.root).prompt('add expiry dates to coupons').shell('npm test', '3 passed');
  expect(await shop.brief()).toMatch(/Tests passed .*`npm test`/);
  await shop.run('runTests', { command: 'npm test', yes: true });
  expect((await shop.brief()).match(/Tests passed.*/g)).toEqual([expect.stringContaining('passed at')]);
});

it("resume --list shows the agents' own sessions where there is no journal", async () => {
  const shop = repository();
  new ClaudeTranscript(shop.root).prompt('add expiry dates to coupons');
  expect((await shop.run('resume', { list: true })).sessions).toMatchObject([{ agent: 'claude' }]);
});

it('does not take a folder called todo for a note', async () => {
  const shop = repository({ 'HANDOFF.md': HANDOFF, 'todo/models.py': '' });
  expect(await shop.run('reconstruct')).toMatchObject({ sources: ['HANDOFF.md'], unreadable: [] });
  expect(await shop.run('reconstruct', { from: '.' })).toMatchObject({ goal: 'Accept coupons' });
});
