import { describe, expect, it } from 'vitest';
import { repository } from '../../support/repository';
import { ClaudeTranscript, CodexTranscript } from '../transcripts/support';

const texts = (list) => list.map(({ text }) => text);

/** What is proposed from one transcript. */
async function proposed(write, Client = ClaudeTranscript) {
  const shop = repository();
  const proposal = await shop.run('reconstruct', { from: write(new Client(shop.root)).path });
  const lists = ['steps', 'state', 'decisions', 'constraints', 'questions', 'attempts'];
  return { goal: proposal.goal, ...Object.fromEntries(lists.map((list) => [list, texts(proposal[list])])) };
}

describe('the goal', () => {
  it.each([
    "Could we not make it so it's updating in one line?",
    'add expiry dates to coupons',
    'what is the goal of this module?',
    'TypeError: cannot read total\n    at add (src/cart.ts:3:9)\n    at main (src/index.ts:1:1)',
    '帮我修复登录超时的问题。',
  ])('is not made of the request %j', async (prompt) => {
    expect((await proposed((session) => session.prompt(prompt).reply('Done.'))).goal).toBeNull();
  });

  it.each([
    ['OK. The goal is to let coupons expire.', 'let coupons expire.'],
    ['Goal: gift cards at the till', 'gift cards at the till'],
    ['目标是修复登录超时', '修复登录超时'],
    ['Implement the following plan:\n\n# Plan: Coupons\n## Goal\nRefuse expired coupons.', 'Refuse expired coupons.'],
  ])('is what %j states', async (prompt, expected) => {
    const { goal } = await proposed((session) => session.prompt(prompt).reply('Done.').prompt('rename the column'));
    expect(goal).toBe(expected);
  });

  it('gives way to the title and the requests, as what they are', async () => {
    const { state } = await proposed((session) =>
      session
        .prompt('hello')
        .prompt('store the carts')
        .row('ai-title', { aiTitle: 'Cart storage' })
        .prompt('and expire them'),
    );
    expect(state).toEqual([
      'Session: Cart storage',
      'Opening request: store the carts',
      'Last request: and expire them',
    ]);
  });
});

it('reads rules and choices in Chinese too', async () => {
  const proposal = await proposed((session) =>
    session.prompt('帮我修复登录超时的问题。不要改数据库结构。').reply('好。').prompt('决定改用短期令牌').reply('好。'),
  );
  expect(proposal).toMatchObject({ constraints: ['不要改数据库结构。'], decisions: ['决定改用短期令牌'] });
});

it('tells a stacked pull request, the commit that it lacks, a rule, and the test that really ran', async () => {
  const proposal = await proposed(
    (session) =>
      session
        .prompt('add a browser test for the checkout page')
        .prompt("we should not touch the shared database. I don't know why it is slow.")
        .prompt('$ npm run test:browser\n1 failed')
        .reply('The fixed-port approach did not work on your machine.')
        .prompt('$ npm run test:browser\n4 passed')
        .shell('npm test', '30 passed')
        .shell('git push -u origin browser')
        .shell('gh pr create --base coupons --title "Test checkout in a browser"')
        .reply('Opened https://example.com/tea/shop/pull/7')
        .shell('git commit -m "Fix lint"', '[browser abc1234] Fix lint')
        .reply('Committed.'),
    CodexTranscript,
  );
  expect(proposal).toEqual({
    goal: null,
    constraints: ['we should not touch the shared database.'],
    steps: ['Push abc1234 Fix lint to update https://example.com/tea/shop/pull/7'],
    state: [
      'Opening request: add a browser test for the checkout page',
      'Last request: $ npm run test:browser 4 passed',
      'Pull request https://example.com/tea/shop/pull/7 "Test checkout in a browser", based on coupons',
      'Tests passed: `npm run test:browser`',
      'Not pushed in the session: abc1234 Fix lint',
    ],
    attempts: ['The fixed-port approach did not work on your machine.'],
    decisions: [],
    questions: [],
  });
});

it('believes no reply about tests or a pull request, and tells a last run that failed', async () => {
  const { state } = await proposed((session) =>
    session
      .prompt('add expiry dates to coupons')
      .shell('npm test', '1 failed', 1)
      .reply('All tests pass. See https://example.com/tea/shop/pull/7'),
  );
  expect(state.slice(1)).toEqual(['Tests failed: `npm test`']);
});

