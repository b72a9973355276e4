import { utimesSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { repository } from '../../support/repository';
import { ClaudeTranscript, CodexTranscript } from '../transcripts/support';

const HOUR = 3_600_000;
const hoursAgo = (hours) => ({ at: Date.now() - hours * HOUR });

/** The entries of one section, each as `label: text`. */
async function section(shop, id) {
  const { sections } = await shop.run('resume', { peek: true });
  const entries = sections.find((each) => each.id === id)?.entries ?? [];
  return entries.map(({ label, text }) => (label ? `${label}: ${text}` : text));
}

async function briefAfter(write, Client = ClaudeTranscript) {
  const shop = repository();
  write(new Client(shop.root), shop);
  return shop.brief();
}

const briefFor = (shop, id) =>
  shop.cli(['resume', '--peek'], { env: { ...process.env, CLAUDE_CODE_SESSION_ID: id } }).stdout;

describe('quoting', () => {
  it('gives the title and the requests as what they are, and names no goal', async () => {
    const brief = await briefAfter((session) =>
      session
        .prompt('Show the progress of an upload')
        .reply('It prints a line for each chunk.')
        .row('ai-title', { aiTitle: 'Upload progress' })
        .prompt("Could we not make it so it's updating in one line?")
        .reply("Done!\n\n## Summary\nHere's the summary:\n\nThe bar now redraws with a carriage return."),
    );
    expect(brief).toContain("ago: Could we not make it so it's updating in one line?\n");
    expect(brief).toContain('- Reply: The bar now redraws with a carriage return.\n');
    expect(brief).toContain('- Title: Upload progress\n- Opening request: Show the progress of an upload\n');
    expect(brief).not.toMatch(/goal/i);
  });

  it('reduces a pasted log to its error, and keeps the words round it', async () => {
    const frames = Array.from({ length: 300 }, (_, line) => `    at step${line} (src/cart.ts:${line}:9)`).join('\n');
    const brief = await briefAfter((session) =>
      session.prompt(`Checkout crashes:\nTypeError: cannot read total of null\n${frames}\nMend it, but keep the API.`),
    );
    expect(brief).toContain('Checkout crashes: TypeError: cannot read total of null … Mend it, but keep the API.');
    expect(brief).not.toContain('step1');
  });

  it.each([
    '> shop@1.0.0 lint\n> lint carts\n\n1 | carts',
    'Usage:\n  shop [command]\n\nCommands:\n  carts   List them\n\nUse "shop --help" for more.',
    '=== RUN   TestCarts\nremote: counting carts',
  ])('leaves out the output that ends a request, and marks its place: %j', async (output) => {
    const brief = await briefAfter((session) => session.prompt(`Look at this. What now?\n${output}`));
    expect(brief).toContain('Look at this. What now? …\n');
  });

  it.each([ClaudeTranscript, CodexTranscript])(
    'tells the cause, the error and the files of a turn that was cut off',
    async (Client) => {
      const brief = await briefAfter((session, shop) => {
        shop.write({ 'src/cart.ts': 'changed' });
        session.prompt('Find out why totals are off by a cent');
        session.reply('The cause is that each line is rounded before the sum.').edit('src/cart.ts');
        session.shell('npm run build', "src/cart.ts(3,1): error TS2304: Cannot find name 'round'.", 2);
      }, Client);
      expect(brief).toContain('- Said so far: The cause is that each line is rounded before the sum.\n- Unfinished');
      expect(brief).toContain(
        "- Last error: src/cart.ts(3,1): error TS2304: Cannot find name 'round'. — from: `npm run build`",
      );
      expect(brief.match(/.*src\/cart\.ts$/gm)).toEqual(['- Edited last, not committed: src/cart.ts']);
    },
  );

  it('drops an error once a later command has succeeded', async () => {
    const brief = await briefAfter((session) =>
      session.prompt('Build the shop').shell('make', 'error: no rule', 2).shell('make all').reply('It builds again.'),
    );
    expect(brief).not.toMatch(/no rule|Unfinished/);
  });

  it.each([
    [
      'Two ways:\n\nA. Keep carts in Redis.\nB. Keep carts in Postgres.\nC. Keep carts in a cookie.\n\nWhich one?',
      'do c',
      'Keep carts in a cookie.',
    ],
    ['The column is there. Shall I backfill the old orders?', 'yes', 'Shall I backfill the old orders?'],
    [
      'Agreed. Migrations will never be edited once they are merged.',
      'add this as a rule',
      'Migrations will never be edited once they are merged.',
    ],
  ])('after %j, says what %j refers to', async (reply, request, referent) => {
    const brief = await briefAfter((session) => session.prompt('Store the carts').reply(reply).prompt(request));
    expect(brief.split('\n').find((line) => line.includes(`: ${request} — in answer to: `))).toContain(referent);
  });

  it("does not put the agent's question into the user's mouth", async () => {
    const brief = await briefAfter((session) =>
      session.prompt('Store the carts').row('user', {
        message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'ask', content: 'Answered.' }] },
        toolUseResult: { answers: { 'Redis is faster. Which store?': 'Postgres' } },
      }),
    );
    expect(brief).toContain('ago: Postgres — in answer to: Which store?\n');
  });

  it('gives a prompt that an older client logged late its reply, and quotes none of the client as the user', async () => {
    const brief = await briefAfter((session) => {
      const row = (operation) => ({ version: '2.1.40', operation, content: 'Why is it slow?' });
      session.prompt('Store the carts').refuse('The user wants to clarify these questions.\nAsk what they mean.');
      session.row('queue-operation', row('enqueue')).reply('It is slow for want of an index.');
      session.row('queue-operation', row('remove'));
    });
    expect(brief).toContain('ago: Why is it slow?\n- Reply: It is slow for want of an index.\n');
    expect(brief).not.toMatch(/clarify|Unfinished/);
  });

  it('takes a bare yes for no choice among the points of one proposal', async () => {
    const offer =
      'I would pick this:\n- Try one pack first\n- Remember this for later runs\n\nShall I build all of it that way, then?';
    const brief = await briefAfter((session) =>
      session.prompt('Speed up the push').reply(offer).prompt("yes, let's do this"),
    );
    expect(brief).toMatch(/do this — in answer to: ….*Shall I build all of it that way, then\?\n/);
  });

  it('knows that a turn is open when the progress of its last call fills the end of the transcript', async () => {
    const shop = repository();
    const session = new ClaudeTranscript(shop.root).prompt('Build the wish list').reply('One agent builds it.');
    const call = { type: 'tool_use', id: 'long', name: 'Task', input: {} };
    session.row('assistant', { message: { role: 'assistant', content: [call] } });
    for (const _ of Array(10))
      session.row('progress', { data: { type: 'agent_progress', prompt: 'x '.repeat(50_000) } });
    expect(await shop.brief()).toContain('- Said so far: One agent builds it.\n- Unfinished');
    session.reply('The wish list is built.').row('progress', { data: { type: 'hook_progress' } });
    expect(await shop.brief()).not.toContain('Unfinished');
  });

  it('takes no progress that is written after its turn for an open turn', async () => {
    const brief = await briefAfter((session) => {
      const timestamp = new Date(session.prompt('Build the wish list').time).toISOString();
      session.reply('The wish list is built.').row('progress', { timestamp, data: { type: 'bash_progress' } });
    });
    expect(brief).toContain('- Reply: The wish list is built.');
    expect(brief).not.toContain('Unfinished');
  });

  it('marks the lines of a block that it leaves out, in a reply and in what an answer refers to', async () => {
    const draft = ['Round once', 'Lines were rounded', 'before the sum, and', 'so carts were', 'wrong, not', 'right.'];
    const brief = await briefAfter((session) =>
      session
        .prompt('Commit the rounding')
        .reply(`The message:\n\`\`\`\n${draft.join('\n')}\n\`\`\`\nGo ahead?`)
        .prompt('yes'),
    );
    expect(brief).toContain('before the sum, and … right. Go ahead?');
    expect(brief).not.toMatch(/and;? right/);
  });

  it('says that the agent waits, however short its question', async () => {
    const brief = await briefAfter((session) =>
      session.prompt('Squash the commits').reply('All is staged for one commit. Go ahead?'),
    );
    expect(brief).toContain('- Reply: All is staged for one commit.\n- Waiting for the user: Go ahead?\n');
  });

  it.each([
    [
      'shop on \ue0a0 main took 4s\n❯ shop sync\nerror: no remote\nexit status 1\nMend it, please',
      '… error: no remote … Mend it, please',
    ],
    [
      "Why so slow?\n$ shop sync\nUsername for 'https://shop.test': x\nsource: 14 KB\n\nNote: keep the flags",
      'Why so slow? … Note: keep the flags',
    ],
    ['Use one line\nremote: Counting: 10% (1/10)\nremote: Counting: 20% (2/10)', 'Use one line …'],
    ['❯ shop sync \\\n  --all\nremote: waiting for a lock', '❯ shop sync \\ … remote: waiting for a lock'],
  ])("quotes no terminal's output as the words that came with it: %j", async (request, quote) => {
    expect(await briefAfter((session) => session.prompt(request))).toContain(`ago: ${quote}\n`);
  });

  it("quotes none of the directives that Codex's app draws", async () => {
    const brief = await briefAfter(
      (session) => session.prompt('Push the fix').reply('It is pushed.\n\n::git-push{cwd="/shop" branch="fix"}'),
      CodexTranscript,
    );
    expect(brief).toContain('- Reply: It is pushed.\n');
  });

  it('takes "A and B" for a choice of both', async () => {
    const brief = await briefAfter((session) =>
      session.prompt('Store the carts').reply('A. Redis\nB. Postgres\n\nWhich one?').prompt('A and B'),
    );
    expect(brief).toContain('in answer to: Redis; Postgres\n');
  });

  it('keeps the reply and its question when the agent remarks on a notice afterwards', async () => {
    const brief = await briefAfter((session) =>
      session
        .prompt('Mend the totals')
        .reply('Totals are now rounded once. Shall I commit the change?')
        .prompt('<task-notification><status>killed</status></task-notification>')
        .reply('That was only the old server.'),
    );
    expect(brief).toContain(
      '- Reply: Totals are now rounded once.\n- Added later: That was only the old server.\n- Waiting for the user: Shall I',
    );
  });

  it('keeps a statement that begins like a heading', async () => {
    const brief = await briefAfter((session) =>
      session.prompt('Mend the totals').reply('## Summary of changes\nThe results are still wrong.'),
    );
    expect(brief).toContain('- Reply: The results are still wrong.\n');
  });

  it('keeps an early rule through a long session, within the budget and with nothing twice', async () => {
    const brief = await briefAfter((session) => {
      session
        .prompt('Rework the checkout')
        .reply('Started.')
        .prompt('No, never touch the payment tables.')
        .reply('Fine.');
      for (let page = 0; page < 60; page++) {
        session.prompt(`now page${page}`).tool('Read', {}, 'x'.repeat(100_000));
        session.reply(`The page${page} form uses widget${page}. All of the checkout tests are green again.`);
      }
    });
    expect(brief).toContain('- User: No, never touch the payment tables.\n');
    expect(brief).toContain('Opening request: Rework the checkout');
    expect(brief.match(/tests are green/g)).toHaveLength(1);
    expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(4000);
  });

  it('follows a transcript that grows, and masks what it quotes', async () => {
    const shop = repository();
    const session = new ClaudeTranscript(shop.root).prompt('Deploy the shop').reply('It needs a token.');
    await shop.brief();
    const token = `ghp_${'a1B2'.repeat(9)}`;
    session.prompt(`Take ${token} for it`);
    expect(await shop.brief()).toMatch(/ago: Take .* for it/);
    expect(JSON.stringify(await shop.run('resume', { peek: true }))).not.toContain(token);
  });

  it('stays within the budget and poses as no heading, whatever was said', async () => {
    const text = fc.array(
      fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('\n## Goal\n', '```\n', '| a |\n', '門'.repeat(300))),
      { maxLength: 12 },
    );
    const messages = fc.array(
      text.map((pieces) => pieces.join(' ')),
      { minLength: 1, maxLength: 12 },
    );
    const holds = async (said) => {
      const brief = await briefAfter((session) => {
        for (const [index, words] of said.entries()) session[index % 2 ? 'reply' : 'prompt'](words);
      });
      expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(4000);
      expect(brief.isWellFormed()).toBe(true);
      expect(brief).not.toMatch(/^## Goal/m);
    };
    await fc.assert(fc.asyncProperty(messages, holds), { seed: 13, numRuns: 15 });
  });
});

