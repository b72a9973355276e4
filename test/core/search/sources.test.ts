import { readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readRelated } from '../../../src/core/search/related/cache';
import { refreshRelated } from '../../../src/core/search/related/refresh';
import { round } from '../../support/journal';
import { Folder, repository, STATE } from '../../support/repository';
import { ClaudeTranscript, CodexTranscript } from '../transcripts/support';
import { fragments, hits, indexFiles, titles } from './support';

const lineOf = (shop, { path, line }) => shop.read(path).split('\n')[line - 1];
const kindsOf = async (shop, query, filters) => (await hits(shop, query, filters)).map(({ kind }) => kind).sort();

test('one search covers every place, and filters narrow it', async () => {
  const shop = repository({
    ...fragments({ Kiln: 'The kiln cracks cups.' }),
    'docs/retros/2026-01-05-glaze.md': '# Glaze\n\n## Lessons\n\nCool the kiln slowly.\n',
    'docs/retros/2026-02-05-glaze-handoff.md': '# Handoff\n\n## Not done\n\n- Book the kiln\n',
  });
  shop.write({ '.devlog/devlog.md': round(1, 'Fired the kiln.'), 'notes.txt': 'kiln, in a snapshot' });
  await shop.run('start', { goal: 'Sell cups' });
  await shop.run('decide', { text: 'Rent a kiln', why: 'Buying costs too much' });
  await shop.run('createSnapshot');
  const session = new CodexTranscript(shop.root, { branch: 'feat/cups' }).prompt('Is the kiln free?');

  const found = await hits(shop, 'kiln');
  expect(found.map(({ kind }) => kind).sort()).toEqual(['handoff', 'journal', 'memory', 'retro', 'session', 'task']);
  for (const hit of found) if (hit.kind !== 'session') expect(lineOf(shop, hit)).toMatch(/kiln/i);
  const turn = found.find(({ kind }) => kind === 'session');
  expect(turn).toMatchObject({ path: session.path, session: session.id, agent: 'codex' });
  expect(readFileSync(turn.path, 'utf8').split('\n')[turn.line - 1]).toContain('kiln');

  expect(await kindsOf(shop, 'kiln', { kind: 'Retros, task' })).toEqual(['retro', 'task']);
  expect(await kindsOf(shop, 'kiln', { agent: 'Codex' })).toEqual(['session']);
  expect(await kindsOf(shop, 'kiln', { branch: 'feat/cups' })).toEqual(['session']);
  expect(await kindsOf(shop, 'kiln', { since: '2026-01-06', until: '2026-02-05' })).toEqual(['handoff']);
  expect(await hits(shop, 'kiln', { limit: '2' })).toEqual(found.slice(0, 2));
  expect((await hits(shop, 'why did we pick a rented kiln?'))[0]).toMatchObject({ path: STATE, title: 'Rent a kiln' });
});

test('the journal is searched with its archive, kept and lessons files, but not by its labels', async () => {
  const shop = repository().write({
    '.devlog/devlog.archive.md': `\ufeff${round(1, 'An old saucer.').replaceAll('\n', '\r\n')}`,
    '.devlog/devlog.glaze.md': `# Kept log\n\n${round(2, 'A kept saucer.')}`,
    '.devlog/devlog.lessons.kiln.md': '# Lessons\n\n## 2026-03-02T10:25:00+08:00\nStack each saucer alone.\n',
  });
  const found = await hits(shop, 'saucer');
  expect(found.map((hit) => lineOf(shop, hit).trim()).sort()).toEqual([
    'A kept saucer.',
    'An old saucer.',
    'Stack each saucer alone.',
  ]);
  expect(await hits(shop, 'summary status')).toEqual([]);
});

test('tasks and journals are found in other work trees, and in the store once their files are gone', async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Ship the teapot' });
  await shop.run('finish');
  const other = new Folder(join(new Folder().root, 'lids'));
  shop.git('worktree', 'add', '-b', 'lids', other.root);
  other.write({ '.devlog/devlog.md': round(1, 'Measured the teapot.') });
  await other.run('start', { goal: 'Fit the teapot lid' });
  await other.run('startLog');
  const expected = ['Fit the teapot lid', 'Round 1: Go on', 'Ship the teapot'];
  expect((await titles(shop, 'teapot')).sort()).toEqual(expected);
  shop.git('worktree', 'remove', '--force', other.root);
  const found = await hits(shop, 'teapot');
  expect(found.map(({ title }) => title).sort()).toEqual(expected);
  for (const { path, line } of found) expect(readFileSync(path, 'utf8').split('\n')[line - 1]).toContain('teapot');
});