describe('what is open', () => {
  const work = (session) => session.prompt('add expiry dates to coupons');

  it('is the rest of the to-do list, the steps of the last reply, and its question', async () => {
    const proposal = await proposed((session) =>
      work(session)
        .todos(['Add the column', true], ['Refuse old coupons', false])
        .reply(
          'Changes:\n- The column\n\nNext steps:\n1. Backfill the dates\n\nShould old orders keep their discount?',
        ),
    );
    expect(proposal).toMatchObject({
      steps: ['Refuse old coupons', 'Backfill the dates'],
      questions: ['Should old orders keep their discount?'],
    });
  });

  it("is a recap's next step, until the user goes on", async () => {
    const recap = (session) => work(session).reply('Done.').away('Goal: let coupons expire. Next: commit the change.');
    expect(await proposed(recap)).toMatchObject({ goal: 'let coupons expire.', steps: ['commit the change.'] });
    expect((await proposed((session) => recap(session).prompt('yes').reply('Committed.'))).steps).toEqual([]);
  });

  it('is a request that was cut off', async () => {
    expect((await proposed((session) => work(session).reply('Let me read the schema.'))).steps).toEqual([
      'add expiry dates to coupons',
    ]);
  });
});

it('quotes choices, but no guess and none that was taken back', async () => {
  const { decisions } = await proposed((session) =>
    session
      .prompt("let's go with a nightly cleanup job")
      .reply('It may fail because the clock drifts. I chose UTC instead of local time.')
      .prompt('scratch that. Use a database trigger instead of the job')
      .reply('Done.'),
  );
  expect(decisions).toEqual(['I chose UTC instead of local time.', 'Use a database trigger instead of the job']);
});

it.each(["let's go with option B", "we'll go with your second suggestion", '还是用第二个方案吧'])(
  'leaves out %j, which says nothing alone',
  async (choice) => {
    expect((await proposed((session) => session.prompt(choice).reply('Fine.'))).decisions).toEqual([]);
  },
);

describe('an option that the user picks', () => {
  const offer =
    'Two ways:\n\n**A. Keep carts in Redis.** It is fast.\n\n**B. Keep carts in Postgres.** It is there already.\n\nWhich one?';

  it.each([
    ['B', ['Keep carts in Postgres.']],
    ['can we have B? fine for now', ['Keep carts in Postgres.']],
    ['option a', ['Keep carts in Redis.']],
    ['yes, postgres', ['Keep carts in Postgres.']],
    ['what would B cost?', []],
    ['A colleague will look at it', []],
    ['A and B both sound slow', []],
  ])('with %j is %j', async (answer, expected) => {
    const { decisions } = await proposed((session) =>
      session.prompt('store the carts').reply(offer).prompt(answer).reply('Fine.'),
    );
    expect(decisions).toEqual(expected);
  });

  it('is told with the others, if it is a mere name or command', async () => {
    const names = '- The docs are done\n\nChoose one:\n- `shop list --old`\n- `shop expired`';
    const { decisions } = await proposed((session) => session.reply(names).prompt('yes, list --old').reply('Fine.'));
    expect(decisions).toEqual(['Chose "`shop list --old`" over "`shop expired`"']);
  });

  it("in the client's own dialog is a decision, and no prompt", async () => {
    const shop = repository();
    const session = new ClaudeTranscript(shop.root).prompt('store the carts');
    session.row('user', {
      message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'ask', content: 'User has answered.' }] },
      toolUseResult: { answers: { 'Which store?': 'Postgres' } },
    });
    expect(texts((await shop.run('reconstruct', { from: session.path })).decisions)).toEqual([
      'Which store? → Postgres',
    ]);
    expect(JSON.parse(shop.cli(['sessions', 'show', session.path, '--json']).stdout).prompts).toEqual([
      'store the carts',
    ]);
  });
});

it('keeps what a recap gave as next, unless the user answered it or came back to it', async () => {
  const { steps } = await proposed((session) => {
    session.prompt('rename the shop package').reply('Renamed.').away('Renamed the package. Next: update the badge.');
    session
      .prompt('yes, please go ahead with that one')
      .reply('Updated.')
      .away('Renamed. Next: mend the licence script.');
    session
      .prompt('is a push to the mirror atomic or partial?')
      .reply('Partial.')
      .away('Renamed. Next: move the docs site.');
    return session.prompt('where will the docs site move, by the way?').reply('It has moved already.');
  });
  expect(steps).toEqual(['mend the licence script.']);
});

it.each([
  ['go test ./... 2>&1 | tail -5', 'ok  \tshop/cart\t0.3s', 'Tests passed'],
  ['go test ./... | head -1', 'ok  \tshop/cart\t0.3s', 'Tests ran, result unknown'],
  ['go test ./... | tail', 'ok  \tshop/cart\t0.3s\nFAIL', 'Tests failed'],
  ['cargo test | tail -3', 'test result: ok. 4 passed; 0 failed', 'Tests passed'],
  ['npm test | tail', '  12 passing (40ms)', 'Tests passed'],
])('reads the result of %j from %j', async (command, output, verdict) => {
  const { state } = await proposed((session) => session.prompt('add expiry dates to coupons').shell(command, output));
  expect(state.slice(1)).toEqual([`${verdict}: \`${command}\``]);
});
