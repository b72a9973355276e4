import { defineOperation } from '../operation';

export const upgradeOperations = {
  moveToStore: defineOperation({
    command: 'move-to-store',
    title: 'Move Private Files into the Store',
    description: 'Move the untracked task files, interruption log and journal out of the work tree',
    effect: 'write',
    fields: {},
    load: async () => (await import('./move')).moveToStore,
  }),
};
