/** The calls that are about the user, and need no project. Keys pass through here, and are never kept. */
import { passOver } from '../../core/base/errors';
import { maskDeep } from '../../core/base/secrets/mask';
import { type Caller, openContext } from '../../core/invoke';
import type { Keys } from '../../core/sync/services';
import type { SetUp } from '../../core/sync/setup';
import type { SyncOptions } from '../../core/sync/sync';

const setup = () => import('../../core/sync/setup');

export const syncCalls = {
  readRecentTasks: async () => maskDeep((await import('../../core/facts/recent')).readRecentTasks()),

  readSyncTargets: async () => (await import('../../core/sync/targets')).readTargets(),

  setUpSync: async (input: SetUp) => (await setup()).setUpSync(input),

  stopSync: async (service: string) => (await setup()).stopSync({ service }),

  async syncFacts(options: SyncOptions, callers: Caller[], keys: Keys) {
    const { catchUp, syncTargets } = await import('../../core/sync/sync');
    for (const caller of callers) await openContext(caller).then(catchUp, passOver);
    return maskDeep(await syncTargets(keys, options));
  },

  searchSynced: async (query: string, keys: Keys) =>
    maskDeep(await (await import('../../core/sync/search')).searchTargets(query, keys)),
};
