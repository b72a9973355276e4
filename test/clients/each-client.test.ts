import { realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Folder } from '../support/repository';
import { claude } from './support/claude';
import { after, SEVEN } from './support/clients';
import { codex } from './support/codex';
import { copilot } from './support/copilot';
import { Desk, leftoff } from './support/desk';
import { gemini } from './support/gemini';
import { installed } from './support/install';
import { opencode } from './support/opencode';

const RULE = 'Keep the signature of total';
const DONE = { say: 'Here you are.' };

/** Only the brief holds the rule, so this counts briefs. */
const briefsIn = (request) => request.split(RULE).length - 1;

function deskWithTask(...clients) {
  const desk = new Desk(...clients);
  desk.leftoff('start', 'Accept a coupon');
  desk.leftoff('constraint', 'add', RULE);
  return desk;
}

describe.each(SEVEN)('$label', (client) => {
  test('gets the brief once, a question costs one model call, and Continue in goes on', async () => {
    const desk = deskWithTask(client);
    const { requests, stdout } = await desk.session(client, 'What does total do?', [{ say: 'It returns the cents.' }]);
    expect(requests.map(briefsIn)).toEqual([1]);
    expect(requests[0]).toContain('What does total do?');
    expect(stdout.trim()).toBe('It returns the cents.');
    expect(desk.journal()).toMatch(/What does total do\?.*It returns the cents\./s);

    const { resume, fresh } = JSON.parse(desk.leftoff('log', 'sessions', '--json')).continuations[0];
    const terminal = await desk.terminal(client, resume);
    await expect.poll(() => terminal.shows('It returns the cents.')).toBe(true);
    await terminal.enter('Proceed');
    const resumed = await terminal.firstRequest();
    for (const fact of ['Proceed', 'It returns the cents.', RULE]) expect(resumed).toContain(fact);
    const started = await (await desk.terminal(client, fresh)).firstRequest();
    expect([briefsIn(started), started]).toEqual([1, expect.stringContaining('Continue where we left off')]);
  });

  test('gets the brief again after compaction', async () => {
    const desk = deskWithTask(client);
    const look = { shell: 'cat src/cart.js' };
    if (client === gemini) {
      await desk.session(client, 'Look at the cart', [{ shell: 'seq 400' }, look, look, DONE]);
      await desk.session(client, '/compress', [], { resume: true });
      const { requests } = await desk.session(client, 'Go on', [DONE], { resume: true });
      expect(requests[0]).toContain('<state_snapshot>');
      expect(requests.map(briefsIn)).toEqual([1]);
      return;
    }
    // The others ask for the summary without their tools, which is no step of the script.
    const summary = [claude, codex].includes(client) ? [{ say: '<summary>We looked around.</summary>' }] : [];
    const script = [{ shell: 'seq 3000' }, { ...look, isFull: true }, ...summary, { shell: 'sleep 1' }, look, DONE];
    const { requests } = await desk.session(client, 'Look at the cart', script);
    expect(requests.at(-1)).toContain('We looked around.');
    // Copilot compacts in the background, so for a while it has the new brief beside the old.
    const settled = requests.filter((request) => client !== copilot || request.includes('We looked around.'));
    expect(requests).toHaveLength(script.length);
    expect(settled.map(briefsIn)).toEqual(settled.map(() => 1));
  });

  test('is reminded once after a commit, with no extra call, and its answer stands', async () => {
    const desk = new Desk(client);
    // With no remote, the push fails.
    const commit = { shell: 'echo "// more" >> src/cart.js; git commit -am "Extend the cart" && git push' };
    const { requests, stdout } = await desk.session(client, 'Extend the cart', [commit, commit, DONE]);
    expect(requests.map((request) => request.split('Nothing is recorded').length - 1)).toEqual([0, 1, 1]);
    expect(stdout.trim()).toBe(DONE.say);
    expect(desk.journal()).toContain(`commit ${desk.shop.git('rev-parse', '--short=7', 'HEAD')}`);
  });

  // OpenCode tells a plugin of a turn's end only afterwards.
  test.skipIf(client === opencode)('is sent back once under strict, and the round keeps its first answer', async () => {
    const desk = new Desk(client);
    desk.shop.commit('Be strict', { '.leftoff.json': '{"strict":true}' });
    const close = leftoff('log close --summary "Extended it" --status done');
    const script = [{ shell: 'echo "// more" >> src/cart.js' }, { say: 'The cart is longer.' }, close, DONE];
    const { requests } = await desk.session(client, 'Extend the cart', script, { isSandboxed: true });
    expect(requests.map((request) => request.includes('lacks --summary'))).toEqual([false, false, true, true]);
    expect(desk.journal().match(/^## Round/gm)).toHaveLength(1);
    expect(desk.journal()).toMatch(/Summary\nExtended it.*The cart is longer\./s);
  });

  test('is covered in a subfolder, with MCP tools that need no approval', async () => {
    const desk = deskWithTask(client);
    const decisions = [{ text: 'Store money as cents', why: 'Floats lost a cent' }];
    const script = [{ mcp: 'record', input: { decisions } }, { mcp: 'brief', input: {} }, DONE];
    const { requests } = await desk.session(client, 'Choose a money type', script, {
      folder: desk.shop.path('src'),
      asksApproval: true,
    });
    expect(requests.map(briefsIn)).toEqual([1, 1, 2]);
    expect(desk.task().decisions).toMatchObject([{ ...decisions[0], by: client.name }]);
    expect(desk.journal()).toContain('Choose a money type');
  });

  test('is covered in a work tree that is made after the install', async () => {
    const desk = new Desk(client);
    const tree = new Folder(join(desk.shop.root, '..', 'coupons'));
    desk.shop.git('worktree', 'add', '-b', 'coupons', tree.root);
    const script = [{ mcp: 'record', input: { constraints: [RULE] } }, DONE];
    await desk.session(client, 'Begin with coupons', script, { folder: tree.root });
    const { requests } = await desk.session(client, 'Go on', [DONE], { folder: tree.root });
    expect(requests.map(briefsIn)).toEqual([1]);
    expect(desk.journal(tree)).toContain('Begin with coupons');
    expect(desk.task()).toBeNull();
    expect(tree.git('status', '--short')).toBe('');
  });

  test('hands its constraint and the turn that kill -9 cut off to the next client', async () => {
    const desk = new Desk(client, after(client));
    const script = [
      { mcp: 'record', input: { constraints: [RULE] } },
      { shell: 'echo "// half done" >> src/cart.js' },
      { shell: 'node migrate.js' },
    ];
    const session = await desk.begin(client, 'Migrate the old carts', script);
    await expect.poll(() => desk.shop.has('migrating')).toBe(true);
    expect(desk.processes()).toContainEqual(expect.stringMatching(/ mcp$/));
    // A client may write its transcript a little late.
    await expect.poll(() => desk.leftoff('sessions', 'list')).toContain('prompts: 1');
    session.kill();
    rmSync(desk.shop.path('migrating'));
    await session.ended;
    const [request] = (await desk.session(after(client), 'Go on')).requests;
    for (const fact of [RULE, 'Migrate the old carts', 'node migrate.js', 'src/cart.js'])
      expect(request).toContain(fact);
    expect(desk.journal()).toContain('INTERRUPTED');
    expect(desk.pastSession(client).halt).toBeDefined();
  });

  test('has its usage limit named to the next client', async () => {
    const desk = new Desk(client, after(client));
    await desk.session(client, 'Migrate the old carts', [{ shell: 'echo "// half" >> src/cart.js' }, { limit: true }]);
    const [request] = (await desk.session(after(client), 'Go on')).requests;
    expect(request).toMatch(/usage limit.*Migrate the old carts|Migrate the old carts.*usage limit/is);
  });

  test.runIf(client.subagent)('briefs a subagent, whose work is part of the one round and session', async () => {
    const desk = deskWithTask(client);
    const script = [
      client.subagent('Write the tax module'),
      client.write(desk.shop.path('src/tax.js')),
      { say: 'Written.' },
      DONE,
    ];
    const [, child, , parent] = (await desk.session(client, 'Add tax', script)).requests;
    expect(child).toMatch(/behind your assignment.*Keep the signature of total/s);
    expect(parent).toMatch(/left uncommitted files.*src\/tax\.js/s);
    expect(desk.journal().match(/^## Round/gm)).toHaveLength(1);
    expect(desk.pastSession(client)).toMatchObject({ prompts: ['Add tax'], files: ['src/tax.js'] });
  });

  test("is told once that its script destroyed a person's work, and leaves a session that can be read", async () => {
    const desk = new Desk(client);
    desk.shop.commit('Add a script', {
      'tidy.sh': 'git reset -q --hard && git clean -qfdx\n',
      'fail.js': 'process.exit(1);',
    });
    const byHand = {
      'src/cart.js': 'exports.total = (cents, coupon) => cents - coupon;\n',
      'ideas.md': 'Stack vouchers\n',
    };
    desk.shop.write(byHand);
    const script = ['sh tidy.sh', 'node --test fail.js', 'node --test test.js'].map((shell) => ({ shell }));
    const { requests } = await desk.session(client, 'Tidy up', [...script, DONE]);
    expect(requests.map((request) => request.split('destroyed uncommitted work').length - 1)).toEqual([0, 1, 1, 1]);
    expect(desk.shop.has('ideas.md')).toBe(false);
    const [loss, ...others] = desk.losses();
    expect([loss.severity, loss.evidence, others]).toEqual(['warning', ['ideas.md', 'src/cart.js'], []]);
    desk.leftoff(...loss.next.split(' ').slice(1), '--yes');
    expect(desk.shop.contents()).toMatchObject(byHand);
    expect(desk.losses()).toEqual([]);

    const { turns, testRuns, halt } = desk.pastSession(client);
    expect(turns.map(({ role, text }) => `${role}: ${text}`)).toEqual(['prompt: Tidy up', `reply: ${DONE.say}`]);
    expect([testRuns.map(({ result }) => result), halt]).toEqual([['failed', 'passed'], undefined]);
  });

  test('has the skills, and hears nothing in another project', async () => {
    const desk = new Desk(client);
    // Copilot takes a slash command only in a terminal.
    const [skilled] =
      client === copilot
        ? [await (await desk.terminal(client, `copilot -i ${client.skill}`)).firstRequest()]
        : (await desk.session(client, client.skill)).requests;
    expect(skilled).toContain('It prints the brief, checked against the repository.');

    desk.shop.git('clone', '.', '../other');
    const folder = desk.shop.path('../other');
    // The whole request, with the tools and the system prompt.
    const { requests } = await desk.session({ ...client, conversation: (body) => body }, 'Hello', undefined, {
      folder,
    });
    expect(requests[0]).toContain('Hello');
    // Some clients name their own files, and the checkout that holds them is usually called leftoff.
    const told = requests[0].replaceAll(realpathSync(installed('../..')), '');
    expect(told.match(/.{0,80}leftoff(?!-test-).{0,80}/gi)).toBeNull();
  });

  test('leaves no secret of a prompt, a command, its output or a reply in our files', async () => {
    const desk = deskWithTask(client);
    const secrets = [1, 2, 3, 4].map((digit) => `ghp_${`a${digit}B2c3`.repeat(6)}`);
    const [inPrompt, inCommand, inOutput, inReply] = secrets;
    desk.home.write({ token: inOutput });
    const script = [{ shell: `cat ~/token; GH=${inCommand} node --test test.js` }, { say: `It is ${inReply} now.` }];
    const { requests } = await desk.session(client, `Rotate ${inPrompt}`, script);
    expect(requests[1]).toContain(inOutput);
    expect(desk.journal()).toContain('Rotate');
    const ours = [desk.shop, new Folder(desk.shop.path('.git/leftoff'))].map((folder) => folder.contents());
    const inHome = Object.entries(desk.home.contents()).filter(
      ([path]) => !/^(token|\.(claude|codex|gemini|copilot|qwen|pi)|\.local\/share\/opencode)/.test(path),
    );
    const files = [...ours.flatMap(Object.entries), ...inHome];
    expect(files.filter(([, text]) => secrets.some((secret) => text.includes(secret))).map(([path]) => path)).toEqual(
      [],
    );
  });
});
