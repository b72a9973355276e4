import { describe, expect, it } from 'vitest';
import { repository } from '../../../support/repository';
import { Agent, LOG } from '../support';
import { ARCHIVE, allRounds, branchLog, MIRROR, numbersIn, round, rounds, SAVED_AS, textsIn } from './support';

const plan = (...groups) => ({ plan: JSON.stringify(groups), yes: true });
const kept = (name) => `.devlog/devlog.${name}.md`;
const shapes = ({ groups }) => groups.map(({ name, rounds }) => [name, rounds.join()]);

const TWO_TOPICS = [
  round(1, { summary: 'Added the coupon table.', files: 'src/coupon.ts, package.json' }),
  round(2, { summary: 'Shipping rates come from the courier.', files: 'src/shipping.ts, package.json' }),
  round(3, { summary: 'Expired coupons are refused.', files: 'src/coupon.ts' }),
  round(4, { summary: 'Yes.', hours: 73 }),
  round(5, { summary: 'The courier quotes shipping to islands.' }),
  round(6, { summary: 'Explained how git rebases.' }),
  round(7, { summary: 'Coupons stack.', files: 'src/coupon.ts', status: 'IN_PROGRESS' }),
].join('\n');

describe('log keep', () => {
  it.each(SAVED_AS)('proposes without writing, then moves byte for byte: %s', async (_, save) => {
    const shop = repository().write({ [LOG]: save(TWO_TOPICS) });
    const [contents, before] = [shop.contents(), allRounds(shop)];
    const proposal = await shop.run('keepRounds');
    expect(shapes(proposal)).toEqual([
      ['coupons-table', '1,3-4'],
      ['shipping-courier', '2,5'],
    ]);
    expect(JSON.stringify(proposal)).not.toContain('whisper');
    expect(shop.contents()).toEqual(contents);
    const { backup } = await shop.run('keepRounds', { plan: JSON.stringify(proposal), yes: true });
    expect(numbersIn(shop, kept('coupons-table'))).toEqual([1, 3, 4]);
    expect(numbersIn(shop, LOG)).toEqual([6, 7]);
    expect(allRounds(shop)).toEqual(before);
    expect(textsIn(shop, backup)['devlog.md']).toBe(Buffer.from(save(TWO_TOPICS)).toString('latin1'));
    expect(textsIn(shop, MIRROR)).toEqual(textsIn(shop));
    expect(await shop.brief()).toContain('devlog.shipping-courier.md: Shipping rates');
  });

  it('finds and names a topic in Chinese', async () => {
    const texts = ['超商取貨的畫面好了。', '發票改用電子格式。', '超商取貨可以選門市了。'];
    const shop = repository().write({ [LOG]: texts.map((summary, index) => round(index + 1, { summary })).join('\n') });
    expect(shapes(await shop.run('keepRounds'))).toEqual([[expect.stringMatching(/取貨|超商/), '1,3']]);
  });

  it("writes devlog-tracker's header and index row in its journal, and takes a checkpoint along", async () => {
    const shop = repository().copyFixture('devlog/en');
    const range = [
      'log',
      'keep',
      '--name',
      'devlog.coupon table.md',
      '--from',
      '3',
      '--to',
      '4',
      '--desc',
      '<b>Codes</b>',
    ];
    expect(shop.cli(range)).toMatchObject({ status: 3, stderr: expect.stringContaining('requests 3-4') });
    expect(shop.cli([...range, '--yes']).status).toBe(0);
    expect(shop.read(kept('coupon-table'))).toMatch(
      /^# Kept log\n\n- source: `.devlog\/devlog.md`\n- rounds: 3-4\n- kept_at: \S+\n\n## Round 3 .*## Checkpoint/s,
    );
    expect(shop.read(LOG)).toMatch(
      /^# teapot-shop\n.*product search\n- `devlog.coupon-table.md`：Round 3-4，kept_at \S+，\\<b>Codes\\<\/b>\n\n## Lessons/s,
    );
  });

  it('never gives a number twice, and adds to a topic that is there', async () => {
    const shop = repository().write({ [LOG]: rounds(1, 3) });
    await shop.run('keepRounds', { name: 'Tax', from: '1', to: '3', desc: 'VAT rules', yes: true });
    expect(await new Agent(shop).turn('Next')).toMatchObject({ number: 4 });
    await shop.run('keepRounds', { name: 'tax', from: '4', yes: true });
    expect(await new Agent(shop).turn('Next')).toMatchObject({ number: 5 });
    expect(numbersIn(shop, kept('Tax'))).toEqual([1, 2, 3, 4]);
    expect(shop.read(kept('Tax'))).toContain('- rounds: devlog.md 1-3\n- rounds: devlog.md 4\n');
    expect(shop.read(LOG).match(/^- .*/gm)).toEqual([expect.stringMatching(/keep-all, 4 rounds, .*, VAT rules$/)]);
  });

  it.each([
    [[{ name: 'b', rounds: '3-9' }], 'has no round 9'],
    [[{ name: 'b', rounds: [2] }], 'in two groups'],
    [[{ name: 'b', rounds: ['3-1'] }], 'names no rounds'],
    [[{ name: '../b', rounds: [3] }], 'cannot name a topic'],
    [[{ name: 'Archive', rounds: [3] }], 'cannot name a topic'],
    [[{ name: 'side', rounds: [3] }], "a branch's log"],
    [[{ name: 'b', rounds: ['devlog.side.md:1'] }], 'keep-all'],
    [[null], 'Group 2'],
  ])('changes nothing for a plan with a fault: %j', async (more, cause) => {
    const shop = repository().write({ [LOG]: rounds(1, 4), [kept('side')]: branchLog('side', round(1)) });
    const before = textsIn(shop);
    await expect(shop.run('keepRounds', plan({ name: 'a', rounds: ['1-2'] }, ...more))).rejects.toThrow(cause);
    expect(textsIn(shop)).toEqual(before);
  });

  it('reads a plan from a file with a BOM', async () => {
    const shop = repository().write({
      [LOG]: rounds(1, 4),
      'plan.json': '\ufeff[{"name": "稅", "rounds": "1, 3"}]\r\n',
    });
    await shop.run('keepRounds', { plan: 'plan.json', yes: true });
    expect(numbersIn(shop, kept('稅'))).toEqual([1, 3]);
  });
});

