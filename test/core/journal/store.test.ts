import fs, { appendFileSync, chmodSync, rmSync, utimesSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { noteChangedFile } from '../../../src/core/journal/live-sessions/open-round';
import { Folder, repository } from '../../support/repository';
import { Agent, LOG, manyRounds, roundsOf } from './support';

const inputs = async (folder, input = {}) => (await roundsOf(folder, input)).map((round) => round.input);

describe('appending', () => {
  it("goes on in devlog-tracker's folder, in its labels, after its abandoned round", async () => {
    const shop = repository().copyFixture('devlog/en');
    const before = shop.readLog();
    expect(await new Agent(shop, { agent: 'codex', id: 'a' }).turn('Add expiry')).toMatchObject({ number: 7 });
    expect(shop.readLog().startsWith(before)).toBe(true);
    expect(shop.readLog().slice(before.length)).toMatch(
      /^\n## Round 6 [\s\S]*INTERRUPTED[\s\S]*\n\n## Round 7 — [\d-]+T[\d:]+[+-]\d{4} · codex\n[\s\S]*，工作樹乾淨/,
    );
    expect(await inputs(shop, { limit: '2' })).toEqual(['Add expiry', 'Carry on with expiry.']);
  });

  it('leaves alone a round that devlog-tracker has just opened, and its number', async () => {
    const shop = repository().copyFixture('devlog/en');
    shop.write({ '.devlog/.round-current.md': `## Round 6 — ${new Date().toISOString()}\n` });
    expect(await new Agent(shop).turn('Add expiry')).toMatchObject({ number: 7 });
    expect(shop.has('.devlog/.round-current.md')).toBe(true);
  });

  it('keeps CRLF, and starts a new line after a file that lacks its last one', async () => {
    const shop = repository().write({ [LOG]: manyRounds(2).trim().replaceAll('\n', '\r\n') });
    await new Agent(shop).turn('One\nTwo');
    expect(shop.readLog()).not.toMatch(/[^\r]\n/);
    expect((await roundsOf(shop)).map(({ number, status }) => number + status)).toEqual(['3DONE', '2DONE', '1DONE']);
  });

  it('masks before it cuts, in every file', async () => {
    const shop = repository();
    const secret = `ghp_${'a1B2'.repeat(9)}`;
    await new Agent(shop).turn(`${'x '.repeat(1990)}${secret} ${'😀'.repeat(50)}`, `Used ${secret}`, {
      state: [secret],
    });
    expect(Object.values(shop.contents()).join()).not.toContain('ghp_');
    const [round] = await roundsOf(shop);
    expect([round.isInputCut, round.input.isWellFormed(), round.reply]).toEqual([true, true, 'Used [masked]']);
  });

  it('masks a key that the cut of a reply would leave unrecognizable', async () => {
    const shop = repository();
    await new Agent(shop).turn('Go', `${'x '.repeat(1993)}ghp_${'a1B2'.repeat(9)}`);
    expect(shop.readLog()).toContain('x [masked]');
  });

  it('keeps the rounds of 8 sessions apart, each with a number of its own', async () => {
    const shop = repository();
    const work = async (_, index) => {
      const agent = new Agent(shop, { agent: index % 2 ? 'codex' : 'claude', id: `s${index}` });
      for (const turn of [0, 1]) await agent.turn(`s${index} ${turn}`, `s${index} ${turn}`);
    };
    await Promise.all(Array.from({ length: 8 }, work));
    const rounds = await roundsOf(shop);
    expect(rounds.map(({ number }) => number)).toEqual(Array.from({ length: 16 }, (_, index) => 16 - index));
    expect(rounds.filter(({ input, reply, session }) => input !== reply || !input.startsWith(session))).toEqual([]);
  });

  it('follows a hand edit', async () => {
    const shop = repository();
    const agent = new Agent(shop);
    await agent.turn('First');
    shop.write({ [shop.journal()]: shop.readLog().replace('Round 1', 'Round 8') });
    expect(await agent.turn('Second')).toMatchObject({ number: 9 });
  });

  it('reads and copies only the end of a log of over 8 MB', async () => {
    const shop = repository().write({
      [LOG]: `## Kept 索引\n- \`devlog.tax.md\`：Round 1-2，kept_at x，VAT rules\n\n${manyRounds(12_000)}`,
    });
    const agent = new Agent(shop);
    await agent.turn('First');
    const spies = (['readFileSync', 'copyFileSync'] as const).map((name) => vi.spyOn(fs, name));
    syncBuiltinESMExports();
    onTestFinished(() => {
      vi.restoreAllMocks();
      syncBuiltinESMExports();
    });
    expect(await agent.turn('Second')).toMatchObject({ number: 12_002 });
    expect(await shop.brief()).toContain('VAT rules');
    const whole = spies.flatMap((spy) => spy.mock.calls.map(([path]) => String(path)));
    expect(whole.filter((path) => path.endsWith('devlog.md'))).toEqual([]);
    expect(whole.length).toBeGreaterThan(0);
    expect(shop.read('.git/leftoff/journals/main/devlog.md') === shop.readLog()).toBe(true);
    const lines = shop.readLog().split('\n');
    for (const skip of ['0', '11000']) {
      const rounds = await roundsOf(shop, { skip, limit: '3' });
      expect(rounds.map(({ line }) => lines[line - 1].split(' ')[2])).toEqual(
        [2, 1, 0].map((n) => String(12_000 + n - Number(skip))),
      );
    }
  });
});

describe('kill -9', () => {
  /** Closes the open round in a process that dies at its nth change to the disk, half-way through if that is the append. */
  function killedAt(shop, nth) {
    const hook = new Folder().write({
      'hook.cjs': `const fs = require('fs'); let count = 0;
        for (const name of ['renameSync', 'rmSync', 'writeSync', 'fsyncSync']) {
          const real = fs[name];
          fs[name] = (...args) => {
            if (name === 'writeSync' && typeof args[4] !== 'number' || ++count !== ${nth}) return real(...args);
            if (name === 'writeSync') real(args[0], args[1], 0, args[3] >> 1, args[4]);
            process.kill(process.pid, 'SIGKILL');
          };
        }`,
    });
    const { status } = shop.cli(['log', 'pause'], {
      env: { ...process.env, NODE_OPTIONS: `-r ${JSON.stringify(hook.path('hook.cjs'))}` },
    });
    if (shop.has('.git/leftoff/lock')) utimesSync(shop.path('.git/leftoff/lock'), 0, 0);
    return status !== 0;
  }

  it.each([false, true])(
    'loses and doubles no round at any point (hand edit afterwards: %s)',
    { timeout: 120_000 },
    async (isEdited) => {
      const shop = repository();
      const agent = new Agent(shop);
      const asked = [];
      await agent.turn('First');
      for (let isKilled = true; isKilled; ) {
        asked.unshift(`Request ${asked.length}`);
        await agent.prompt(asked[0]);
        isKilled = killedAt(shop, asked.length);
        const isTorn = !/\n(DONE|IN_PROGRESS|\[reason.*)\n$/.test(shop.readLog());
        if (isEdited && !isTorn) shop.write({ [shop.journal()]: `A line.\n${shop.readLog()}` });
        await shop.run('pauseLog');
      }
      expect(asked.length).toBeGreaterThan(8);
      expect(await inputs(shop, { limit: '100' })).toEqual([...asked, 'First']);
    },
  );
});

describe('branches', () => {
  it.each([
    ['feat/pick--up', 'devlog.feat-pick-up.md'],
    ['Master', 'devlog.md'],
    ['archive', 'devlog.md'],
    ['lessons.tax', 'devlog.md'],
    ['取貨', 'devlog.b-1725704479.md'],
    ['search', 'devlog.search-branch.md'],
  ])('logs %s in %s', async (branch, log) => {
    const shop = repository().write({ '.devlog/devlog.search.md': '# Kept log\n' });
    shop.git('switch', '-c', branch);
    expect(await new Agent(shop).turn('Go')).toMatchObject({ log, number: 1 });
    expect(shop.readLog(`${log}`).startsWith(`<!-- devlog-origin: branch=${branch} -->\n\n## Round`)).toBe(
      log !== 'devlog.md',
    );
  });
});

describe('privacy and the store', () => {
  it('is ignored from its first write, and a tracked journal stays tracked', async () => {
    const [fresh, tracked] = [repository(), repository({ [LOG]: manyRounds(1) })];
    for (const shop of [fresh, tracked]) await new Agent(shop).turn('Go');
    expect(fresh.git('status', '--porcelain')).toBe('');
    expect(tracked.git('status', '--porcelain', '--untracked-files=all')).toBe(` M ${LOG}`);
    expect(tracked.has('.devlog/.gitignore')).toBe(false);
  });

  it('outlives git clean, with hand edits and the open round', async () => {
    const shop = repository().write({ [LOG]: '' });
    const agent = new Agent(shop);
    await agent.turn('First');
    appendFileSync(shop.path(LOG), '\n## My notes\n');
    await agent.prompt('Second');
    shop.git('clean', '-fdx');
    expect(await shop.brief()).toContain('Second');
    expect(shop.has('.devlog')).toBe(false);
    await agent.stop();
    expect(await inputs(shop)).toEqual(['Second', 'First']);
    expect(shop.readLog()).toContain('## My notes');
    expect(shop.git('status', '--porcelain')).toBe('');
  });

  it('keeps both texts when a new log has taken the place of one that git clean removed', async () => {
    const shop = repository().write({ [LOG]: '' });
    await new Agent(shop).turn('First');
    shop.git('clean', '-fdx');
    await new Agent(shop.write({ [LOG]: '# Anew\n' })).turn('Second');
    expect(shop.readLog('devlog.restored-1.md')).toContain('First');
    expect(shop.readLog()).toMatch(/^# Anew[\s\S]*Second/);
  });

  it('records beside a handoff and an ignore list that are not UTF-8', async () => {
    const shop = repository().write({ '.devlog/handoff.md': Buffer.of(0xff), '.devlogignore': Buffer.of(0xff) });
    const files = [{ files: [{ path: 'a.ts', change: 'added' }] }];
    expect(await new Agent(shop).turn('Go', 'Done.', { files })).toMatchObject({ number: 1 });
  });

  it("lists another work tree's sessions, and offers its journal back once it is removed", async () => {
    const shop = repository();
    const side = new Folder();
    shop.git('worktree', 'add', '-b', 'side', side.root);
    await new Agent(side.write({ [LOG]: '' })).turn('On the side');
    expect((await shop.run('listLogSessions')).sessions).toMatchObject([{ worktree: side.root, branch: 'side' }]);
    shop.git('worktree', 'remove', side.root);
    shop.write({ '.devlog/devlog.side.md': 'Mine\n' });
    expect(await shop.brief()).toContain('leftoff log restore');
    expect((await shop.run('restoreLog')).files).toEqual(['devlog.md', 'devlog.side.restored-1.md']);
    expect(shop.readLog('devlog.side.restored-1.md')).toContain('On the side');
    expect(shop.readLog('devlog.side.md')).toBe('Mine\n');
    expect(await shop.brief()).not.toContain('leftoff log restore');
  });

  it('writes where neither the store nor the cache can be written, and catches up later', async () => {
    const shop = repository().write({ '.git/leftoff': '', blocked: '' });
    const agent = new Agent(shop);
    vi.stubEnv('LEFTOFF_HOME', shop.path('blocked'));
    await agent.turn('First').finally(() => vi.unstubAllEnvs());
    rmSync(shop.path('.git/leftoff'));
    await agent.turn('Second');
    expect(shop.read('.git/leftoff/journal/devlog.md')).toMatch(/First[\s\S]*Second/);
  });

  it('keeps the round open when its log is read-only', async () => {
    const shop = repository().write({ [LOG]: manyRounds(1) });
    const agent = new Agent(shop);
    chmodSync(shop.path(LOG), 0o444);
    await expect(agent.turn('Go')).rejects.toThrow('devlog.md is read-only');
    chmodSync(shop.path(LOG), 0o644);
    expect(await agent.stop()).toMatchObject({ number: 2, request: 'Go' });
  });

  it('leaves out what .devlogignore names', async () => {
    const shop = repository({ '.devlogignore': 'notes/\n*.log\n!keep.log\n' });
    const files = { 'notes/a.md': '', 'src/b.log': '', 'keep.log': '' };
    const agent = new Agent(shop.write(files));
    await agent.prompt('Go');
    await agent.act((session, { project, now }) => {
      for (const path in files) noteChangedFile(project, session, path, now);
    });
    await agent.stop();
    const [{ handoff }] = await roundsOf(shop);
    expect([handoff.files, handoff.workspace.split('\n')[1]]).toEqual([
      'not committed:\nchanged: keep.log',
      'uncommitted: keep.log',
    ]);
  });
});
