import { defineOperation, YES } from '../../operation';

const SERVICE = { type: 'text', positional: true, description: 'mem0, mem0-server (self-hosted) or honcho' } as const;

export const syncOperations = {
  sync: defineOperation({
    command: 'sync',
    title: 'Sync Facts',
    description: "Send your facts to mem0 or Honcho, and fetch your other machines'",
    effect: 'write',
    fields: {},
    load: async () => (await import('./sync')).sync,
  }),
  setUpSync: defineOperation({
    command: 'sync setup',
    title: 'Set Up Sync',
    description: 'Switch on sync with a service, for all your projects',
    effect: 'write',
    fields: {
      service: { ...SERVICE, required: true },
      url: { type: 'text', description: 'the address of a server of your own' },
      user: { type: 'text', description: 'the name that your machines share facts under; by default leftoff' },
      workspace: { type: 'text', description: "Honcho's workspace; by default leftoff" },
      allowHttp: {
        type: 'flag',
        description: 'allow plain http to another machine, which shows the key to the network',
      },
      yes: YES,
    },
    load: async () => (await import('./setup')).setUpSync,
  }),
  syncStatus: defineOperation({
    command: 'sync status',
    title: 'Show Sync Status',
    description: 'Show where facts are sent, and how many are waiting',
    effect: 'read',
    fields: {},
    load: async () => (await import('./setup')).syncStatus,
  }),
  searchSynced: defineOperation({
    command: 'sync search',
    title: 'Search Synced Facts',
    description: 'Ask the services for your facts by meaning',
    effect: 'read',
    fields: { query: { type: 'words', positional: true, required: true, description: 'what to look for' } },
    async load() {
      const { searchTargets } = await import('./search');
      const { scopeOf } = await import('../store/scope');
      return ({ query }, context) => searchTargets(query, {}, scopeOf(context));
    },
  }),
  stopSync: defineOperation({
    command: 'sync off',
    title: 'Turn Off Sync',
    description: 'Stop syncing with one service, or with all',
    effect: 'write',
    fields: { service: SERVICE },
    load: async () => (await import('./setup')).stopSync,
  }),
};
