import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../../src/core/base/time';
import { closingProblems } from '../../../src/core/journal/closing-rules';
import { endTool } from '../../../src/core/journal/live-sessions/open-round';
import { isSaveDue, isSegmentDue } from '../../../src/core/journal/modes';
import { repository } from '../../support/repository';
import { Agent, roundsOf } from './support';

describe('thresholds', () => {
  it("takes the log commands' first, then the settings', then devlog-tracker's", async () => {
    const shop = repository().copyFixture('devlog/en');
    shop.write({
      '.devlog/.checkpoint-state': '{"max_silent_rounds": 7}',
      '.devlog/.segment-state': '{"max_silent_seconds": 300}',
    });
    expect(await shop.run('startLog')).toMatchObject({
      strict: true,
      checkpointRounds: 7,
      segmentMinutes: 5,
      spanTicks: 5,
    });
    shop.write({ '.leftoff.json': '{"strict": false, "checkpointRounds": 9, "segmentMinutes": 9}' });
    await shop.run('setSegmentWatch', { duration: '90s' });
    expect(await shop.run('logStatus')).toMatchObject({
      strict: false,
      checkpointRounds: 9,
      segmentMinutes: 1.5,
      rounds: 3,
      roundsSinceCheckpoint: 1,
    });
  });

  it.each([['checkpoint', '5'], ['segment-watch', '5m'], ['pause'], ['span'], ['segment', 'x']])(
    'log %s creates nothing without a journal',
    (...args) => {
      const shop = repository();
      expect(shop.cli(['log', ...args])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('leftoff log start'),
      });
      expect(Object.keys(shop.contents())).toHaveLength(1);
    },
  );

  it.each([
    ['checkpoint', '0'],
    ['segment-watch', 'soon'],
    ['span', 'wide'],
    ['rounds', '--limit', 'ten'],
    ['close', '--status', 'fine'],
  ])('log %s names its bad input', (...args) => {
    expect(repository().cli(['log', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`"${args.at(-1)}"`),
    });
  });

  it('closes the open rounds on a pause, and records again after start', async () => {
    const shop = repository();
    await new Agent(shop).prompt('Go');
    expect(await shop.run('pauseLog')).toMatchObject({ paused: true, strict: false });
    expect(await roundsOf(shop)).toMatchObject([{ number: 1, status: 'IN_PROGRESS' }]);
    expect(await shop.run('startLog')).toMatchObject({ paused: false });
  });
});

it('writes a checkpoint from the task and the rounds, without reversed decisions', async () => {
  const shop = repository();
  const agent = new Agent(shop);
  await shop.run('startLog');
  await shop.run('setCheckpointRounds', { rounds: '2' });
  const old = await shop.run('decide', { text: 'Use floats', why: 'Simple' });
  await agent.prompt('First');
  await shop.run('closeLogRound', { decision: 'Use floats', attempt: 'Rounding each line' });
  await agent.stop();
  const { id } = await shop.run('decide', { text: 'Use cents', why: 'Drift', supersedes: old.id });
  for (const prompt of ['Second', 'Third']) await agent.turn(prompt);
  expect(shop.readLog()).toContain(
    `## Checkpoint (Round 1-2)\n\n### Decisions\n- Use cents — why: Drift [${id}]\n\n### Open questions\n- (none)\n\n### Failed attempts\n- Rounding each line\n\n## Round 3`,
  );
  expect(await shop.run('logStatus')).toMatchObject({ roundsSinceCheckpoint: 1 });
});

it('keeps the words that a second close replaces', async () => {
  const shop = repository();
  const agent = new Agent(shop);
  await shop.run('startLog');
  await agent.prompt('First');
  await shop.run('closeLogRound', { summary: 'Found the rounding fault', next: 'Test src/cart.ts' });
  await shop.run('closeLogRound', { summary: 'Mended it', next: 'Test src/cart.ts again' });
  await agent.stop();
  expect(shop.readLog().match(/Replaced.*|Mended it/g)).toEqual([
    'Replaced summary: Found the rounding fault',
    'Mended it',
  ]);
});

it('wants a segment after ten silent minutes, and a save after ten tool calls', async () => {
  const shop = repository();
  const agent = new Agent(shop);
  await agent.act(
    (session, journal, head) => journal.beginTurn(session, { prompt: 'Go', head }),
    new Date(Date.now() - 11 * MINUTE),
  );
  const due = (rule) => agent.act((session, { modes, now }) => rule(session, modes, now));
  expect([await due(isSegmentDue), await due(isSaveDue)]).toEqual([true, false]);
  await shop.run('addLogSegment', { text: 'The cart has a hook' });
  await agent.act((session) => Array.from({ length: 10 }, () => endTool(session, 't')));
  expect([await due(isSegmentDue), await due(isSaveDue)]).toEqual([false, true]);
});

