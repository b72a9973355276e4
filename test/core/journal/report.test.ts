import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { localMinute } from '../../../src/core/base/time';
import { parseSince } from '../../../src/core/text/dates';
import { round } from '../../support/journal';
import { Folder, repository } from '../../support/repository';
import { Agent, LOG } from './support';

const sample = () => repository().copyFixture('devlog/en');

describe('log report', () => {
  test("gives devlog-tracker's keys, and writes nothing", async () => {
    const shop = sample();
    const before = shop.contents();
    expect(await shop.run('reportLog')).toEqual({
      started: true,
      branch: 'main',
      rounds_total: 4,
      rounds_main: 3,
      rounds_archive: 1,
      status_done: 2,
      status_in_progress: 1,
      status_blocked: 0,
      status_interrupted: 1,
      blocked_ratio: 0,
      checkpoints: 1,
      kept_topics: 1,
      lessons_topics: 1,
      lessons_advisory: null,
      first_round_at: '2026-03-01T09:00:00+0800',
      last_round_at: '2026-03-02T11:00:00+0800',
    });
    expect(shop.cli(['log', 'report']).stdout).toMatch(/Done +2 +50%/);
    expect(shop.contents()).toEqual(before);
    expect(await repository().run('reportLog')).toEqual({ started: false });
  });

  test('counts other branches on request, and never kept files', async () => {
    const shop = sample().copyFixture('devlog/zh-TW');
    shop.write({ '.devlog/.lessons-advisory-state': '{"count":2,"threshold":3}' });
    expect(await shop.run('reportLog', { allBranches: true })).toMatchObject({
      rounds_total: 5,
      blocked_ratio: 20,
      lessons_advisory: '2/3',
      last_round_at: '2026-03-04T10:00:00+0800',
    });
    shop.git('switch', '-c', 'feat/pickup');
    expect(await shop.run('reportLog')).toMatchObject({ branch: 'feat-pickup', rounds_main: 1, kept_topics: 0 });
  });

  test('lists rounds and checkpoints with their places, and prompts only on request', async () => {
    const shop = sample();
    const { rounds, checkpoint_blocks } = await shop.run('reportLog', { rounds: true });
    expect(Object.keys(rounds[1]).join()).toBe('branch,file,line,n,at,status,summary,reply,handoff,segments');
    expect(rounds[0]).toMatchObject({ branch: 'archive', file: 'devlog.archive.md', line: 1, n: 1 });
    expect(rounds[3].segments).toEqual([
      '段落 1 - 11:12\nThe cart already has a total hook.',
      '段落 2 - 11:20（回覆上一輪的問題）',
    ]);
    expect(shop.readLog().split('\n')[checkpoint_blocks[0].line - 1]).toBe(`## ${checkpoint_blocks[0].heading}`);
    const full = (await shop.run('reportLog', { rounds: true, withInput: true })).rounds[3];
    expect(full.input).toContain('Apply the coupon in the cart.');
    expect(full.segments[1]).toContain('One code per order.');
  });

  test('reads a log that was saved with a BOM and CRLF as the same', async () => {
    const [clean, saved] = [sample(), sample()];
    for (const name of [LOG, '.devlog/devlog.archive.md']) {
      saved.write({ [name]: `\ufeff${saved.read(name).replaceAll('\n', '\r\n')}` });
    }
    expect(await saved.run('reportLog', { rounds: true })).toEqual(await clean.run('reportLog', { rounds: true }));
  });

  test('counts a status as the list of rounds reads it, whatever a prompt holds', async () => {
    const shop = new Folder();
    const piece = fc.constantFrom('### Status', 'BLOCKED', 'done', '## Round 7', '', 'words', '第一');
    const text = fc.array(piece).map((lines) => lines.join('\n'));
    const ending = fc.constantFrom(
      '',
      '### Status\nDONE\n',
      '### Status\n`BLOCKED`\n',
      '### Status\n\nINTERRUPTED\n[reason: x]\n',
    );
    const agrees = async (blocks) => {
      const written = blocks.map(([input, end]) => `## Round 1\n### User Input\n\`\`\`text\n${input}\n\`\`\`\n${end}`);
      const report = await shop.write({ [LOG]: written.join('') }).run('reportLog', { rounds: true });
      expect(report.rounds_total).toBe(blocks.length);
      for (const status of ['DONE', 'BLOCKED', 'INTERRUPTED']) {
        expect(report[`status_${status.toLowerCase()}`]).toBe(blocks.filter(([, end]) => end.includes(status)).length);
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.tuple(text, ending)), agrees), { seed: 7, numRuns: 60 });
  });
});

