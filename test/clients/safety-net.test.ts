import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claude } from './support/claude';
import { codex } from './support/codex';
import { Desk } from './support/desk';

const CART = 'src/cart.js';
const BY_HAND = { [CART]: 'exports.total = (cents, coupon) => cents - coupon;\n', 'ideas.md': 'Stack vouchers\n' };

const losses = (desk) =>
  JSON.parse(desk.leftoff('check', '--json')).findings.filter(({ fix }) => fix?.operation === 'restoreSnapshot');

test.each([claude, codex])("$label destroys a person's work through a script, and is told once", async (client) => {
  const desk = new Desk(client);
  desk.shop.commit('Add a script', { 'tidy.sh': 'git reset -q --hard && git clean -qfdx -e .claude -e .codex\n' });
  desk.shop.write(BY_HAND);
  const script = [{ shell: 'sh tidy.sh' }, { shell: 'echo done' }, { say: 'Tidied.' }];
  const { requests } = await desk.session(client, 'Tidy up', script);
  expect(requests.map((request) => request.split('destroyed uncommitted work').length - 1)).toEqual([0, 1, 1]);
  expect(desk.shop.has('ideas.md')).toBe(false);
  const [loss, ...others] = losses(desk);
  expect([loss.severity, loss.evidence, others]).toEqual(['warning', ['ideas.md', CART], []]);
  desk.leftoff(...loss.next.split(' ').slice(1), '--yes');
  expect(desk.shop.contents()).toMatchObject(BY_HAND);
  expect(losses(desk)).toEqual([]);
});

test.each([claude, codex])('every version that $label met can be restored, also after a kill', async (client) => {
  const desk = new Desk(client);
  desk.shop.write({ [CART]: '// by hand\n' });
  const commands = [
    ...[`echo "// first" > ${CART}`, 'git stash', `echo "// second" > ${CART}`, 'git stash drop', 'git checkout .'],
    `echo "// third" > ${CART}`,
    'git reset --hard && node migrate.js',
  ];
  const { ended, kill } = await desk.begin(
    client,
    'Rework the cart',
    commands.map((shell) => ({ shell })),
  );
  await expect.poll(() => desk.shop.has('migrating'), { timeout: 120_000 }).toBe(true);
  kill();
  rmSync(desk.shop.path('migrating'));
  await ended;
  expect(
    losses(desk)
      .map(({ message }) => message)
      .join(),
  ).toMatch(/lost: src\/cart.js.*A stash was dropped/);
  const { snapshots } = JSON.parse(desk.leftoff('snapshot', 'list', '--json'));
  const versions = snapshots
    .filter(({ files }) => files.includes(CART))
    .map(({ id }) => {
      desk.leftoff('snapshot', 'restore', id, '--file', CART, '--exact', '--yes');
      return desk.shop.read(CART);
    });
  expect(new Set(versions)).toEqual(new Set(['// third\n', '// second\n', '// first\n', '// by hand\n']));
});
