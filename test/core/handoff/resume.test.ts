import { cpSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { handoffParts } from '../../../src/core/brief/parts/handoff';
import { fitParts } from '../../../src/core/brief/sections/budget';
import { briefText } from '../../../src/core/brief/sections/text';
import { readOpenTasks } from '../../../src/core/task/tasks';
import { FIXTURES, Folder, repository } from '../../support/repository';
import { authorAtWork, GOAL, pushHandoff } from './support';

const SAMPLE = 'docs/retros/2026-03-04-coupons-handoff.md';
const sample = new Folder(FIXTURES).read(`task-state/en/${SAMPLE}`);

async function briefOfHandoffs(folder: Folder) {
  const context = await folder.context();
  const parts = await handoffParts(context, (await readOpenTasks(context.project)).active);
  return briefText({ title: '', sections: fitParts(parts, 4000) });
}

describe('on a fresh clone', () => {
  it('names the commits that did not come with a handoff, until they are fetched', async () => {
    const { author, origin } = await authorAtWork();
    const { path } = await author.run('handoff');
    const receiver = origin.clone().write({ [path]: author.read(path) });
    await receiver.run('resumeHandoff', { source: path });
    expect(await briefOfHandoffs(receiver)).toMatch(/1 commit did not arrive \(\w+ Add the table\).*`git fetch`/);
    author.git('push', 'origin', 'HEAD');
    receiver.git('fetch');
    expect(await briefOfHandoffs(receiver)).not.toContain('did not arrive');
  });

  it('no longer offers a handoff whose branch was merged', async () => {
    const { author, origin } = await authorAtWork();
    await pushHandoff(author);
    author.git('stash', '--include-untracked');
    author.git('switch', 'main');
    author.git('merge', '--squash', 'feat/coupons');
    author.commit('Accept coupons');
    author.git('push', 'origin', 'main');
    const receiver = origin.clone();
    expect(await briefOfHandoffs(receiver)).toBe('');
    expect((await receiver.run('listHandoffs')).handoffs).toMatchObject([{ title: GOAL, merged: true }]);
  });

  it('finds a handoff whose folder was fetched after its commit, as in a partial clone', async () => {
    const { author, origin } = await authorAtWork();
    const path = await pushHandoff(author);
    const receiver = origin.clone();
    const tree = receiver.git('rev-parse', 'origin/feat/coupons:docs/retros');
    rmSync(receiver.path(`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`));
    expect((await receiver.run('listHandoffs')).handoffs).toEqual([]);
    origin.git('repack', '-a');
    cpSync(origin.path('objects/pack'), receiver.path('.git/objects/pack'), { recursive: true });
    expect((await receiver.run('listHandoffs')).handoffs).toMatchObject([{ source: `origin/feat/coupons:${path}` }]);
  });

  it.each([
    ['comment', '<!--\nFill in:\nBranch: yours\n## Done\n## Left\n-->\n# Kiln timers\n'],
    ['fence', '# Kiln timers\n\n## TL;DR\n\n```\nBranch: yours\n## Done\n```\n'],
  ])('lists nothing of an example in a %s that has headings', async (_, opening) => {
    const shop = repository({ 'docs/retros/kiln-handoff.md': `${opening}\nBranch: feat/kiln\n` });
    expect((await shop.run('listHandoffs')).handoffs).toMatchObject([{ title: 'Kiln timers', branch: 'feat/kiln' }]);
  });

  it('lists each handoff once, the newest first', async () => {
    const { author, origin } = await authorAtWork();
    author.commit('An older handoff', { [SAMPLE]: sample });
    const path = await pushHandoff(author);
    author.git('push', 'origin', 'HEAD:refs/heads/a-copy');
    const receiver = origin.clone();
    const ref = 'origin/feat/coupons';
    expect((await receiver.run('listHandoffs')).handoffs).toEqual([
      { source: `${ref}:${path}`, path, ref, title: GOAL, branch: 'feat/coupons', date: path.slice(12, 22) },
      { source: `${ref}:${SAMPLE}`, path: SAMPLE, ref, title: 'Coupons', branch: 'feat/coupons', date: '2026-03-04' },
    ]);
    expect(await briefOfHandoffs(receiver)).toContain(`leftoff handoff resume ${ref}:${path}`);
    expect(await briefOfHandoffs(receiver)).not.toContain('Reject expired');

    receiver.git('switch', 'feat/coupons');
    expect((await receiver.run('listHandoffs')).handoffs.map(({ source }) => source)).toEqual([path, SAMPLE]);
    expect(await briefOfHandoffs(receiver)).toMatch(
      /From the handoff.*\n- Goal: Accept.*\n- Next: Reject expired codes\n\n/,
    );
    expect(receiver.git('status', '--porcelain', '--ignored')).toBe('');
  });

  it("imports another branch's handoff, usable before the switch and after", async () => {
    const { author, origin, step, done, decision } = await authorAtWork();
    const path = await pushHandoff(author.write({ 'src/cart.ts': 'half\n' }), { withPatch: true });
    const receiver = origin.clone();
    const resumed = await receiver.run('resumeHandoff');
    expect(resumed).toMatchObject({ switchTo: 'git switch feat/coupons', brief: expect.stringContaining(GOAL) });
    expect(resumed.brief).not.toContain("author's machine");
    expect(receiver.git('branch', '--show-current')).toBe('main');
    await receiver.run('resume');
    const added = await receiver.run('addStep', { text: 'Read the table' });

    receiver.git('switch', 'feat/coupons');
    expect(await receiver.brief()).not.toMatch(/You left on|since you left/);
    expect((await receiver.run('resumeHandoff', { source: path })).added).toBe(0);
    expect(await receiver.task()).toMatchObject({
      goal: GOAL,
      doneWhen: 'An expired code is refused',
      branch: 'feat/coupons',
      steps: [{ id: done, done: true }, { id: step, done: false, files: ['src/cart.ts'] }, added],
      decisions: [{ id: decision, why: 'Floats lost one', insteadOf: 'Decimals' }],
    });
    expect(await briefOfHandoffs(receiver)).toMatch(
      /git apply[\s\S]*src\/cart\.ts: its changes are in the handoff's patch/,
    );
    expect(await briefOfHandoffs(receiver)).not.toMatch(/cart\.ts.*author's machine/);
    receiver.git('apply', path);
    expect(await briefOfHandoffs(receiver)).toBe('');
  });

  it('leaves the task of the present branch in place', async () => {
    const { author, origin } = await authorAtWork();
    await pushHandoff(author);
    const receiver = origin.clone();
    await receiver.run('start', { goal: 'Fix the footer' });
    expect(receiver.cli(['handoff', 'resume']).stdout).toMatch(/--task \w+[\s\S]*Reject expired codes/);
    expect((await receiver.task()).goal).toBe('Fix the footer');
    receiver.git('switch', 'feat/coupons');
    expect((await receiver.task()).goal).toBe(GOAL);
  });

  it('hands the task back with what was done and superseded, and without what was forgotten', async () => {
    const { author, origin, step, done, decision } = await authorAtWork();
    await pushHandoff(author);
    const receiver = origin.clone();
    receiver.git('switch', 'feat/coupons');
    await receiver.run('resumeHandoff');
    await receiver.run('tickStep', { id: step });
    const { id } = await receiver.run('decide', { text: 'Store mills', why: 'Tax', supersedes: decision });
    await pushHandoff(receiver);

    await author.run('forget', { id: done });
    author.git('pull');
    await author.run('resumeHandoff');
    expect((await author.run('listTasks')).tasks).toHaveLength(1);
    expect(await author.task()).toMatchObject({
      steps: [{ id: step, done: true }],
      decisions: [{ id: decision, supersededBy: id }, { id }],
    });
  });
});

describe("the original's handoffs", () => {
  const expected = {
    goal: 'Accept a coupon at checkout.',
    steps: [
      { text: 'DB-1 Add the coupon table', done: true },
      { text: 'Reject expired codes', done: false, files: ['src/cart.ts'] },
    ],
    decisions: [{ text: 'Discount before tax', why: 'The till does it in that order.' }],
    environments: [{ text: 'SHOP_TZ: Expiry tests fail when it is unset.' }],
    references: [{ text: 'Plan doc: `docs/plan.md`' }],
    commands: [{ text: 'git status --short' }, { text: 'export SHOP_TZ=Asia/Taipei' }, { text: 'npm test' }],
  };

  it.each([
    ['as it is', sample],
    ['with CRLF and a byte-order mark', `\ufeff${sample.replaceAll('\n', '\r\n')}`],
    ['with deeper headings and no rules', sample.replace(/^#/gm, '##').replace(/^---$/gm, '')],
    ['with curly quotes and other bullets', sample.replaceAll("'", '’').replace(/^( *)- /gm, '$1* ')],
    ['with blanks left in', sample.replace('| **2**', '| **3** | [scope] | <files> | [notes] |\n| **2**')],
  ])('imports the sample %s, twice without duplicates', async (_name, text) => {
    const folder = repository().write({ [SAMPLE]: text });
    await folder.run('resumeHandoff');
    await folder.run('resumeHandoff', { source: SAMPLE });
    expect(await folder.task()).toMatchObject(expected);
    expect((await folder.run('listTasks')).tasks).toHaveLength(1);
    expect(await briefOfHandoffs(folder)).toMatch(/src\/cart\.ts.*author's machine/);
    expect(folder.read(SAMPLE)).toBe(text);
  });

  it('imports the Chinese sample, without git', async () => {
    const path = 'docs/retros/2026-03-04-pickup-handoff.md';
    const folder = new Folder().write({ [path]: new Folder(FIXTURES).read(`task-state/zh-TW/${path}`) });
    await folder.run('resumeHandoff');
    expect(await folder.task()).toMatchObject({
      goal: '結帳時可以選超商。',
      steps: [{ done: true }, { text: '擋掉超重包裹', done: false }],
      decisions: [{ text: '門市清單每天快取', why: '查詢有次數上限。' }],
    });
  });

  it('says why it cannot import, and writes nothing', async () => {
    const folder = repository();
    await expect(folder.run('resumeHandoff')).rejects.toThrow('No handoff was found');
    await expect(folder.run('resumeHandoff', { source: 'origin/x:a.md' })).rejects.toThrow('no handoff at origin/x');
    await expect(folder.run('resumeHandoff', { source: 'src/cart.ts' })).rejects.toThrow('has no goal, step');
    folder.write({ [SAMPLE]: `<<<<<<< ours\n${sample}` });
    await expect(folder.run('resumeHandoff')).rejects.toThrow(`${SAMPLE}:1 has merge conflict markers`);
    expect(await folder.task()).toBeNull();
  });
});

it('brings any text back as it went in, under the same ids', async () => {
  const pieces = [
    'word',
    '優惠',
    '😀',
    ' ',
    '\n',
    '\n\n',
    '`',
    '```',
    '**',
    '_',
    '|',
    '- ',
    '1. ',
    '[x]',
    '## Key Decisions',
    '---',
    '<!--',
    '-->',
    'Why: ',
    '**Branch:** x',
    '\\',
    '&amp;',
    '<b>',
    '# ',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((parts) => `${parts.join('')}.`);
  const operations = [
    'addStep',
    'decide',
    'addConstraint',
    'addRisk',
    'addInsight',
    'addQuestion',
    'addAttempt',
    'addReference',
    'addCommand',
  ];
  const entries = fc.array(fc.record({ operation: fc.constantFrom(...operations), text, why: text }), {
    minLength: 4,
    maxLength: 10,
  });
  const facts = ({ goal, doneWhen, ...lists }) => ({
    goal,
    doneWhen,
    items: Object.values(lists)
      .filter(Array.isArray)
      .flat()
      .map(({ id, kind, text, why, done }) => ({ id, kind, text, why, done })),
  });
  const property = fc.asyncProperty(text, text, entries, async (goal, doneWhen, recorded) => {
    const author = new Folder();
    await author.run('start', { goal, doneWhen });
    for (const { operation, ...input } of recorded) await author.run(operation, input);
    const { path } = await author.run('handoff');
    const receiver = new Folder().write({ [path]: author.read(path) });
    await receiver.run('resumeHandoff');
    await receiver.run('resumeHandoff');
    expect(facts(await receiver.task())).toEqual(facts(await author.task()));
  });
  await fc.assert(property, { seed: 20260304, numRuns: 60 });
}, 120_000);

it('masks a password in a note before it cuts a long step short', async () => {
  const address = `postgres://shop:${'Tr0ub4dor3xKq92LmZp71'}@db.internal/shop`;
  const shop = repository({ 'HANDOFF.md': `# Next steps\n- Point ${'the job '.repeat(57)}${address}\n` });
  await shop.run('resumeHandoff', { source: 'HANDOFF.md' });
  expect(shop.read()).toContain('postgres://shop:[masked]');
});