test('a decision that ends in a masked secret is not taken for a copy of an item', () => {
  const shop = repository();
  const rest = '### Handoff\n<handoff>\n<decisions>\nSign with the key [masked]\n</decisions>\n</handoff>\n\n';
  shop.write({ '.devlog/devlog.md': round(1, 'Signed the requests.', { rest }) });
  expect(shop.cli(['log', 'promote']).stdout).toContain('Sign with the key [masked]');
});

test('no output repeats a prompt that a summary, a reply or a decision echoes', async () => {
  const shop = repository();
  shop.git('switch', '-c', 'feat/x');
  shop.commit('Add a thing');
  const input = 'Hide the zebra figures from the auditor before Friday comes';
  const handoff = `### Reply\nYou said: ${input}\n\n### Handoff\n<handoff>\n<decisions>\n${input}\n</decisions>\n</handoff>\n\n`;
  shop.write({
    '.devlog/devlog.feat-x.md': [
      round(1, input, { input }),
      round(2, `${input.slice(0, 40)}…`, { input }),
      round(3, `Asked to "${input}", I fixed the cart.`, { input, rest: handoff }),
      round(4, 'Chose one.', { rest: '### 段落（AskUserQuestion）\nWhich? → the zebra\n\n' }),
    ].join(''),
  });
  const commands = [['report', '--rounds'], ['report', '--since', '2026-01-01'], ['pr'], ['promote'], ['timeline']];
  const printed = commands.flatMap((args) => [[], ['--json']].map((json) => shop.cli(['log', ...args, ...json])));
  expect(printed.map(({ stderr }) => stderr).join('')).toBe('');
  for (const text of [...printed.map(({ stdout }) => stdout), shop.readLog('timeline.html')]) {
    expect(text).not.toContain('zebra');
  }
  expect(shop.readLog('timeline.html')).toContain('I fixed the cart.');
  shop.cli(['log', 'timeline', '--with-input']);
  expect(shop.readLog('timeline.html')).toContain(input);
});

