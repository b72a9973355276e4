import { chmodSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { Folder, repository } from '../../support/repository';
import { Agent } from './support';
import { branchLog, round } from './upkeep/support';

const DRAFT = 'pr-body.md';

/** A `gh` that records its calls. `view` is what it knows of the branch's pull request. */
function recordingGh(view?: object, refusal = '') {
  const folder = new Folder().write({
    calls: '',
    gh: `#!/usr/bin/env node
const [fs, args] = [require('fs'), process.argv.slice(2)];
const file = args.includes('--body-file') && args[args.indexOf('--body-file') + 1];
fs.appendFileSync(__dirname + '/calls', JSON.stringify({ args, body: file && fs.readFileSync(file, 'utf8') }) + '\\n');
const [view, refusal] = ${JSON.stringify([view, refusal])};
const failure = args[1] === 'view' ? !view && 'no pull requests found' : refusal;
if (failure) { console.error(failure); process.exit(1); }
console.log(args[1] === 'view' ? JSON.stringify(view) : 'https://example.com/pull/7');`,
  });
  chmodSync(folder.path('gh'), 0o755);
  const env = { ...process.env, PATH: folder.root + delimiter + process.env.PATH };
  return {
    pr: (shop, ...args) => shop.cli(['log', 'pr', ...args], { env }),
    calls: () =>
      folder
        .read('calls')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

function feature() {
  const shop = repository();
  shop.git('switch', '-c', 'feat/pickup');
  shop.commit('Add the stores', { 'db/stores.sql': 'create table stores;\n' });
  return shop;
}

test('drafts the four sections from rounds, task and commits, and runs no gh', async () => {
  const [shop, gh] = [feature().copyFixture('devlog/en').copyFixture('devlog/zh-TW'), recordingGh()];
  await shop.run('start', { goal: 'Pick up at a store' });
  const { id } = await shop.run('decide', { text: 'Ask the courier live', why: 'Fresh' });
  await shop.run('decide', { text: 'Cache the stores', why: 'Rate limits', supersedes: id });
  await shop.run('addClaim', { text: 'Islands are covered' });
  const agent = new Agent(shop);
  await agent.turn('npm run test:core', 'Fine.', { state: ['Tests failed: npm run test:core'] });
  await agent.turn('npm run test:core', 'I ran `npm run lint`.', { state: ['Tests passed: npm run test:core'] });
  expect(gh.pr(shop).status).toBe(0);
  const body = shop.readLog(DRAFT);
  expect(body.match(/^## .*/gm)).toEqual(['## Summary', '## Decisions', '## Changes', '## Test plan']);
  for (const part of [
    'Pick up at a store\n\n- 畫面好了，還不能送單。',
    '- 門市代號用字串，開頭可能是零。',
    '- Cache the stores\n  - Why: Rate limits',
    '- `db/stores.sql` (+1 −0)',
    '- [ ] `npm run test:core`: passed (round',
    '- [ ] Islands are covered (not verified)',
    '- [ ] Reported, not verified: I ran `npm run lint`.',
  ]) {
    expect(body).toContain(part);
  }
  expect(body).not.toMatch(/courier live|failed|Integer cents|Add the cart|結帳加上/);
  expect(gh.pr(shop, '--send').status).toBe(3);
  expect(gh.calls()).toEqual([]);
});

test('without a journal it drafts from commits, and invents no test', async () => {
  const shop = feature();
  const { title, body } = await shop.run('draftPullRequest');
  expect(title).toBe('Add the stores');
  expect(body).toMatch(/## Test plan\n\nNone recorded\.\n$/);
  expect(shop.git('status', '--porcelain')).toBe('');
});

test('holds nothing private, and stored text stays text', async () => {
  const shop = feature();
  const reply = `Session 0b7c-session-id read ${homedir()}/notes and ${shop.root}/a.ts for @octocat <img src=x> ![a](http://example.com/a)`;
  await new Agent(shop, { agent: 'claude', id: '0b7c-session-id' }).turn('Go', reply.slice(0, 60));
  await shop.run('decide', { text: reply, why: 'See /Users/someone/key' });
  const { body } = await shop.run('draftPullRequest');
  expect(body).toContain('[session] read ~/notes and ./a.ts for `@octocat` \\<img src=x> !\\[a]');
  for (const secret of ['0b7c-session-id', homedir(), 'someone']) expect(body).not.toContain(secret);
});

test('creates a pull request once confirmed, with the title as one argument', () => {
  const [shop, gh] = [feature(), recordingGh({ number: 3, state: 'MERGED' })];
  const title = '--web $(touch x) "a" `b`';
  expect(gh.pr(shop, '--yes', '--draft', `--title=${title}`).stdout).toBe('Opened https://example.com/pull/7\n');
  expect(gh.calls()[1]).toEqual({
    args: ['pr', 'create', '--base=main', `--title=${title}`, '--body-file', expect.any(String), '--draft'],
    body: shop.readLog(DRAFT),
  });
  expect(shop.has('x')).toBe(false);
});

test('replaces only the description of an open one, with the draft as it was edited', () => {
  const [shop, gh] = [feature(), recordingGh({ number: 7, state: 'OPEN', url: 'https://example.com/pull/7' })];
  gh.pr(shop);
  shop.write({ [shop.journal(DRAFT)]: 'My own words.\n' });
  expect(gh.pr(shop, '--yes').stdout).toContain('Updated https://example.com/pull/7');
  expect(gh.calls()[1]).toEqual({
    args: ['pr', 'edit', '7', '--body-file', expect.any(String)],
    body: 'My own words.\n',
  });
});

test("never sends another branch's edited draft, nor loses it", async () => {
  const shop = feature();
  await shop.run('draftPullRequest');
  shop.write({ [shop.journal(DRAFT)]: 'My own words.\n' }).git('switch', '-c', 'other');
  expect((await shop.run('draftPullRequest')).body).toContain('Add the stores');
  expect(Object.values(shop.contents())).toContain('My own words.\n');
});

test("passes on gh's refusal, and keeps the draft", () => {
  const shop = feature();
  const { status, stderr } = recordingGh(undefined, 'you must first push the current branch').pr(shop, '--yes');
  expect([status, shop.has(shop.journal(DRAFT))]).toEqual([1, true]);
  expect(stderr).toContain('you must first push');
});

test('refuses on the default branch, whatever its name, when detached, and with nothing to merge', () => {
  const [shop, gh] = [repository(), recordingGh()];
  expect(gh.pr(shop, '--yes').status).toBe(3);
  shop.git('switch', '-c', 'empty');
  expect(gh.pr(shop, '--yes').stderr).toContain('no commit');
  expect(gh.pr(shop, '--base', 'nowhere').status).toBe(2);
  shop.git('switch', '-c', 'release');
  const clone = shop.clone();
  expect(gh.pr(clone, '--yes').stderr).toContain('release is the default branch');
  clone.git('switch', '--detach');
  expect(gh.pr(clone, '--yes').status).toBe(3);
  expect(gh.calls()).toEqual([]);
});

test("leaves out an agent's closing questions to the user", async () => {
  const shop = feature();
  await shop.run('startLog');
  await new Agent(shop).turn('Add stores', 'Stores load from v1.2 of the list. Should I sort them? By name?');
  await shop.run('draftPullRequest');
  expect(shop.readLog(DRAFT)).toContain('- Stores load from v1.2 of the list.\n');
});

test("finds the branch's rounds after keep-all has put them among others", async () => {
  const shop = feature().write({
    '.devlog/devlog.md': round(3, { summary: 'Priced the cart.' }),
    '.devlog/devlog.feat-pickup.md': branchLog('feat/pickup', round(1, { summary: 'Listed the stores.' })),
  });
  const plan = JSON.stringify([{ name: 'all-of-it', rounds: ['devlog.md:3', 'devlog.feat-pickup.md:1'] }]);
  await shop.run('keepAllRounds', { plan, yes: true });
  expect((await shop.run('draftPullRequest')).body).toContain('## Summary\n\n- Listed the stores.\n\n');
  expect((await shop.run('resumeTopic', { name: 'All' })).name).toBe('all-of-it');
});

test('tells when the work has overtaken an edited draft, and puts that aside for a fresh one', async () => {
  const shop = feature();
  await shop.run('draftPullRequest');
  shop.write({ [shop.journal(DRAFT)]: 'My own words.\n' });
  expect(await shop.run('draftPullRequest')).toMatchObject({ body: 'My own words.\n', isOutdated: false });
  shop.commit('Weigh the parcels', { 'src/weigh.ts': '1\n' });
  expect(await shop.run('draftPullRequest')).toMatchObject({ body: 'My own words.\n', isOutdated: true });
  expect(shop.cli(['log', 'pr']).stdout).toContain('lacks the work done since');
  const fresh = await shop.run('draftPullRequest', { fresh: true });
  expect(fresh).toMatchObject({ body: expect.stringContaining('Weigh the parcels'), isOutdated: false });
  expect(Object.values(shop.contents())).toContain('My own words.\n');
});