it('asks which session is meant where two are at work', async () => {
  const shop = repository();
  for (const id of ['one', 'two']) await new Agent(shop, { agent: 'gemini', id }).prompt(id);
  await expect(shop.run('addLogSegment', { text: 'Found it' })).rejects.toThrow('--session: two, one');
  await shop.run('addLogSegment', { text: 'Found it', session: 'one' });
  expect((await roundsOf(shop)).filter(({ segments }) => segments.length > 0)).toMatchObject([{ session: 'one' }]);
});

describe('folding', () => {
  it('folds an answer and a notice into their round', async () => {
    const shop = repository();
    const agent = new Agent(shop);
    await agent.prompt('Add coupons');
    expect(await agent.stop('One code or several?', {}, { question: 'One code or several?' })).toBeUndefined();
    await agent.prompt('One');
    await agent.stop('Building.', {}, { awaitsNotice: true });
    await agent.prompt('The build passed', { isNotice: true });
    await agent.stop('All done.');
    const [round, ...more] = await roundsOf(shop);
    expect([round.status, round.reply, more]).toEqual(['DONE', 'All done.', []]);
    expect(round.segments.map(({ kind = 'own', text }) => `${kind}: ${text}`)).toEqual([
      'own: One code or several?',
      'answer: One',
      'own: Building.',
      'notice: The build passed',
    ]);
  });

  it('does not call a round interrupted whose question was never answered', async () => {
    const shop = repository();
    const agent = new Agent(shop);
    await agent.prompt('Add coupons');
    await agent.stop('Which?', {}, { question: 'Which?' });
    await agent.act((session, journal) => journal.endSession(session, 'exit'));
    expect(await roundsOf(shop)).toMatchObject([{ number: 1, status: 'BLOCKED', reason: undefined }]);
  });

  it('gives five turns of a span one round', async () => {
    const shop = repository();
    const agent = new Agent(shop);
    await agent.prompt('Watch the build');
    await shop.run('setSpan', { action: 'Open' });
    await agent.stop();
    for (let tick = 2; tick <= 7; tick++) await agent.turn(`Tick ${tick}`);
    await shop.run('setSpan', { action: 'close' });
    await agent.turn('Thanks');
    expect((await roundsOf(shop)).map(({ input }) => input)).toEqual(['Thanks', 'Tick 6', 'Watch the build']);
  });
});

describe('closing rules', () => {
  const going = { summary: 'Half done', status: 'in-progress', doneWhen: 'Tests pass' };
  it.each([
    [{ summary: 'Did it' }, ['missing-field']],
    [{ summary: 'Did it', status: 'done', file: ['a.ts'] }, []],
    [{ summary: 'Did it', status: 'done', file: ['src/cart.ts'] }, ['false-files']],
    [going, ['missing-field']],
    [{ ...going, next: 'continue and/or finish' }, ['vague-next']],
    [{ ...going, next: '繼續完成。' }, ['vague-next']],
    [{ ...going, next: 'Reject expired codes' }, []],
    [{ ...going, status: 'blocked', next: 'Run the shipping test' }, ['missing-field']],
    [{ ...going, status: 'blocked', next: 'Run the shipping test', state: 'Waiting for a test account' }, []],
  ])('finds in %j: %j', async (closing, codes) => {
    const shop = repository().write({ 'a.ts': '' });
    const agent = new Agent(shop);
    await agent.prompt('Go');
    await shop.run('closeLogRound', closing);
    const problems = await agent.act(({ round }, { project }) =>
      closingProblems(project, { ...round, files: ['a.ts'] }),
    );
    expect(problems.map(({ code }) => code)).toEqual(codes);
  });

  it('asks nothing of a round that changed nothing', async () => {
    const agent = new Agent(repository());
    await agent.prompt('Why?');
    expect(await agent.act(({ round }, { project }) => closingProblems(project, round))).toEqual([]);
  });

  it('keeps the session handoff over a passing question, and removes it with the finished work', async () => {
    const shop = repository();
    const agent = new Agent(shop);
    const closeWith = async (closing) => {
      await agent.prompt('Go');
      await shop.run('closeLogRound', closing);
      await agent.stop();
    };
    await closeWith({ ...going, question: 'Is the card free?' });
    await agent.turn('What time is it?');
    expect(shop.readLog('handoff.md')).toContain('<open-questions>\n- Is the card free?\n</open-questions>');
    await closeWith({ status: 'done' });
    expect(shop.has('.devlog/handoff.md')).toBe(false);
  });
});