describe('an item and its copies', () => {
  async function withCopies() {
    const shop = repository();
    await shop.run('start', { goal: 'Sell cups' });
    const { id } = await shop.run('decide', { text: 'Price in zloty', why: 'The bank asks for it' });
    await shop.run('handoff');
    const more = `\n### Handoff\n<handoff>\n<decisions>\nPrice in zloty — why: The bank asks for it [${id}]\n</decisions>\n</handoff>\n`;
    shop.write({ '.devlog/devlog.md': round(1, 'Set the labels.', { more }) });
    return { shop, id };
  }

  test('are one hit, and vanish together once it is forgotten', async () => {
    const { shop, id } = await withCopies();
    expect(await hits(shop, 'zloty bank')).toMatchObject([{ kind: 'task', id }]);
    await shop.run('forget', { id });
    expect(await hits(shop, 'zloty bank')).toEqual([]);
    expect((await hits(shop, 'labels'))[0].snippet).not.toContain('zloty');
    await shop.run('finish');
    expect(await hits(shop, 'zloty bank')).toEqual([]);
  });

  test('stay unfound once the whole task is forgotten, and its handoff with them', async () => {
    const { shop } = await withCopies();
    const earlier = await shop.run('note', { text: 'The marzipan is late' });
    shop.write({ '.devlog/devlog.archive.md': round(2, `The marzipan is late [${earlier.id}]`) });
    await shop.run('forget', { id: earlier.id });
    expect(await hits(shop, 'cups', { kind: 'handoff' })).not.toEqual([]);
    await shop.run('forget', { id: (await shop.run('show')).task.id, yes: true });
    shop.git('clean', '-fdx', '.leftoff');
    expect(await hits(shop, 'zloty bank cups marzipan')).toEqual([]);
    expect(await hits(shop, 'labels')).toHaveLength(1);
  });

  test('are marked and rank lower once it is superseded', async () => {
    const { shop, id } = await withCopies();
    await shop.run('decide', { text: 'Price in euros, no longer in zloty', why: 'We moved', supersedes: id });
    expect((await hits(shop, 'price zloty')).map(({ superseded }) => superseded)).toEqual([undefined, true]);
    expect(await hits(shop, 'zloty', { kind: 'journal' })).toMatchObject([{ superseded: true }]);
  });
});

test('a superseded fragment is marked and ranks lower', async () => {
  const shop = repository({
    'docs/work-memory/tax/old.md': '---\ntitle: VAT rate\nStatus: Superseded\n---\nVAT is 19.\n',
    'docs/work-memory/tax/new.md': '---\ntitle: Tax\n---\nFrom July on, VAT is 21.\n',
  });
  expect(await hits(shop, 'VAT')).toMatchObject([{ title: 'Tax' }, { title: 'VAT rate', superseded: true }]);
  expect(shop.cli(['search', 'VAT']).stdout).toContain('superseded');
});

test('the index holds neither a secret nor a forgotten item', async () => {
  const key = `ghp_${'a1B2c3'.repeat(6)}`;
  const shop = repository(fragments({ [`Deploy ${'x '.repeat(38)} ${key}`]: `Deploy with ${key}` }));
  const { id } = await shop.run('note', { text: 'The marzipan supplier is late' });
  expect(JSON.stringify(await hits(shop, 'deploy'))).toContain('[masked]');
  await shop.run('forget', { id });
  expect(await hits(shop, 'marzipan')).toEqual([]);
  for (const path of indexFiles(shop)) expect(readFileSync(path, 'latin1')).not.toMatch(/a1b2c3|marzipan/i);
});

test('a record that trips its reader is named, and the rest is searched', async () => {
  const shop = repository(fragments({ Sound: 'teapot' }));
  shop.write({ '.git/leftoff/sessions/claude.odd.jsonl': '{"keptSession":"1","facts":{},"turns":[null]}\n' });
  const { hits: found, problems } = await shop.run('search', { query: 'teapot' });
  expect(found.map(({ title }) => title)).toEqual(['Sound']);
  expect(problems).toEqual([expect.stringContaining('odd')]);
});

