import { describe, expect, it } from 'vitest';
import { operations } from '../../src/core/catalog';
import { repository } from '../support/repository';

describe('leftoff', () => {
  const shop = repository();
  const json = (...args) => JSON.parse(shop.cli([...args, '--json'], { cwd: shop.path('src') }).stdout);

  it('does the main job from a subfolder, in JSON', () => {
    expect(json('show')).toEqual({ task: null });
    json('start', 'Accept', 'coupons');
    const decision = json(
      'decide',
      'Use cents',
      '--why',
      '-0.01 went missing',
      '--file',
      'cart.ts',
      '--file',
      'tax.ts:3',
    );
    const step = json('step', 'add', 'Add the table');
    expect(json('step', 'done', step.id.toUpperCase())).toEqual(step);
    json('pause', 'lunch');
    expect(json('show').task).toMatchObject({
      goal: 'Accept coupons',
      status: 'paused',
      decisions: [
        { ...decision, text: 'Use cents', why: '-0.01 went missing', files: ['src/cart.ts', 'src/tax.ts:3'] },
      ],
      steps: [{ ...step, done: true }],
      risks: [],
      insights: [],
    });
    expect(json('resume').brief).toContain('Paused just now: lunch');
    expect(JSON.parse(shop.cli(['--json', 'show']).stdout).task.status).toBe('active');
  });

  it.each([
    [['start', '  '], /goal is empty/],
    [['decide', 'Use cents'], /--why/],
    [['decide', 'Use cents', '--why', ''], /why is empty/],
    [['step', 'done', 'nosuch'], /nosuch/],
    [['step', 'add', '<Step 1>'], /placeholder/],
    [['step', 'add', 'x', '--file', '../outside.ts'], /not a file in the project/],
    // Windows has no command line of that length.
    ...(process.platform === 'win32' ? [] : [[['note', 'x'.repeat(100_001)], /the limit is 100000/]]),
    [['task', 'switch', 'nosuch'], /nosuch/],
    [['resmue'], /Did you mean resume/],
    [['install'], /Did you mean agents install\?/],
  ])('exits 2 and changes nothing on bad input (%#)', (args, message) => {
    const before = shop.contents();
    const { status, stdout, stderr } = shop.cli([...args, '--json']);
    expect([status, JSON.parse(stdout).error.kind]).toEqual([2, 'bad-input']);
    expect(stderr).toMatch(message);
    expect(shop.contents()).toEqual(before);
  });

  it('leaves no trace of a command that failed in a new project', () => {
    const fresh = repository();
    const before = fresh.contents();
    for (const args of [['step', 'done', 'nosuch'], ['finish'], ['forget', 'nosuch'], ['start', '<Step 1>']])
      expect(fresh.cli(args).status).toBe(2);
    expect(fresh.contents()).toEqual(before);
  });

  it('keeps the lineage of agent sessions', () => {
    for (const id of ['one', 'two']) shop.cli(['save'], { env: { ...process.env, CLAUDE_CODE_SESSION_ID: id } });
    expect(shop.read()).toMatch(
      /Current session ID\*\*: `two`[\s\S]*`claude --resume two`[\s\S]*Parent session ID\*\*: `one`/,
    );
  });

  it('lets no stored text drive the terminal', () => {
    shop.cli(['insight', 'add', '--', '-\x1b]0;title\x07']);
    expect(shop.cli(['show']).stdout).toContain('-\ufffd]0;title\ufffd');
  });

  it('has help for every operation', () => {
    const overview = shop.cli(['--help']).stdout;
    expect(overview.split('\n').length).toBeLessThan(60);
    const listed = overview.replace(/A day with[\s\S]*/, '');
    for (const { command } of Object.values(operations)) {
      expect(listed).toMatch(new RegExp(`(^ +|[:,] )${command.split(' ')[0]}[ ,\n]`, 'm'));
    }
    const [main, rest] = shop
      .cli(['log', '--help'])
      .stdout.replace(/\n {4}(?! )/g, ' ')
      .split('More commands');
    const inFull = main.match(/^ +log \S+/gm).map((line) => line.trim());
    const byName = rest.match(/(?<=^ .*[:,] )[a-z -]+/gm).map((name) => `log ${name}`);
    const all = Object.values(operations).flatMap(({ command }) => (command.startsWith('log ') ? command : []));
    expect(inFull.length).toBeLessThan(10);
    expect([...inFull, ...byName].sort()).toEqual(all.sort());
    expect(shop.cli(['decide', '--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--instead-of'),
    });
  });
});
