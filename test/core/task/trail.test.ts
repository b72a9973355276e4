import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { worktreeFolder } from '../../../src/core/base/project/folders';
import { openContext } from '../../../src/core/invoke';
import { presentPoint, recordTrail } from '../../../src/core/task/leave-point';
import { repository } from '../../support/repository';

test('a leave point that cannot be kept names the place and the cause', async () => {
  const shop = repository();
  const context = await openContext({ folder: shop.root, surface: 'editor' });
  const point = await presentPoint(context);
  mkdirSync(worktreeFolder(shop, 'data'), { recursive: true });
  writeFileSync(join(worktreeFolder(shop, 'data'), 'trail'), '');
  expect(() => recordTrail(context, undefined, point, [])).toThrow(/Cannot write .*trail.*a file stands where/);
});