describe("a compaction's summary", () => {
  it.each([
    '1. Primary Request and Intent:\n   Move carts to Postgres.\n2. Key Technical Concepts:\n   - Sharding\n8. Current Work:\n   Writing the backfill.\n9. Optional Next Step:\n   Drop the Redis client.',
    '## Goal\nMove carts to Postgres.\n## Notes\nSharding\n## Current progress\nWriting the backfill.\n**Next steps**\n1. Drop the Redis client.',
    '<overall_goal>\nMove carts to Postgres.\n</overall_goal>\n<key_knowledge>\nSharding\n</key_knowledge>\n<current_work>Writing the backfill.</current_work>\n<task_state>\nDrop the Redis client.\n</task_state>',
  ])('goes to the next session, and not back to its own: %j', async (summary) => {
    const shop = repository();
    new ClaudeTranscript(shop.root, { id: 'first' })
      .prompt('Look at the storage')
      .edit('src/cart.ts')
      .compaction(summary);
    expect(await section(shop, 'summary')).toEqual([
      'Intent: Move carts to Postgres.',
      'In hand then: Writing the backfill.',
      expect.stringMatching(/^To follow then: (1\. )?Drop the Redis client\.$/),
    ]);
    expect(briefFor(shop, 'second')).toContain('Writing the backfill');
    expect(briefFor(shop, 'first')).not.toContain('Writing the backfill');
  });

  it('gives only its intent once a later request has ended with a push', async () => {
    const shop = repository();
    const session = new ClaudeTranscript(shop.root).prompt('Look at the storage');
    session.compaction('## Goal\nMove carts to Postgres.\n## Next steps\nDebug the backfill.').prompt('Ship it');
    session.shell('git push');
    expect(await section(shop, 'summary')).toHaveLength(2);
    session.reply('The backfill is pushed.');
    expect(await section(shop, 'summary')).toEqual(['Intent: Move carts to Postgres.']);
  });
});

