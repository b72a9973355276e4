import { defineOperation, YES } from '../operation';

const SNAPSHOT = {
  type: 'text',
  positional: true,
  required: true,
  description: 'the id that "snapshot list" shows',
  prompt: 'Which snapshot?',
  picks: 'snapshot',
} as const;
const FILES = { type: 'files', description: 'only this file or folder; may be repeated' } as const;
const STAGED = { type: 'flag', description: 'take the versions that were staged and then changed again' } as const;

export const snapshotOperations = {
  createSnapshot: defineOperation({
    command: 'snapshot create',
    title: 'Create Snapshot',
    description: 'Keep a local copy of the uncommitted work and the open tasks',
    effect: 'write',
    readsStatus: true,
    fields: {},
    load: async () => (await import('./create')).createSnapshot,
  }),
  listSnapshots: defineOperation({
    command: 'snapshot list',
    title: 'List Snapshots',
    description: 'List the snapshots, newest first',
    effect: 'read',
    fields: {},
    load: async () => (await import('./list')).listSnapshots,
  }),
  diffSnapshot: defineOperation({
    command: 'snapshot diff',
    title: 'Compare with Snapshot',
    description: 'Show how the files have changed since a snapshot',
    effect: 'read',
    fields: { id: SNAPSHOT, file: FILES, staged: STAGED },
    load: async () => (await import('./diff')).diffSnapshot,
  }),
  restoreSnapshot: defineOperation({
    command: 'snapshot restore',
    title: 'Restore Snapshot',
    description: "Bring back a snapshot's files, after taking a snapshot of the present",
    effect: 'write',
    fields: {
      id: SNAPSHOT,
      file: FILES,
      lost: { type: 'flag', description: 'only the files whose work is lost' },
      staged: STAGED,
      exact: { type: 'flag', description: 'write the files as they were, without merging what has changed since' },
      yes: YES,
    },
    load: async () => (await import('./restore')).restoreSnapshot,
  }),
};
