import { expect, it } from 'vitest';
import { Agent, connected } from '../../hook/support';

/** Whatever the user typed holds this word, and the agent repeats it wherever it can. */
const MARK = /zanzibar/i;

it('shows no prompt in any output of the log commands, although the agent repeats it', { timeout: 300_000 }, () => {
  const shop = connected({ checkpointRounds: 3 });
  shop.git('switch', '-c', 'coupons');
  const agent = new Agent(shop);
  agent.start();
  for (const turn of [1, 2, 3]) {
    const prompt = `Make coupon ${turn} work for my zanzibar customer`;
    agent.prompt(prompt);
    agent.edit('src/coupon.ts');
    if (turn === 2) {
      const fields = ['state', 'next', 'done-when', 'decision', 'question', 'attempt'];
      agent.leftoff('log', 'close', ...fields.flatMap((field) => [`--${field}`, `As asked: ${prompt}`]));
    }
    if (turn === 3) {
      const question = 'Which shop?';
      const input = { questions: [{ question }] };
      const tool_response = { ...input, answers: { [question]: 'The one in zanzibar' } };
      agent.send('PostToolUse', agent.call('AskUserQuestion', input, { tool_response }));
    }
    agent.stop(turn === 1 ? prompt : `You said: ${prompt}. Coupons work now.`);
  }
  agent.prompt('Round the zanzibar prices, please');
  agent.stop('Up or down?');
  agent.prompt('Down, as they do in zanzibar');
  agent.edit('src/coupon.ts');
  agent.stop('Coupons round down.');
  agent.prompt('This zanzibar turn is cut off');
  agent.prompt('This zanzibar turn is still open');
  shop.commit('Accept coupons');
  expect(shop.cli(['log', 'rounds', '--with-input']).stdout).toMatch(MARK);

  const shown: Record<string, string> = {};
  const run = (command: string): void => {
    for (const args of [command, `${command} --json`]) {
      const { status, stdout, stderr } = shop.cli(['log', ...args.split(' ')]);
      expect([0, 3], stderr).toContain(status);
      shown[args] = (shown[args] ?? '') + stdout + stderr;
    }
  };
  const reading = ['status', 'rounds', 'sessions', 'lessons', 'promote', 'pr', 'clean', 'keep', 'keep-all'];
  for (const command of [...reading, 'report --rounds', 'report --since today', 'timeline', 'resume coupons']) {
    run(command);
  }
  shown.files = shop.readLog('timeline.html') + shop.readLog('pr-body.md');
  expect(shop.cli(['log', 'keep', '--name', 'codes', '--from', '1', '--to', '4', '--yes']).status).toBe(0);
  for (const command of ['overview', 'resume codes', 'promote', 'compact', 'migrate']) run(command);
  expect(shown.overview).toContain('Coupons round down.');
  const around = /.{0,70}zanzibar/gi;
  expect(
    Object.entries(shown).flatMap(([args, text]) => text.match(around)?.map((at) => `${args}: ${at}`) ?? []),
  ).toEqual([]);
});