describe('log keep-all', () => {
  function branched() {
    const shop = repository();
    for (const branch of ['feat/live', 'feat/merged']) {
      shop.git('switch', '-c', branch, 'main');
      shop.commit(branch, { [`${branch}.ts`]: '' });
    }
    shop.git('switch', 'main');
    shop.git('merge', 'feat/merged');
    return shop.write({
      [LOG]: rounds(8, 9, { summary: 'Tuned VAT rates.', files: 'src/vat.ts' }),
      [ARCHIVE]: `${round(1, { files: 'src/vat.ts' })}\n${round(1, { hours: 30, workspace: 'feat/gone @ 1234567, clean' })}`,
      [kept('feat-live')]: branchLog('feat/live', `${round(1)}\n${round(2, { status: 'BLOCKED' })}`),
      [kept('feat-merged')]: `${rounds(1, 2)}\n## Checkpoint (Round 1-2)\nMerged work.\n`,
      [kept('feat-gone')]: branchLog('feat/gone', round(2)),
    });
  }

  it('says what became of each branch, joins a topic across files, and drops only emptied logs that are over', async () => {
    const shop = branched();
    const before = allRounds(shop);
    const proposal = await shop.run('keepAllRounds');
    expect(proposal.branches.map(({ branch, state }) => `${branch} ${state}`)).toEqual([
      'feat/gone gone',
      'feat/live live',
      'feat/merged merged',
    ]);
    expect(Object.fromEntries(shapes(proposal))).toEqual({
      'vat-tuned': 'devlog.archive.md:1#1,devlog.md:8-9',
      gone: 'devlog.archive.md:1#2,devlog.feat-gone.md:2',
      live: 'devlog.feat-live.md:1',
      merged: 'devlog.feat-merged.md:1-2',
    });
    const { removed } = await shop.run('keepAllRounds', { yes: true });
    expect(removed).toEqual([ARCHIVE, kept('feat-gone'), kept('feat-merged')]);
    expect(numbersIn(shop, kept('feat-live'))).toEqual([2]);
    expect(shop.read(kept('merged'))).toContain('Merged work.');
    shop.git('clean', '-fdx');
    await shop.run('restoreLog');
    expect(allRounds(shop)).toEqual(before);
  });

  it("refuses another branch's unfinished round, and a number that stands twice", async () => {
    const shop = branched();
    const keep = (reference) => shop.run('keepAllRounds', plan({ name: 'a', rounds: [reference] }));
    await expect(keep('devlog.feat-live.md:1-2')).rejects.toMatchObject({ kind: 'refused' });
    await expect(keep('devlog.archive.md:1')).rejects.toThrow('several rounds numbered 1');
  });

  it('regroups kept files with their notes, and keeps every index true', async () => {
    const shop = repository().write({ [LOG]: rounds(1, 4) });
    await shop.run('keepRounds', plan({ name: 'a', rounds: '1-2' }, { name: 'b', rounds: '3-4', description: 'Bees' }));
    shop.write({
      [kept('a')]: `${shop.read(kept('a')).replace('## Round 1', 'My note.\n\n$&')}\n## Afterword\nMine.\n`,
    });
    shop.git('switch', '-c', 'side');
    await shop.run('keepAllRounds', plan({ name: 'c', rounds: ['devlog.a.md:1-2', 'devlog.b.md:3'] }));
    expect(shop.has(kept('a'))).toBe(false);
    expect(shop.read(kept('c'))).toMatch(/My note.\n\n## Round 1 .*## Round 2 .*## Afterword.*## Round 3 /s);
    expect(shop.read(LOG).match(/^- .*/gm)).toEqual([expect.stringMatching(/devlog.b.md.* 1 round, .*Bees$/)]);
    expect(shop.read(kept('side'))).toMatch(/^<!-- devlog-origin: branch=side -->\n\n## Kept index\n- `devlog.c.md`/);
    expect((await shop.run('logOverview')).missing).toEqual([]);
  });
});

describe('kept topics', () => {
  it('sums each up without its prompts, and names a file that is gone', async () => {
    const shop = repository().copyFixture('devlog/en');
    shop.write({ [LOG]: shop.read(LOG).replace('## Kept 索引\n', '$&* `devlog.lost.md`：Round 1-1\n') });
    const contents = shop.contents();
    expect(await shop.run('logOverview')).toMatchObject({
      topics: [
        { name: 'search', description: 'product search', rounds: 1, decisions: ['No search server for 80 products.'] },
      ],
      missing: [kept('lost')],
    });
    const outputs = [
      ['overview'],
      ['overview', '--json'],
      ['resume', 'search'],
      ['resume', 'devlog.Search.md', '--json'],
    ];
    for (const args of outputs) {
      const { stdout } = shop.cli(['log', ...args]);
      expect([stdout.includes('Prefix matching'), stdout.includes('How should')]).toEqual([true, false]);
    }
    expect(shop.cli(['log', 'resume', 'search', '--with-input']).stdout).toContain('How should search match?');
    expect(shop.cli(['log', 'resume', 'tax'])).toMatchObject({ status: 2, stderr: expect.stringContaining('search') });
    expect(shop.contents()).toEqual(contents);
  });

  it('checks a resumed topic against the repository', async () => {
    const shop = repository({ 'a.ts': 'aaa\n', 'b.ts': 'bbb\n', 'c.ts': 'ccc\n', 'd.ts': 'ddd\n' });
    const workspace = `main @ ${shop.git('rev-parse', '--short', 'HEAD')}\nuncommitted: d.ts`;
    shop.write({
      'd.ts': 'more\n',
      [kept('tax')]: `# Kept log\n\n${round(1, { files: 'a.ts, b.ts, c.ts, d.ts', workspace })}`,
    });
    const messages = async () =>
      (await shop.run('resumeTopic', { name: 'tax' })).findings.map(({ message }) => message);
    expect(await messages()).toEqual([]);
    shop.git('restore', 'd.ts');
    shop.git('switch', '-c', 'side');
    shop.git('mv', 'a.ts', 'z.ts');
    shop.commit('Move on', { 'b.ts': 'other\n' });
    expect(await messages()).toEqual([
      'a.ts was renamed to z.ts.',
      'It was left on main (live), and this is side.',
      expect.stringMatching(/^Commits since then: 1. .* Move on/),
      'Files of this topic have changed since: b.ts.',
      'Work that it left uncommitted is not here: d.ts.',
    ]);
  });
});

it('does not chain topics together through a shared file or a stock phrase', async () => {
  const topics = ['coupon', 'login', 'export'];
  const log = Array.from({ length: 30 }, (_, index) => {
    const topic = topics[index % 3];
    const isChore = index % 4 === 3;
    return round(index + 1, {
      files: `src/${topic}/${topic}.ts${isChore ? ', src/types.ts' : ''}`,
      summary: isChore ? 'Addressed the review comments, and the linter is happy.' : `Extended the ${topic}.`,
    });
  });
  const { groups } = await repository()
    .write({ [LOG]: log.join('\n') })
    .run('keepRounds');
  expect(groups.map(({ name, count }) => [name.split('-')[0], count])).toEqual(topics.map((topic) => [topic, 10]));
});

it('reads decisions and a workspace that were written as Markdown, wherever they are shown', async () => {
  const first = round(1, { decision: '- Use cents, as floats\n  drift.', workspace: '- `tax` @ `abc1234`' });
  const shop = repository().write({ [LOG]: `${first}\n${round(2, { decision: '（無）' })}` });
  expect((await shop.brief()).match(/Decided.*/g)).toEqual(['Decided: Use cents, as floats drift.']);
  const { stand_up: updates } = await shop.run('reportLog', { since: '2026-01-01' });
  expect(updates.map(({ branch }) => branch)).toEqual(['tax', 'main']);
  await shop.run('keepRounds', { name: 'money', from: '1', to: '2', yes: true });
  expect((await shop.run('logOverview')).topics).toMatchObject([{ decisions: ['Use cents, as floats drift.'] }]);
});
