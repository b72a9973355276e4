import { generateKeyPairSync } from 'node:crypto';
import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { repository } from '../../support/repository';
import { CART, create, restore } from './support';

const diff = (shop, ...args) => shop.cli(['snapshot', 'diff', ...args]).stdout;

describe('snapshot diff', () => {
  it('goes from the snapshot to the present, for the files that differ', async () => {
    const shop = repository().write({ [CART]: 'a\nb\n', 'same.md': 'same\n', 'lost.md': 'lost\n' });
    const id = await create(shop);
    expect(diff(shop, id)).toBe(`Nothing differs from snapshot ${id}.\n`);
    rmSync(shop.write({ [CART]: 'a\nc\n' }).path('lost.md'));
    expect(await shop.run('diffSnapshot', { id })).toMatchObject({ id, files: ['lost.md', CART] });
    expect(diff(shop, id, '--file', CART)).toBe(`--- ${id}/${CART}\n+++ now/${CART}\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n`);
    expect(diff(shop, id)).toContain('+++ /dev/null\n@@ -1,1 +0,0 @@\n-lost\n');
  });

  it('lists a file that was clean then and is overwritten now, which can be restored by name', async () => {
    const shop = repository({ [CART]: 'a\n', 'gone.md': 'gone\n', 'later.md': 'a\n' }).write({ 'new.md': 'new\n' });
    const id = await create(shop);
    shop.commit('Go on', { 'later.md': 'b\n' });
    rmSync(shop.write({ [CART]: 'overwritten\n' }).path('gone.md'));
    expect((await shop.run('diffSnapshot', { id })).files.sort()).toEqual(['gone.md', 'later.md', CART]);
    expect(diff(shop, id, '--file', CART)).toContain('-a\n+overwritten\n');
    expect((await restore(shop, id)).files).toEqual([]);
    expect((await restore(shop, id, { file: [CART] })).files).toEqual([CART]);
    expect(shop.read(CART)).toBe('a\n');
  });

  it('sums up what lines cannot show', async () => {
    const shop = repository().write({ 'a.bin': 'a\0', 'b.md': 'b\n', 'c.env': 'PASSWORD=hunter2hunter2\n' });
    const id = await create(shop);
    shop.write({ 'a.bin': 'ab\0', 'b.md': 'b\r\n', 'c.env': 'PASSWORD=hunter3hunter3\n' });
    expect(diff(shop, id).trim().split('\n')).toEqual([
      'a.bin: differs (2 bytes then, 3 bytes now)',
      'b.md: only line ends differ',
      'c.env: only masked secrets differ',
    ]);
  });

  it('shows no part of a private key beside a change', async () => {
    const key = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
    const shop = repository().write({ 'keys.txt': `${key}one\n` });
    const id = await create(shop);
    const text = diff(shop.write({ 'keys.txt': `${key}two\n` }), id);
    expect(text).toContain('-one\n+two');
    expect(text).not.toContain(key.split('\n').at(-4));
  });
});
