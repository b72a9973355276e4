import { readFileSync, renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Agent, connected } from '../../hook/support';
import { Folder, repository } from '../../support/repository';
import { ClaudeTranscript, CodexTranscript } from './support';

const listed = async (folder) => (await folder.run('listPastSessions')).sessions;
const LINK = 'https://example.com/acme/shop/pull/7';

test('lists and shows sessions, and writes nothing into a project that is not connected', async () => {
  const shop = repository();
  const old = new CodexTranscript(shop.root, { at: '2026-01-01', id: 'abc-1' }).prompt('Add coupons');
  new ClaudeTranscript(shop.root, { id: 'abc-2' }).prompt('Round totals\n# Now').edit('src/cart.ts').reply('Rounded.');
  new ClaudeTranscript(shop.root).prompt('<command-name>/exit</command-name>');
  expect((await listed(shop)).map(({ title }) => title)).toEqual(['Round totals # Now', 'Add coupons']);
  expect(shop.cli(['sessions', 'list', '--agent', 'codex']).stdout).toMatch(/Add coupons\n {2}abc-1 {2}\(Codex, main/);
  expect(shop.cli(['sessions', 'show', 'abc-2']).stdout).toMatch(
    /claude --resume abc-2.*- `src\/cart.ts`.*\n {4}# Now\n/s,
  );
  expect(JSON.parse(new Folder().cli(['sessions', 'show', old.path, '--json']).stdout)).toMatchObject({
    agent: 'codex',
    id: 'abc-1',
    prompts: ['Add coupons'],
    files: [],
  });
  expect([shop.has('.git/leftoff'), shop.git('status', '--short', '--ignored')]).toEqual([false, '']);
  for (const [args, message] of [
    [['show', 'abc'], 'Several sessions'],
    [['show', 'nope'], 'no session "nope"'],
    [['show', 'src/cart.ts'], 'is not a transcript'],
    [['show', 'gone.jsonl'], 'There is no file'],
    [['list', '--limit', 'many'], 'whole number'],
  ]) {
    expect(shop.cli(['sessions', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(String(message)),
    });
  }
});

test('a session’s end keeps its masked prose, which outlives the transcript and a move, until it is erased', async () => {
  const shop = connected();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const { id, path } = new ClaudeTranscript(shop.root)
    .prompt(`Use ${token}`)
    .tool('Read', {}, 'A file’s text')
    .reply('Used.');
  // The hook gives up after a second, and the next goes on from there.
  for (let ends = 0; ends < 10 && !shop.has(`.git/leftoff/sessions/claude.${id}.jsonl`); ends++)
    new Agent(shop).send('SessionEnd', { reason: 'other' });
  rmSync(path);
  const moved = new Folder(`${shop.root} moved`);
  renameSync(shop.root, moved.root);
  const shown = await moved.run('showPastSession', { session: id });
  expect(shown).toMatchObject({ isKept: true, prompts: ['Use [masked]'], turns: [{ line: 1 }, { line: 4 }] });
  expect(shown.resumeCommand).toBeUndefined();
  expect((await moved.run('showPastSession', { session: shown.path })).prompts).toEqual(shown.prompts);
  const copy = readFileSync(shown.path, 'utf8');
  expect(copy.split('\n')[3]).toContain('Used.');
  expect(copy).not.toMatch(/ghp_|A file’s text/);
  const hits = async () => (await moved.run('search', { query: 'used' })).hits;
  expect(await hits()).toContainEqual(expect.objectContaining({ path: shown.path, line: 4 }));
  expect(moved.cli(['sessions', 'erase']).status).toBe(3);
  expect(await moved.run('erasePastSessions', { yes: true })).toEqual({ erased: 1 });
  expect([await listed(moved), await hits()]).toEqual([[], []]);
});

test('an erased session is not copied again, and none is with the setting off', async () => {
  for (const shop of [connected(), connected({ keepSessions: false })]) {
    const { path } = new ClaudeTranscript(shop.root).prompt('Private');
    await listed(shop);
    if (!shop.has('.leftoff.json')) await shop.run('erasePastSessions', { yes: true });
    expect(await listed(shop)).toHaveLength(1);
    rmSync(path);
    expect(await listed(shop)).toEqual([]);
  }
});

test('the brief names the branch’s pull request, from a hook or from a session', async () => {
  const shop = connected();
  shop.git('remote', 'add', 'origin', 'https://example.com/fork/shop.git');
  const header = async () => (await shop.brief()).split('\n')[0];
  shop.git('switch', '-c', 'coupons');
  new Agent(shop).ran('cd ../tap && gh pr create --fill', 'https://example.com/acme/tap/pull/1');
  expect(await header()).toMatch(/on coupons \(base main\)$/);
  new Agent(shop).ran('gh pr create --base stack --fill', LINK);
  expect(await header()).toContain(`on coupons (base stack, pull request ${LINK})`);
  shop.git('switch', '-c', 'tax');
  expect(await header()).not.toContain('pull request');
  new ClaudeTranscript(shop.root, { branch: 'tax' }).prompt('Open it').append({ type: 'pr-link', prUrl: `${LINK}0` });
  await listed(shop);
  expect(await header()).toContain(`on tax (base main, pull request ${LINK}0)`);
});