describe('not the work', () => {
  it("is a turn that Claude Code's user rewound", async () => {
    const brief = await briefAfter((session) => {
      session.prompt('Store the carts', { uuid: 'p1' }).reply('They are in memory.', { uuid: 'r1', parentUuid: 'p1' });
      session.row('system', { subtype: 'turn_duration', uuid: 's1', parentUuid: 'r1' });
      session.prompt('Move them to Redis', { uuid: 'p2', parentUuid: 's1' }).edit('src/redis.ts');
      session.reply('Redis holds them.', { uuid: 'r2', parentUuid: 'p2' });
      session.prompt('Move them to Postgres', { uuid: 'p3', parentUuid: 'r1' });
      session.reply('Postgres holds them.', { uuid: 'r3', parentUuid: 'p3' });
      session.prompt('Add an index', { uuid: 'p4', parentUuid: 'r3' });
    });
    expect(brief).toMatch(/Add an index[\s\S]*Store the carts[\s\S]*Move them to Postgres/);
    expect(brief).not.toMatch(/redis/i);
  });

  it('is a turn that Codex rolled back', async () => {
    const brief = await briefAfter((session) => {
      session
        .prompt('Store the carts')
        .reply('They are in memory.')
        .prompt('Move them to Redis')
        .reply('Redis holds them.');
      session.event({ type: 'thread_rolled_back', num_turns: 1 });
    }, CodexTranscript);
    expect(brief).toContain('ago: Store the carts\n- Reply: They are in memory.');
    expect(brief).not.toMatch(/redis/i);
  });

  it('is a background notice', async () => {
    const brief = await briefAfter((session) =>
      session
        .prompt('Train the model')
        .reply('It runs in the background.')
        .prompt('<task-notification><status>completed</status></task-notification>')
        .reply('The loss fell to 0.2.'),
    );
    expect(brief).toMatch(/ago: Train the model\n- Reply: It runs in .*\n- Added later: The loss fell to 0.2./);
  });

  it('is a review or a scripted run, unless there is nothing else, and one that was cut off is told', async () => {
    const shop = repository();
    const scripted = { entrypoint: 'sdk-cli' };
    new ClaudeTranscript(shop.root, { id: 'script', ...hoursAgo(2) })
      .prompt('Bump the version', scripted)
      .edit('package.json');
    expect(await section(shop, 'last-request')).toContainEqual(expect.stringContaining('Bump the version'));
    new ClaudeTranscript(shop.root, { id: 'work', ...hoursAgo(5) })
      .prompt('Store the carts')
      .edit('src/cart.ts')
      .reply('Stored.');
    new ClaudeTranscript(shop.root, { id: 'review', ...hoursAgo(1) })
      .prompt('Review the diff')
      .reply('One lock is missing.');
    const brief = await shop.brief();
    expect(brief).toMatch(/## Last request\n.*Store the carts/);
    expect(brief).toMatch(
      /## Other sessions\n.*Review the diff — Reply: One lock is missing.\n.*Bump the version — Unfinished/,
    );
    expect(brief.match(/--resume \w+/g)).toEqual(['--resume work']);
  });

  it('is an earlier session on the main branch, unless the next one only continues it', async () => {
    const shop = repository();
    new ClaudeTranscript(shop.root, hoursAgo(9)).prompt('Paint the logo').edit('logo.svg').reply('Painted.');
    new ClaudeTranscript(shop.root, hoursAgo(5))
      .prompt('Store the carts, and never log a card number')
      .edit('src/cart.ts');
    new CodexTranscript(shop.root, hoursAgo(1))
      .prompt('Continue where we left off')
      .edit('src/db.ts')
      .reply('The table exists.');
    const brief = await shop.brief();
    expect(brief).toMatch(/To Codex.*Continue[\s\S]*never log a card number/);
    expect(brief).not.toContain('logo');
  });

  it('is a plan from before the session, and a commit from before it', async () => {
    const shop = repository().write({ 'PLAN.md': '## Goal\nPaint the logo\n## Steps\n- [ ] Buy paint' });
    shop.commit('Plan the logo');
    expect(await shop.brief()).toContain('Buy paint');
    new ClaudeTranscript(shop.root, hoursAgo(-1)).prompt('Store the carts').reply('Stored.');
    expect(await shop.brief()).not.toMatch(/logo|paint|merge/i);
  });
});

describe('what was checked', () => {
  const gate = async (shop) =>
    (await shop.run('check', { ship: true })).findings.filter(({ severity }) => severity === 'error');

  it('is a pass before the files that changed, by the agent or by hand', async () => {
    const shop = repository();
    const session = new ClaudeTranscript(shop.root, hoursAgo(0))
      .prompt('Store the carts')
      .shell('npm test', '3 passed');
    expect(await section(shop, 'tests')).toEqual([expect.stringMatching(/^Tests passed in the session/)]);
    session.edit('src/cart.ts');
    shop.write({ 'src/tax.ts': '' });
    utimesSync(shop.path('src/tax.ts'), new Date(), new Date(Date.now() + HOUR));
    expect(await section(shop, 'tests')).toEqual([
      expect.stringContaining('passed before these files changed: src/cart.ts, src/tax.ts'),
    ]);
  });

  it.each([
    ['a command of the session changed and committed', (shop) => shop.commit('Round', { 'src/cart.ts': 'round' })],
    ['was changed and pushed', (shop) => shop.commit('Round', { 'src/cart.ts': 'round' }) && shop.publish()],
    ['was put back', (shop) => shop.git('checkout', '.')],
  ])('is a pass before a file that %s', async (_how, change) => {
    const shop = repository().write({ 'src/cart.ts': 'tested' });
    const session = new ClaudeTranscript(shop.root, { at: Date.now() - 10_000 }).prompt('Store the carts');
    session.edit('src/cart.ts').shell('npm test', '3 passed');
    change(shop);
    session.time = Date.now();
    session.reply('Stored.');
    expect(await shop.brief()).toContain('passed before these files changed: src/cart.ts');
  });

  it('is still a pass once what was tested is committed, a deletion too', async () => {
    const shop = repository({ 'src/cart.ts': '', 'src/old.ts': '' }).write({ 'src/cart.ts': 'tested' });
    shop.git('rm', 'src/old.ts');
    const session = new ClaudeTranscript(shop.root, { at: Date.now() - 2000 }).prompt('Store the carts');
    // The command made the changes before it tested them, and ends now.
    session.shell('npm run format && npm test', '3 passed');
    shop.commitAll().publish();
    expect(await shop.brief()).toContain('Tests passed in the session');
    expect(await gate(shop)).toEqual([]);
  });

  it('says that a failure was in uncommitted edits', async () => {
    const shop = repository().write({ 'src/cart.ts': 'broken' });
    new ClaudeTranscript(shop.root, hoursAgo(0))
      .prompt('Store the carts')
      .edit('src/cart.ts')
      .shell('pytest', '2 failed', 1);
    expect(await shop.brief()).toContain('Tests failed in the session, with uncommitted edits');
  });

  it('stops shipping although no agent is connected, until it is run again or dismissed', async () => {
    const shop = repository({ 'test.js': '' });
    shop.publish();
    const session = new ClaudeTranscript(shop.root).prompt('Store the carts').shell('node test.js', '2 failed', 1);
    session.shell('pytest', '1 passed').edit('src/cart.ts');
    utimesSync(session.path, new Date(), new Date(session.time));
    const [stale, failed] = await gate(shop);
    expect([stale.message, failed.message]).toEqual([
      'The tests `pytest` passed before these files changed: src/cart.ts',
      'The tests `node test.js` failed before these files changed: src/cart.ts',
    ]);
    await shop.run('dismiss', { key: stale.key });
    expect(await gate(shop)).toEqual([failed]);
    await shop.run('runTests', { command: 'node test.js', yes: true });
    expect(await gate(shop)).toEqual([]);
  });

  it('is a wide failure after a narrow pass, until it is long past', async () => {
    const shop = repository();
    const session = new ClaudeTranscript(shop.root).prompt('Store the carts').shell('pytest', '2 failed', 1);
    session.shell('pytest tests/cart.py', '1 passed');
    expect(await section(shop, 'tests')).toEqual([
      expect.stringContaining('passed'),
      expect.stringMatching(/failed.*`pytest`/),
    ]);
    for (const page of ['home', 'about', 'help']) session.prompt(`Restyle the ${page} page`).edit(`${page}.css`);
    expect(await shop.brief()).not.toContain('failed');
  });

  it("is no test run and no commit of another repository's", async () => {
    const shop = repository();
    shop.publish();
    new ClaudeTranscript(shop.root)
      .prompt('Mend the library')
      .shell('cd ../lib && npm test', '3 passed')
      .shell('cd ../lib && git commit -m "Round once"', '[fix abc1234] Round once')
      .reply('Mended.');
    expect(await shop.brief()).not.toMatch(/Tests|pushed|Round once|on fix/);
    expect((await shop.run('reconstruct')).state.map(({ text }) => text)).toEqual(['Last request: Mend the library']);
  });
});

it("leaves a task's constraints whole beside a long session", async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Accept coupons' });
  const rules = Array.from({ length: 12 }, (_, number) => `Rule ${number}: ${'keep it so '.repeat(18)}end`);
  for (const text of rules) await shop.run('addConstraint', { text });
  const session = new ClaudeTranscript(shop.root, hoursAgo(0.1));
  for (let page = 0; page < 40; page++)
    session.prompt(`Restyle page${page} with widget${page}`).reply(`Widget${page} is in.`);
  const brief = await shop.brief();
  expect(rules.filter((rule) => !brief.includes(rule))).toEqual([]);
  expect(brief).toContain('Restyle page39');
  expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(4000);
});
