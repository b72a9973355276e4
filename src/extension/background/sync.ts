/** The calls that are about the user, and need no project. Keys pass through here, and are never kept. */
import { passOver } from '../../core/base/errors';
import { maskDeep } from '../../core/base/secrets/mask';
import type { Keys } from '../../core/facts/sync/services';
import type { SetUp } from '../../core/facts/sync/setup';
import type { SyncOptions } from '../../core/facts/sync/sync';
import { type Caller, openContext } from '../../core/invoke';

const setup = () => import('../../core/facts/sync/setup');

export const syncCalls = {
  async readAllWork() {
    const { readAllWork, workRows } = await import('../../core/task/commands/all-work');
    const now = new Date();
    return workRows(maskDeep(await readAllWork(now)), now);
  },

  readSyncTargets: async () => (await import('../../core/facts/sync/targets')).readTargets(),

  setUpSync: async (input: SetUp) => (await setup()).setUpSync(input),

  stopSync: async (service: string) => (await setup()).stopSync({ service }),

  async syncFacts(options: SyncOptions, callers: Caller[], keys: Keys) {
    const { catchUp, syncTargets } = await import('../../core/facts/sync/sync');
    for (const caller of callers) await openContext(caller).then(catchUp, passOver);
    return maskDeep(await syncTargets(keys, options));
  },

  searchSynced: async (query: string, keys: Keys) =>
    maskDeep(await (await import('../../core/facts/sync/search')).searchTargets(query, keys)),
};