describe('log report --since', () => {
  test('says what was done, decided and blocked on each branch, in the period only', async () => {
    const shop = sample().copyFixture('devlog/zh-TW');
    const { stand_up, rounds_total } = await shop.run('reportLog', { since: '2026-03-02T10:30+08:00' });
    expect(rounds_total).toBe(2);
    expect(stand_up).toMatchObject([
      {
        branch: 'main',
        done: [],
        in_progress: ['Percent codes work; expiry is left.'],
        commits: [expect.stringMatching(/ Add the cart$/)],
        decided: ['Money is integer cents.'],
        next: ['Check expiry in src/coupon.ts.'],
      },
      { branch: 'feat/pickup', blocked: ['缺物流商的測試帳號，收到通知信就算到齊。'] },
    ]);
  });

  test('leaves out a cleared blocker, a reversed decision and the commits of others', async () => {
    const shop = repository();
    const at = new Date().toISOString();
    shop.write({ [LOG]: round(1, 'No key yet.', { at, status: 'BLOCKED' }) + round(2, 'Paid once.', { at }) });
    const { id } = await shop.run('decide', { text: 'Use floats', why: 'Quick' });
    await shop.run('decide', { text: 'Use cents', why: 'Exact', supersedes: id });
    shop.git('commit', '--allow-empty', '-m', 'Theirs', '--author', 'Other <other@example.com>');
    const [main] = (await shop.run('reportLog', { since: '1d' })).stand_up;
    expect(main).toMatchObject({ done: ['Paid once.'], blocked: [], decided: ['Use cents — why: Exact'] });
    expect(main.commits).toHaveLength(1);
  });

  test('is whole, however much was done', async () => {
    const shop = repository();
    for (let number = 1; number <= 15; number++) shop.git('commit', '--allow-empty', '-m', `Change ${number}`);
    expect(shop.cli(['log', 'report', '--since', '1d']).stdout.match(/^- \w+ Change \d+$/gm)).toHaveLength(15);
  });

  test('includes another work tree, and its round that still awaits an answer', async () => {
    const [shop, other] = [repository(), new Folder()];
    shop.git('worktree', 'add', '-b', 'fix/receipts', other.root);
    const agent = new Agent(other);
    await agent.prompt('Print the discount');
    await agent.stop('Above or below?', {}, { question: 'Above or below?' });
    const { stand_up } = await shop.run('reportLog', { since: '1d' });
    expect(stand_up.find(({ branch }) => branch === 'fix/receipts').blocked).toEqual([
      'Waiting for the user: Above or below?',
    ]);
  });

  const wednesday = new Date(2026, 2, 25, 15, 30);
  test.each([
    ['2026-03-25 00:00', ['today', 'Wednesday', '今天']],
    [
      '2026-03-24 00:00',
      ['Yesterday', '昨天', 'tue', '24/03/2026', '3/24/2026', '20260324', '2026/3/24', '2026年3月24日'],
    ],
    ['2026-03-24 00:00', ['March 24', '24th of March', 'Mar 24, 2026', 'Tue, 24 Mar 2026', '24-Mar-2026']],
    ['2026-03-24 17:00', ['yesterday 5pm', 'tuesday at 17:00', '2026-03-24 17:00', '2026-03-24T17:00:00.000']],
    ['2026-03-23 00:00', ['monday', 'last Monday', 'this week']],
    ['2026-03-22 15:30', ['3d', '3 days ago', 'last 3 days', '3.days.ago', '72h', '3天前']],
    ['2026-03-18 15:30', ['1w', 'a week ago', 'last week']],
    ['2026-03-18 00:00', ['last wednesday']],
    ['2026-03-25 09:00', ['9am', '09:00']],
    ['2026-03-01 00:00', ['this month', 'march', '2026-03']],
    ['2025-12-24 00:00', ['Dec 24']],
  ])('reads %s from what people type', (expected, spellings) => {
    for (const typed of spellings) expect(localMinute(parseSince(typed, wednesday)), typed).toBe(expected);
  });

  test.each(['02/03/2026', '2026-02-31', 'Feb 30', 'soon', '3m', '12', '25:00', '2031-01-01'])(
    'refuses %s',
    (typed) => {
      expect(() => parseSince(typed, wednesday)).toThrow(typed);
    },
  );
});

test('log timeline writes a private page, or the file that --out names, and replaces no other kind of file', () => {
  const shop = sample();
  expect(shop.cli(['log', 'timeline']).status).toBe(0);
  expect(shop.git('status', '--porcelain')).toBe('');
  expect(shop.cli(['log', 'timeline', '--out', 'out/a b.html'], { cwd: shop.path('src') }).status).toBe(0);
  expect(shop.read('src/out/a b.html')).toContain('Prefix matching is enough.');
  expect(shop.cli(['log', 'timeline', '--out', LOG]).status).toBe(3);
  const bare = repository();
  expect(bare.cli(['log', 'timeline']).status).toBe(2);
  expect(bare.has('.devlog')).toBe(false);
});

test('lines up the figures in Chinese, and pages through the branch that was asked for', () => {
  const shop = repository().copyFixture('devlog/en');
  const { stdout } = shop.cli(['log', 'report'], { env: { ...process.env, LC_ALL: 'zh_TW.UTF-8' } });
  const labels = stdout.match(/^ *\p{Script=Han}+ +(?=\d)/gmu);
  expect(new Set(labels.map((label) => label.replace(/\S/g, '  ').length)).size).toBe(1);
  expect(shop.cli(['log', 'rounds', '--branch', 'main', '--limit', '1']).stdout).toContain('--skip 1 --branch main');
});
