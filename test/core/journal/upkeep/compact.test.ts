import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connected, Agent as HookedAgent } from '../../../hook/support';
import { Folder, repository } from '../../../support/repository';
import { Agent, LOG, manyRounds, roundsOf } from '../support';
import { ARCHIVE, allRounds, MIRROR, numbersIn, round, rounds, SAVED_AS, textsIn } from './support';

describe('log compact', () => {
  const mixed = [
    rounds(1, 2, { prompt: `ghp_${'a1B2'.repeat(9)}` }),
    round(3, { status: 'INTERRUPTED\n[reason: user_interrupt]' }),
    '## Checkpoint (Round 1-3)\nProse.\n',
    round(4, { status: 'BLOCKED' }),
    round(5, { status: '\n**Done**' }),
    round(6, { status: 'IN_PROGRESS', prompt: '### Status\nDONE' }),
    rounds(7, 11),
  ].join('\n');

  it.each(SAVED_AS)('moves finished rounds byte for byte, and leaves five and the rest: %s', async (_, save) => {
    const shop = repository().write({ [LOG]: save(mixed) });
    const before = allRounds(shop);
    expect(await shop.run('compactLog')).toMatchObject({ moved: 3, remaining: 8 });
    expect(numbersIn(shop, ARCHIVE)).toEqual([1, 2, 5]);
    expect(shop.read(LOG)).toContain('## Checkpoint');
    expect(allRounds(shop)).toEqual(before);
    expect(textsIn(shop, MIRROR)).toEqual(textsIn(shop));
    expect(await shop.run('compactLog')).toMatchObject({ moved: 0 });
    expect(await new Agent(shop).turn('Next')).toMatchObject({ number: 12 });
  });

  it('keeps an old round whole whose unfenced prompt has a heading', async () => {
    const old = '## Round 1 — 2026-02-10\n\n### User Input\n## Goal\nWrap.\n\n### Status\nDONE\n\n';
    const shop = repository().write({ [LOG]: `${old}## My notes\nStay.\n\n${rounds(2, 6)}` });
    await shop.run('compactLog');
    expect(shop.read(ARCHIVE)).toBe(old);
    expect(shop.read(LOG)).toMatch(/^## My notes/);
  });

  it('takes a log of over 8 MB, and brings no round back after git clean', async () => {
    const shop = repository().write({ [LOG]: manyRounds(12_000), [ARCHIVE]: round(1).trimEnd() });
    await new Agent(shop).turn('First');
    expect(await shop.run('compactLog')).toMatchObject({ moved: 11_996 });
    shop.git('clean', '-fdx');
    await new Agent(shop).turn('Second');
    expect((await roundsOf(shop)).map(({ number }) => number)).toEqual([
      12_002, 12_001, 12_000, 11_999, 11_998, 11_997,
    ]);
    expect(numbersIn(shop, ARCHIVE)).toHaveLength(11_997);
  });

  it('starts no journal, and follows no link that came with a clone', async () => {
    const empty = repository();
    await expect(empty.run('compactLog')).rejects.toMatchObject({ kind: 'bad-input' });
    expect(empty.has('.devlog')).toBe(false);
    const [shop, outside] = [repository({ [LOG]: rounds(1, 9) }), new Folder().write({ notes: 'Mine.' })];
    symlinkSync(outside.path('notes'), shop.path(ARCHIVE));
    shop.git('add', ARCHIVE);
    await expect(shop.run('compactLog')).rejects.toMatchObject({ kind: 'refused' });
    expect([outside.read('notes'), shop.read(LOG)]).toEqual(['Mine.', rounds(1, 9)]);
  });

  it('refuses while devlog-tracker holds its lock, and takes the lock of one that died', {
    timeout: 60_000,
  }, async () => {
    const holder = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    onTestFinished(() => void holder.kill());
    const shop = repository().write({
      [LOG]: rounds(1, 9),
      '.devlog/.enabled': '',
      '.devlog/.lock/pid': `${holder.pid}\n`,
    });
    await expect(shop.run('compactLog')).rejects.toMatchObject({ kind: 'refused' });
    expect([shop.read(LOG), shop.has('.devlog/.lock')]).toEqual([rounds(1, 9), true]);
    holder.kill('SIGKILL');
    await once(holder, 'exit');
    expect(await shop.run('compactLog')).toMatchObject({ moved: 4 });
    expect(shop.has('.devlog/.lock')).toBe(false);
  });
});

describe('compaction by itself', () => {
  function turn(agent) {
    agent.prompt();
    agent.stop();
  }

  it('keeps a journal that Leftoff began small, and spares what the next checkpoint needs', () => {
    const shop = connected();
    const agent = new HookedAgent(shop);
    turn(agent);
    shop.write({ [shop.journal()]: manyRounds(400) });
    turn(agent);
    expect(numbersIn(shop, shop.journal())).toHaveLength(20);
    expect(numbersIn(shop, shop.journal('devlog.archive.md'))).toHaveLength(381);
  });

  it("leaves a log of megabytes to the session's end", () => {
    const shop = connected();
    const agent = new HookedAgent(shop);
    turn(agent);
    shop.write({ [shop.journal()]: manyRounds(1500) });
    turn(agent);
    expect(shop.has(shop.journal('devlog.archive.md'))).toBe(false);
    agent.send('SessionEnd');
    expect(numbersIn(shop, shop.journal())).toHaveLength(20);
  });

  it('does not try again at every turn when unfinished rounds keep the log large', () => {
    const shop = connected();
    const agent = new HookedAgent(shop);
    turn(agent);
    shop.write({ [shop.journal()]: manyRounds(400).replaceAll('DONE', 'BLOCKED') });
    turn(agent);
    appendFileSync(shop.path(shop.journal()), `\n${rounds(500, 540)}`);
    turn(agent);
    expect(shop.has(shop.journal('devlog.archive.md'))).toBe(false);
  });

  it('leaves an inherited journal alone', () => {
    const shop = connected().write({ [LOG]: manyRounds(400) });
    const agent = new HookedAgent(shop);
    turn(agent);
    rmSync(shop.path('.devlog'), { recursive: true });
    turn(agent);
    agent.send('SessionEnd');
    expect(numbersIn(shop, LOG)).toHaveLength(402);
  });
});
