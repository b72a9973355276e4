import { existsSync, mkdirSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { takeLock } from '../../../src/core/base/store/lock';
import { Folder } from '../../support/repository';

vi.mock('../../../src/core/base/programs', async (original) => ({ ...(await original()), IS_WINDOWS: true }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, mkdirSync: vi.fn(fs.mkdirSync) };
});

function deny() {
  throw Object.assign(new Error('Access is denied.'), { code: 'EPERM' });
}

it('waits on Windows for a lock that is still being removed', async () => {
  const folder = new Folder();
  mkdirSync.mockImplementationOnce(deny).mockImplementationOnce(deny);
  const release = await takeLock(folder.root);
  expect(existsSync(folder.path('lock'))).toBe(true);
  release();
});

it('names the cause where the folder stays closed', async () => {
  const { root } = new Folder();
  await mkdirSync.withImplementation(deny, async () => {
    await expect(takeLock(root)).rejects.toMatchObject({ code: 'EPERM' });
  });
});
