// The fixtures are as version 1 wrote them, and are never edited.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readClone } from '../../../src/core/travel/clone';
import { FileLedger } from '../../../src/core/travel/files/ledger';
import { setKey } from '../../../src/core/travel/key';
import { TaskLedger } from '../../../src/core/travel/tasks/ledger';
import { FIXTURES, Folder, repository } from '../../support/repository';
import { Machine, plant } from './support';

const frozen = (name) => JSON.parse(readFileSync(join(FIXTURES, 'travel-1', `${name}.json`), 'utf8'));

it('a parcel of version 1 opens whole', async () => {
  const { ref, parcel } = frozen('parcel');
  const remote = new Folder();
  remote.git('init', '--bare');
  plant(remote, ref, Buffer.from(parcel, 'base64'));
  const laptop = new Machine(remote).enter();
  setKey(Buffer.alloc(32, 1));
  const { from, places } = await laptop.pull();
  expect([from, places]).toEqual([['desk'], [{ path: 'src/cart.ts', line: 1, column: 8 }]]);
  expect(laptop.git('log', '--format=%s')).toBe('Add the cart');
  expect(laptop.read('src/cart.ts')).toBe('export const total = 2; // 運費\n');
  expect(await laptop.task()).toMatchObject({
    goal: 'Accept coupons',
    decisions: [{ id: 's3qqcs', text: 'Use cents' }],
  });
  expect(laptop.readLog()).toContain('They are rounded twice.');
  expect((await laptop.run('listPastSessions')).sessions).toMatchObject([{ prompts: ['Why do totals drift?'] }]);
  expect(await laptop.brief()).toContain('Tests passed with uncommitted edits');
});

it('what a clone of version 1 has taken is still known', async () => {
  const { project } = await repository().write(frozen('store')).context();
  const clone = readClone(project);
  expect(Object.values(clone.history.taken)).toMatchObject([{ sequence: 1799137511567 }]);
  expect(new TaskLedger(project, clone, 'fruqd4').of('item s3qqcs').hash).toBe('18ea439159a2cd60');
  expect(new FileLedger(project, clone).of('src/cart.ts').hash).toBe('plain 6560d259d9b13c9c');
});