test('a file that cannot be read or leads outside is named, and the rest is searched', async () => {
  const outside = new Folder().write({ 'private.md': 'teapot salary' });
  const shop = repository(fragments({ Sound: 'teapot' }));
  shop.write({ 'docs/work-memory/shop/latin.md': Buffer.from('teapot caf\xe9', 'latin1') });
  symlinkSync(outside.path('private.md'), shop.path('docs/work-memory/shop/link.md'));
  symlinkSync(outside.root, shop.path('docs/work-memory/away'));
  shop.git('add', '.');
  const before = shop.contents();
  const { hits: found, problems } = await shop.run('search', { query: 'teapot' });
  expect(found.map(({ title }) => title)).toEqual(['Sound']);
  expect(problems.join('\n')).toMatch(/latin\.md is not UTF-8/);
  expect(problems.join('\n')).toMatch(/link\.md leads outside/);
  expect(shop.contents()).toEqual(before);
});

describe('the brief', () => {
  test('names the three sessions that bear most on the goal, without a search having run', async () => {
    const shop = repository();
    const said = {
      exact: 'Reject an expired coupon at checkout',
      close: 'The coupon field at checkout is too narrow',
      loose: 'List expired coupons for the owner',
      far: 'Write up all that we know of shipping, stock, taxes, each coupon, invoices, staff and the checkout',
      other: 'Speed up the checkout',
    };
    for (const [id, text] of Object.entries(said))
      new ClaudeTranscript(shop.root, { id, at: Date.now() - ({ other: 2, exact: 4 }[id] ?? 9) * 3_600_000 }).prompt(
        text,
      );
    await shop.run('start', { goal: 'Reject expired coupons at checkout' });
    await expect.poll(() => shop.brief(), { timeout: 20_000 }).toContain('sessions show exact');
    await expect
      .poll(async () => (await shop.brief()).match(/(?<=sessions show )\w+/g)?.sort(), { timeout: 20_000 })
      .toEqual(['close', 'exact', 'loose']);

    const asAgent = shop.cli(['resume', '--peek'], { env: { ...process.env, CLAUDE_CODE_SESSION_ID: 'exact' } });
    expect(asAgent.stdout).toContain('sessions show close');
    expect(asAgent.stdout).not.toContain('sessions show exact');

    await shop.run('setGoal', { text: 'Translate the receipts' });
    expect(await shop.brief()).not.toContain('Related past sessions');
  });

  test('leaves the index alone while only the latest session grows', async () => {
    const shop = repository();
    const earlier = new ClaudeTranscript(shop.root, { at: Date.now() - 3_600_000 }).prompt('Reject expired coupons');
    utimesSync(earlier.path, 1, 1);
    const latest = new ClaudeTranscript(shop.root).prompt('Speed up the checkout');
    await shop.run('start', { goal: 'Reject expired coupons at checkout' });
    let minutes = 0;
    const basisAfterRefresh = async () => {
      const context = { ...(await shop.context()), now: new Date(Date.now() + ++minutes * 60_000) };
      await refreshRelated(context);
      return readRelated(context.project, 'Reject expired coupons at checkout').basis;
    };
    await expect.poll(basisAfterRefresh, { timeout: 20_000 }).toBeDefined();
    const basis = await basisAfterRefresh();
    latest.reply('It is faster.');
    expect(await basisAfterRefresh()).toBe(basis);
    utimesSync(earlier.reply('They are rejected.').path, 2, 2);
    expect(await basisAfterRefresh()).not.toBe(basis);
  });
});

test('a record with an odd time is found like any other', () => {
  const shop = repository();
  new ClaudeTranscript(shop.root).prompt('Weigh the parcel', { timestamp: 'soon' });
  expect(shop.cli(['search', 'parcel']).stdout).toContain('Weigh the «parcel»');
});

test('a deleted transcript leaves the search', async () => {
  const shop = repository();
  const session = new ClaudeTranscript(shop.root).prompt('Weigh the parcel').edit('src/scales.ts');
  expect(await hits(shop, 'scales.ts')).toMatchObject([{ session: session.id }]);
  session.reply('It weighs a pound.');
  expect(await hits(shop, 'pound')).toMatchObject([{ line: 4, before: { line: 1 } }]);
  rmSync(session.path);
  expect(await hits(shop, 'parcel')).toEqual([]);
});

test("a round's snippet does not repeat a summary that is the start of its reply", async () => {
  const reply = (text) => ({ more: `\n### Reply\n\`\`\`text\n${text}\n\`\`\`\n` });
  const shop = repository().write({
    '.devlog/devlog.md':
      round(1, 'Fired the kiln twi…', reply('Fired the kiln\ntwice.')) + round(2, 'Mixed the glaze.', reply('Done.')),
  });
  expect((await hits(shop, 'kiln'))[0].snippet.match(/kiln/g)).toHaveLength(1);
  expect(await hits(shop, 'glaze')).toHaveLength(1);
});
