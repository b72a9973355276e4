import { execFileSync, spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readSnapshotFile } from '../../src/core/snapshots/versions';
import { applyFix, BASE, CART, edited, gitCommandsOf, list, losses, restore } from '../core/snapshots/support';
import { repository } from '../support/repository';
import { Agent, connected, contextOf } from './support';

const MINE = edited(1, 'coupon');

function atWork(files: object = { [CART]: BASE }) {
  const shop = connected(undefined, repository(files));
  const agent = new Agent(shop);
  agent.prompt();
  /** What the agent is told after the call. One that is killed never ends. */
  const call = (name, input, act, { isKilled = false } = {}) => {
    const fields = agent.call(name, input);
    agent.send('PreToolUse', fields);
    act();
    return isKilled ? '' : contextOf(agent.send('PostToolUse', { ...fields, tool_response: { stdout: '' } }));
  };
  const git = (command, options?) =>
    call('Bash', { command: 'sh tidy.sh' }, () => shop.git(...command.split(' ')), options);
  const write = (path, text) => call('Write', { file_path: shop.path(path) }, () => shop.write({ [path]: text }));
  return { shop, agent, call, git, write };
}

describe('an agent that destroys work', () => {
  test("is told once of a person's edits, which stay a warning until they are restored", async () => {
    const { shop, agent, git } = atWork();
    shop.write({ [CART]: MINE });
    const told = git('reset --hard');
    expect(told).toMatch(/destroyed uncommitted work.*reverted or lost: src\/cart.ts/s);
    expect(git('clean -fdx') + git('status')).not.toContain('destroyed');
    agent.stop();
    expect(await losses(shop)).toMatchObject([{ severity: 'warning', evidence: [CART] }]);
    expect(shop.cli(/Restore it: leftoff (.*)/.exec(told)[1].split(' ')).status).toBe(0);
    expect([shop.read(CART), await losses(shop)]).toEqual([MINE, []]);
  });

  test('has only reverted its own, unless a person had a part in the file', async () => {
    const { shop, git, write } = atWork();
    write(CART, MINE);
    expect(git('checkout .')).toContain('your own uncommitted work');
    const [own] = await losses(shop);
    expect(own).toMatchObject({ severity: 'info', message: `An agent reverted its own uncommitted work: ${CART}.` });
    await applyFix(shop, own);
    shop.write({ [CART]: edited(3, 'byHand', MINE) });
    write(CART, edited(5, 'more', shop.read(CART)));
    git('checkout .');
    expect(await losses(shop)).toMatchObject([{ severity: 'warning' }]);
  });

  test("is told of a part of a person's edits that its command reverts, but not of one that it edits out", async () => {
    const { shop, git, write } = atWork();
    const both = edited(5, 'tax', MINE);
    shop.write({ [CART]: both });
    expect(write(CART, MINE)).not.toContain('uncommitted work');
    shop.git('add', CART);
    shop.write({ [CART]: both });
    expect(git('checkout .')).toMatch(/reverted or lost: src\/cart.ts/);
    shop.write({ [CART]: edited(3, 'later', MINE) });
    await applyFix(shop, (await losses(shop))[0]);
    expect([shop.read(CART), await losses(shop)]).toEqual([edited(3, 'later', both), []]);
  });

  test('is not told of a scratch file that it removes by name', () => {
    const { shop, call, write } = atWork();
    write('try.js', 'console.log(1);\n');
    expect(call('Bash', { command: 'rm try.js' }, () => shop.git('clean', '-f'))).not.toContain('uncommitted work');
  });

  test("is told of another's stash that it drops, and of a file that it writes over", () => {
    const { shop, git, write } = atWork();
    shop.write({ [CART]: MINE }).git('stash');
    expect(git('stash clear')).toContain('A stash was dropped');
    shop.write({ 'draft.ts': BASE, 'idea.md': 'Stack vouchers\n' });
    expect(write('draft.ts', 'TODO\n')).toContain('reverted or lost: draft.ts');
    expect(write('idea.md', 'TODO\n')).toContain('reverted or lost: idea.md');
  });

  test("raises no alarm by editing, stashing, switching and committing a person's work", async () => {
    const { shop, git, write } = atWork();
    shop.write({ [CART]: edited(1, 'TODO') });
    const told = [
      write(CART, MINE),
      ...['stash', 'switch -c side', 'stash pop'].map((command) => git(command)),
      write(CART, edited(1, 'voucher')),
      ...['commit -am Go', 'switch main'].map((command) => git(command)),
    ];
    expect([told.join().includes('uncommitted work'), await losses(shop)]).toEqual([false, []]);
  });

  test('leaves a copy while the journal is paused, and through a tool that Leftoff does not know', async () => {
    const { shop, call } = atWork();
    expect(shop.cli(['log', 'pause']).status).toBe(0);
    shop.write({ [CART]: MINE });
    call('mcp__git__reset', {}, () => shop.git('reset', '--hard'));
    expect(await losses(shop)).toMatchObject([{ evidence: [CART] }]);
  });
});

