import { expect, test } from 'vitest';
import { isAnswer, isOffer } from '../../src/core/journal/live-sessions/questions';
import { repository } from '../support/repository';
import { Agent, connected, withTask } from './support';

const roundsOf = async ({ folder }: Agent) => (await folder.run('listRounds', { withInput: true })).rounds.toReversed();
const told = async (agent: Agent) => (await roundsOf(agent)).map(({ input, status }) => `${input}: ${status}`);

test('a turn that commits is done although a step is open, and the stand-up has steps and interrupted work', async () => {
  const folder = await withTask();
  await folder.run('addStep', { text: 'Show the discount' });
  await folder.run('tickStep', await folder.run('addStep', { text: 'Parse the code' }));
  const agent = new Agent(folder);
  agent.prompt('Add coupons');
  agent.edit('src/coupon.ts');
  folder.commit('Add coupons', { 'src/coupon.ts': '' });
  agent.stop('Done!\n\n## Summary\n\nCoupons are accepted. More follows.');
  agent.prompt('Add tax');
  agent.edit('src/tax.ts');
  agent.send('StopFailure', { error: 'rate_limit' });
  expect(await told(agent)).toEqual(['Add coupons: DONE', 'Add tax: INTERRUPTED']);
  expect((await folder.run('reportLog', { since: '1w' })).stand_up).toMatchObject([
    {
      done: ['Coupons are accepted.', 'Parse the code'],
      in_progress: ['Interrupted: Stopped by a usage limit. — added: src/tax.ts'],
      next: ['Show the discount'],
    },
  ]);
});

test('an offer blocks nothing, and a new request after a question has its own round', async () => {
  const agent = new Agent(connected());
  for (const [prompt, reply] of [
    ['Add coupons', 'Coupons work. Shall I also add a test?'],
    ['Add tax', 'Per line or per order?'],
    ['Rename the cart', 'It is a basket now.'],
  ]) {
    agent.prompt(prompt);
    agent.stop(reply);
  }
  expect(await told(agent)).toEqual(['Add coupons: DONE', 'Add tax: BLOCKED', 'Rename the cart: DONE']);
});

test('offers and answers are told from choices and requests', () => {
  const offers = [
    'Want me to push it?',
    '要不要我順便加測試？',
    'Shall I proceed?',
    'Should I use A or B?',
    'Which one?',
  ];
  expect(offers.filter((line) => isOffer(line, false))).toEqual(offers.slice(0, 2));
  const answers = ['yes please', 'Go with the second', 'Per order, as the law says', 'b', '好的'];
  const requests = ['ok, now add dark mode', 'Fix the login', 'Order the list by date', '修正登入頁'];
  expect([...answers, ...requests].filter((prompt) => isAnswer(prompt, 'Per line or per order?'))).toEqual(answers);
});

test('a prompt that arrives twice interrupts nothing', async () => {
  const agent = new Agent(connected());
  agent.prompt('Add coupons');
  agent.prompt('Add coupons');
  agent.stop();
  agent.prompt('Add coupons');
  agent.stop();
  expect(await told(agent)).toEqual(['Add coupons: DONE', 'Add coupons: DONE']);
});

test("a Codex prompt in the middle of a turn joins its request, and another turn's does not", async () => {
  const agent = new Agent(connected(), 'codex');
  const prompt = (prompt, turn_id) => agent.send('UserPromptSubmit', { prompt, turn_id });
  prompt('Add tax', 'one');
  prompt('Add coupons', 'two');
  agent.ran('npm run build');
  prompt('Use cents', 'two');
  agent.stop();
  expect(await told(agent)).toEqual(['Add tax: INTERRUPTED', 'Add coupons\n\nUse cents: DONE']);
});

test('a background notice is no request', async () => {
  const agent = new Agent(connected());
  agent.prompt('Build it');
  agent.stop();
  agent.prompt('<task-notification><status>completed</status><summary>Build done</summary></task-notification>');
  agent.stop('The build is green.');
  expect((await roundsOf(agent))[1]).toMatchObject({ input: '', segments: [{ kind: 'notice' }] });
  expect((await agent.folder.run('listLogSessions', { withInput: true })).sessions[0].request).toBe('Build it');
});

test("a summary that uses the prompt's words stays whole", async () => {
  const agent = new Agent(connected());
  agent.prompt('parse ISO dates');
  agent.stop('I added a function to parse ISO dates.');
  expect((await agent.folder.run('listRounds')).rounds[0].summary).toBe('I added a function to parse ISO dates.');
});

test('a review does not take the place of the working session, unless it was cut off', async () => {
  const folder = connected();
  const resumed = async () => (await folder.run('listLogSessions')).continuations[0].resume;
  const turn = (id, work = (_agent) => {}) => {
    const agent = new Agent(folder, 'claude', id);
    agent.prompt();
    work(agent);
    agent.stop();
  };
  turn('asking');
  expect(await resumed()).toContain('asking');
  turn('working', () => folder.write({ 'by-command.ts': '' }));
  turn('review');
  expect(await resumed()).toContain('working');
  const limited = new Agent(folder, 'claude', 'limited');
  limited.prompt();
  limited.send('StopFailure', { error: 'rate_limit' });
  expect(await resumed()).toContain('limited');
});

test("another repository's commit and tests are not this one's", async () => {
  const [agent, lib] = [new Agent(connected()), repository()];
  agent.prompt();
  lib.commit('Change the library', { 'lib.ts': '' });
  agent.ran(`cd "${lib.root}" && git commit -am "Change the library"`, '[main 1234567] Change the library');
  agent.ran(`cd "${lib.root}" && npm test`, 'Tests  1 failed (1)');
  agent.stop();
  expect(JSON.stringify(await roundsOf(agent)) + (await agent.folder.brief())).not.toMatch(/library|Tests failed/);
});

test('a pass behind a pipe ends the failure, also where the client names the folder after the cd', async () => {
  const agent = new Agent(connected());
  agent.prompt();
  agent.ran('cd src && npm test | tail', 'Tests  1 failed (1)', { cwd: agent.folder.path('src') });
  expect(await agent.folder.brief()).toMatch(/Tests failed.*`cd src && npm test/);
  agent.ran('npm test 2>&1 | tail -5', 'Tests  1 passed (1)', { cwd: agent.folder.path('src') });
  expect((await agent.folder.brief()).match(/Tests (passed|failed) at/g)).toEqual(['Tests passed at']);
});
