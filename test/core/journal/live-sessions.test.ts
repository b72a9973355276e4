import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DAY } from '../../../src/core/base/time';
import { beginTool, noteChangedFile } from '../../../src/core/journal/live-sessions/open-round';
import { identifyProcess, isRunning } from '../../../src/core/journal/live-sessions/process';
import { repository } from '../../support/repository';
import { Agent, roundsOf } from './support';

const CODEX = { agent: 'codex', id: 'two' };
const states = async (shop) =>
  Object.fromEntries((await shop.run('listLogSessions')).sessions.map(({ id, state }) => [id, state]));

describe('states', () => {
  it("closes a killed client's round, and never a live one's", async () => {
    const shop = repository();
    const [first, second] = [new Agent(shop), new Agent(shop, CODEX)];
    const kill = await first.runInProcess();
    await first.prompt('Migrate');
    await first.act((session) => beginTool(session, { id: 't', description: 'Bash: npm run migrate' }));
    await second.act((_, journal) => journal.sweep());
    expect(await states(shop)).toEqual({ one: 'running', two: 'waiting' });
    await kill();
    expect(await states(shop)).toEqual({ one: 'interrupted', two: 'waiting' });
    for (const isOpen of [true, false]) {
      expect(await roundsOf(shop)).toMatchObject([{ isOpen, status: 'INTERRUPTED', reason: 'dangling:session_start' }]);
      expect(await shop.brief()).toMatch(/Migrate\n.*Interrupted.* In flight: Bash: npm run migrate/);
      await second.act((_, journal) => journal.sweep());
    }
  });

  it("takes no later owner of an id for the client, and does not judge another sandbox's", () => {
    const own = identifyProcess(process.pid);
    expect(isRunning(own)).not.toBe(false);
    expect(isRunning({ ...own, started: 'earlier' })).toBe(false);
    expect(isRunning({ ...own, pid: 2 ** 30, scope: 'elsewhere' })).toBeUndefined();
  });

  it('stays limited after its client has left, and runs again on a prompt', async () => {
    const shop = repository();
    const agent = new Agent(shop);
    await agent.prompt('Go');
    await agent.act((session, journal) => journal.interrupt(session, 'StopFailure:rate_limit'));
    await agent.act((session, journal) => journal.endSession(session, 'other'));
    expect((await shop.run('listLogSessions')).sessions).toMatchObject([{ state: 'limited', isAlive: false }]);
    await agent.prompt('Go on');
    expect((await shop.run('listLogSessions')).sessions).toMatchObject([{ state: 'running', isAlive: true, turns: 2 }]);
  });

  it('interrupts a round that the next prompt finds open', async () => {
    const shop = repository();
    await new Agent(shop).prompt('First');
    await new Agent(shop).turn('Second');
    expect((await roundsOf(shop)).map(({ reason }) => reason)).toEqual([undefined, 'dangling:next_prompt']);
  });

  it('prunes old sessions, and starts afresh over a damaged one', async () => {
    const shop = repository();
    await new Agent(shop, CODEX).act(
      (session, journal) => journal.endSession(session, 'exit'),
      new Date(Date.now() - 40 * DAY),
    );
    await new Agent(shop).act((_, journal) => journal.sweep());
    const [file, ...more] = readdirSync(shop.path(shop.journal('.open'))).filter((name) => name.endsWith('.json'));
    expect(more).toEqual([]);
    shop.write({ [shop.journal(`.open/${file}`)]: '{"agent":' });
    expect(await states(shop)).toEqual({});
    expect(await new Agent(shop).turn('Go')).toMatchObject({ number: 1 });
  });
});

describe('foreign work', () => {
  it('counts what another live session changed, until it is adopted or that session ends', async () => {
    const shop = repository();
    const env = { ...process.env, CLAUDE_CODE_SESSION_ID: 'one' };
    const [own, other] = [new Agent(shop), new Agent(shop, CODEX)];
    const change = (agent, path) => {
      shop.write({ [path]: path });
      return agent.act((session, { project, now }) => noteChangedFile(project, session, path, now));
    };
    const foreign = async () => (await shop.findings('foreign-wip')).map(({ message }) => message).join();
    shop.cli(['start', 'Accept coupons'], { env });
    for (const agent of [own, other]) await agent.prompt('Go');
    await change(own, 'mine.ts');
    for (const path of ['theirs.ts', 'shared.ts']) await change(other, path);
    expect(await foreign()).toContain('changed by another session of Codex (shared.ts, theirs.ts)');
    await shop.run('adopt', { file: ['shared.ts'] });
    expect(await foreign()).toContain('(theirs.ts)');
    await other.act((session, journal) => journal.endSession(session, 'exit'));
    expect(await foreign()).toBe('');
  });
});