test('the hook starts git once before a command, and never for a tool that only reads', async () => {
  const { shop, agent } = atWork();
  const before = (name) => gitCommandsOf(() => agent.send('PreToolUse', agent.call(name, { command: 'make' })));
  for (const text of [MINE, edited(1, 'voucher'), edited(1, 'voucher')]) {
    shop.write({ [CART]: text });
    expect([await before('Read'), await before('Grep'), await before('Bash')]).toEqual([[], [], ['status']]);
  }
  expect(await list(shop)).toHaveLength(2);
});

const FILES = [CART, 'src/tax.ts', 'new.md', 'deep/新 note.md'];
const COMMANDS = [
  ...['reset --hard', 'checkout .', 'clean -fdx', 'stash -u', 'stash pop', 'stash drop', 'add .'],
  ...['commit -am Go', 'checkout -f side', 'checkout -f main', 'gc --prune=now'],
];
const step = fc.oneof(
  fc.record({ path: fc.constantFrom(...FILES), byHand: fc.boolean(), replaces: fc.boolean() }),
  fc.record({ command: fc.constantFrom(...COMMANDS), isKilled: fc.boolean() }),
);

test("every version of a file that was there at a tool call's start can be restored", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 10 }), async (steps) => {
    const { shop, call, write } = atWork({ [CART]: BASE, 'src/tax.ts': 'export const tax = 0;\n' });
    shop.git('branch', 'side');
    const seen = new Map<string, [path: string, text: string]>();
    const look = () => {
      for (const path of FILES.filter((each) => shop.has(each)))
        seen.set(path + shop.read(path), [path, shop.read(path)]);
    };
    for (const [index, each] of steps.entries()) {
      if ('path' in each) {
        const text = `${shop.has(each.path) && !each.replaces ? shop.read(each.path) : ''}step${index}\r\n`;
        if (!each.byHand) look();
        if (each.byHand) shop.write({ [each.path]: text });
        else write(each.path, text);
      } else {
        look();
        // It may fail, as a pop does without a stash.
        const run = () => spawnSync('git', each.command.split(' '), { cwd: shop.root });
        call('Bash', { command: 'sh step.sh' }, run, each);
      }
    }
    const snapshots = await list(shop);
    const committed = shop.git('rev-list', '--objects', '--branches');
    const { project } = await shop.context();
    for (const [path, text] of seen.values()) {
      const blob = execFileSync('git', ['hash-object', '--stdin'], { input: text, encoding: 'utf8' }).trim();
      if (committed.includes(blob)) continue;
      const holders = snapshots.filter(({ files }) => files.includes(path));
      const copies = await Promise.all(holders.map(({ id }) => readSnapshotFile(project, id, path)));
      const holder = holders[copies.findIndex((copy) => copy?.toString() === text)];
      expect(holder, `${path} as ${JSON.stringify(text)}`).toBeDefined();
      await restore(shop, holder.id, { file: [path], exact: true });
      expect(shop.read(path)).toBe(text);
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 10, endOnFailure: true });
}, 600_000);
