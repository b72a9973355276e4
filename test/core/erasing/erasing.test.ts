import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { Wording } from '../../../src/core/erasing/wording';
import { Agent, connected } from '../../hook/support';
import { readOnly } from '../../support/preload';
import { Home } from '../facts/support';
import { ClaudeTranscript } from '../transcripts/support';

let home: Home;
beforeEach(() => {
  home = new Home().enter();
});

/** Every file of the project, of its store and of the user's folders that holds the word. */
const holders = (shop, word) =>
  [shop.root, home.root]
    .flatMap((root) => readdirSync(root, { recursive: true, withFileTypes: true }))
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
    .filter((path) => readFileSync(path).includes(word));

/** Each of these leaves a file or a cache behind. */
async function lookEverywhere(shop) {
  const commands = [['resume', '--peek'], ['sessions', 'list'], ['reconstruct'], ['log', 'timeline'], ['log', 'pr']];
  const searches = [
    ['search', 'layoffs'],
    ['search', 'layoffs', '--all-projects'],
  ];
  return [...commands, ...searches].map((words) => shop.cli(words).stdout).join('\n');
}

function turn(shop, prompt, reply) {
  const agent = new Agent(shop, 'claude', randomUUID());
  const transcript = new ClaudeTranscript(shop.root, { id: agent.id, branch: 'feat/a', at: Date.now() - 60_000 });
  agent.prompt(prompt);
  transcript.prompt(prompt).reply(reply);
  agent.stop(reply);
  return transcript;
}

async function atWork() {
  const shop = connected();
  shop.git('switch', '-c', 'feat/a');
  shop.commit('Begin', { 'a.ts': '' });
  await shop.run('start', { goal: 'Ship the coupons' });
  return shop.write({ 'a.ts': 'half' });
}

describe('forget', () => {
  const SAID = 'Hurry, as the *Zanzibar* layoffs come in <May>';

  test('erases every private copy for good, and names the transcript and the handoff', async () => {
    const shop = await atWork();
    const { id } = await shop.run('decide', { text: SAID, why: 'Heard it from Quillon in private' });
    await shop.run('decide', { text: 'Store prices in cents', why: 'Floats lost one' });
    const transcript = turn(shop, 'Add the coupon form please', `I added the form. ${SAID}. It works.`);
    turn(shop, 'And now the receipt', 'The receipt is printed.');
    await shop.run('createSnapshot');
    const { path } = await shop.run('handoff');
    await shop.run('resume');
    expect(await lookEverywhere(shop)).toContain('Zanzibar');

    const { remaining } = await shop.run('forget', { id });
    expect(remaining).toEqual(expect.arrayContaining([path, transcript.path]));
    const isNamed = (file) => remaining.some((named) => file.startsWith(shop.path(named)));
    for (const word of ['Zanzibar', 'Quillon'])
      expect(holders(shop, word).filter((file) => !isNamed(file))).toEqual([]);

    await shop.run('handoff');
    transcript.prompt('Thanks');
    const seen = await lookEverywhere(shop);
    expect(seen).not.toMatch(/Zanzibar|Quillon/);
    expect(seen).toContain('Store prices in cents');
    expect(shop.cli(['sessions', 'show', transcript.id]).stdout).toMatch(
      /I added the form\. \[forgotten\].* It works\./,
    );
  });

  test('erases a whole task, and a fact of a finished one', async () => {
    const shop = await atWork();
    const fact = await shop.run('addRisk', { text: SAID });
    turn(shop, 'Add the coupon form please', 'Added.');
    await shop.run('pause', { reason: 'Interview at Quillon' });
    const { id } = await shop.task();
    await shop.run('finish');
    await shop.run('forget', fact);
    expect(holders(shop, 'Zanzibar')).toEqual([]);
    await shop.run('forget', { id, yes: true });
    expect(holders(shop, 'Ship the coupons')).toEqual([]);
    expect(holders(shop, 'Quillon')).toEqual([]);
  });

  test.each([
    ['while its task is open', () => {}],
    ['after its task is finished', (shop) => shop.run('finish')],
  ])('erases a short item %s, and spares a sentence that has the same words', async (_, then) => {
    const shop = await atWork();
    const short = [
      await shop.run('decide', { text: 'Sack Quim', why: 'Too lazy' }),
      await shop.run('addRisk', { text: 'Zanzibar' }),
    ];
    turn(shop, 'Make it Too lazy to load', 'Done.');
    await shop.run('createSnapshot');
    await then(shop);
    for (const item of short) await shop.run('forget', item);
    for (const words of ['Sack Quim', ': Too lazy', 'Zanzibar']) expect(holders(shop, words)).toEqual([]);
    expect(shop.readLog('devlog.feat-a.md')).toContain('Make it Too lazy to load');
  });

  test('names the commits that hold the words, though the file is gone', async () => {
    const shop = await atWork();
    const risk = await shop.run('addRisk', { text: SAID });
    const commit = (message, files) =>
      shop.commit(message, files) && `commit ${shop.git('rev-parse', '--short', 'HEAD')}`;
    const holding = [commit(`Go on\n\n${SAID}`, { 'b.ts': '' }), commit('Plan', { 'docs/plan.md': `- ${SAID}\n` })];
    commit('Reword the plan', { 'docs/plan.md': '- Hurry\n' });
    expect((await shop.run('forget', risk)).remaining).toEqual(holding);
  });

  test('changes nothing in a sandbox, so that it can be run again outside', async () => {
    const shop = await atWork();
    const sandbox = readOnly(shop.path('.git'), process.env.LEFTOFF_HOME);
    const { id } = JSON.parse(shop.cli(['risk', 'add', SAID, '--json'], sandbox).stdout);
    expect(shop.cli(['forget', id], sandbox)).toMatchObject({ status: 3, stderr: expect.stringContaining('outside') });
    expect(shop.cli(['forget', id]).status).toBe(0);
    expect(holders(shop, 'Zanzibar')).toEqual([]);
  });

  test('leaves the words that another item has too', async () => {
    const shop = await atWork();
    await shop.run('addRisk', { text: `${SAID}, or June` });
    const second = await shop.run('addInsight', { text: SAID });
    const transcript = turn(shop, SAID, 'Noted.');
    expect((await shop.run('forget', second)).remaining).toEqual([]);
    expect(shop.cli(['sessions', 'show', transcript.id]).stdout).toContain(SAID);
  });
});

