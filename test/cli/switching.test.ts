/** The commands as users of the original tools type them. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { memory, STORE, sampleStore } from '../core/memory/support';
import { Agent, connected } from '../hook/support';
import { FIXTURES, Folder, repository } from '../support/repository';

const json = (folder: Folder, line: string) => JSON.parse(folder.cli([...line.split(' '), '--json']).stdout);

it("takes devlog-tracker's names for commands, and its script's seconds", () => {
  const shop = repository().copyFixture('devlog/en');
  expect(json(shop, 'log continue').brief).toContain('Check expiry in src/coupon.ts.');
  expect(json(shop, 'log search percent').hits[0]).toMatchObject({ kind: 'journal' });
  for (const line of ['log lessons-on', 'log lessons-drift 5']) json(shop, line);
  expect(json(shop, 'log lessons')).toMatchObject({ enabled: true, threshold: 5 });
  json(shop, 'log lessons-off');
  expect(json(shop, 'log lessons').enabled).toBe(false);
  expect(['600', '15'].map((bare) => json(shop, `log segment-watch ${bare}`).segmentMinutes)).toEqual([10, 15]);
});

it('switches the brief off and on with the file that devlog-tracker uses', async () => {
  const shop = connected();
  await shop.run('start', { goal: 'Accept coupons' });
  expect(json(shop, 'log session-context-off')).toEqual({ inject: false });
  expect(shop.read('.devlog-session-context')).toBe('off');
  expect(new Agent(shop, 'claude', 'one').start()).toBe('');
  for (const _time of [1, 2]) expect(json(shop, 'log session-context-on')).toEqual({ inject: true });
  expect(new Agent(shop, 'claude', 'two').start()).toContain('Accept coupons');
});

it('adds up a list option that is repeated', () => {
  const shop = sampleStore();
  memory(shop, 'add --topic coupons --type state --id x --title X --body Y --docs a.ts --docs b.ts,c.ts');
  expect(shop.read(`${STORE}/coupons/state_x.md`)).toContain('related_docs: [a.ts, b.ts, c.ts]');
});

it.each(['AgentCommands', STORE])('opens the store where %s is a repository of its own', (inner) => {
  const own = new Folder();
  cpSync(join(FIXTURES, 'workmemory/en', inner), own.root, { recursive: true });
  own.git('init');
  own.commitAll();
  const store = inner === STORE ? '' : 'WorkMemory/';
  expect(json(own, 'memory topics').topics.map(({ id }) => id)).toEqual(['coupons', 'gift-wrap']);
  const added = json(own, 'memory add --topic coupons --type pitfall --id case --title Case --body Lowercase');
  expect(added.path).toBe(`${store}coupons/pitfall_case.md`);
  expect(json(own, 'search lowercase').hits[0].path).toBe(added.path);
  const codes = json(own, 'check').findings.map(({ code }) => code);
  expect(codes).toContain('memory-broken-link');
  expect(codes).not.toContain('memory-task-link');
  own.commitAll();
  expect(memory(own, 'delete --topic coupons --confirm').status).toBe(0);
  expect(memory(own, 'archive --topic coupons --undo').status).toBe(0);
  expect(own.has(added.path)).toBe(true);
});

it('does not take a folder for a store because of its name', () => {
  const shop = repository().write({ 'WorkMemory/notes/design.md': '# Design\n' });
  expect(json(shop, 'memory init --title Tax').path).toBe('docs/work-memory/tax/_topic.md');
});

it('lists sessions and facts where no further word is given', () => {
  const shop = repository();
  for (const group of ['sessions', 'facts']) expect(json(shop, group)).toEqual(json(shop, `${group} list`));
  expect(shop.cli(['sessions']).stdout).toBe(shop.cli(['sessions', 'list']).stdout);
  expect(shop.cli(['sessions', '--help']).stdout).toContain('sessions erase');
});

it("points to the original's work memory where no task is open", async () => {
  expect(await sampleStore().brief()).toContain(`${STORE}: \`leftoff memory topics\``);
});
