import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claude } from './support/claude';
import { codex } from './support/codex';
import { Desk } from './support/desk';

const CART = 'src/cart.js';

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
    desk
      .losses()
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