test('log clean erases a prompt from the brief, the caches and the kept session, and names the transcript', async () => {
  const shop = await atWork();
  const transcript = turn(shop, 'List the Zanzibar layoffs for me.\nQuillon must not hear of it.', 'Here is the list.');
  expect(await lookEverywhere(shop)).toContain('Zanzibar');
  expect((await shop.run('cleanLog', { yes: true })).stillIn).toEqual([transcript.path]);
  expect(await lookEverywhere(shop)).not.toMatch(/Zanzibar|Quillon/);
  for (const word of ['Zanzibar', 'Quillon']) expect(holders(shop, word)).toEqual([]);
});

test('the first format of erased quotes is still read', async () => {
  const shop = await atWork();
  const transcript = turn(shop, 'Call Quillon today', 'Done.');
  shop.write({ '.git/leftoff/erased-quotes.json': '{"version":1,"texts":[["57e9be1ffef82e4d",[[5,12]]]]}' });
  rmSync(home.path('cache'), { recursive: true });
  expect(shop.cli(['sessions', 'show', transcript.id]).stdout).toContain('Call [forgotten] today');
});

test.each([
  ['Use the *old* <b> parser', '- Use the \\*old\\* \\<b\\> parser — why: x', '- [forgotten] — why: x'],
  [
    'Move the whole billing team to Lisbon next spring',
    'Next: Move the whole billing team to Lis…',
    'Next: [forgotten]…',
  ],
  ['下個月裁員名單', '他說下個月裁員名單已定', '他說[forgotten]已定'],
  ['Add tests', '- Add tests\nPlease Add tests for it', '- [forgotten]\nPlease Add tests for it'],
  ['DONE', '### Status\nDONE', '### Status\nDONE'],
  ['New words', '- Old words — why: x [abcdef]\n- Other [bcdefg]', '- [forgotten] [abcdef]\n- Other [bcdefg]'],
])('%j is found again in %j', (said, copy, erased) => {
  expect(new Wording([said], ['abcdef']).erasedFrom(copy)).toBe(erased);
});
