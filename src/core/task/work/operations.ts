import { defineOperation } from '../../operation';

export const SKIP_NEW = { type: 'flag', description: 'leave out new files that nothing ties to the task' } as const;
export const STAGING_FIELDS = {
  skipNew: SKIP_NEW,
  yes: {
    type: 'flag',
    description:
      'take the files that it asks about, and let git run the hooks and filters of a repository that was unpacked or copied',
  },
} as const;

export const workOperations = {
  adopt: defineOperation({
    command: 'adopt',
    title: 'Include Uncommitted Files in the Task',
    description: "Count uncommitted files that were not the task's as its own",
    effect: 'write',
    fields: { file: { type: 'files', description: 'only this file; may be repeated' } },
    load: async () => (await import('./adopt')).adopt,
  }),
  stage: defineOperation({
    command: 'stage',
    title: "Stage the Task's Files",
    description: "Stage the task's own uncommitted files, by name, and leave all others alone",
    effect: 'write',
    fields: { file: { type: 'files', description: 'this file instead; may be repeated' }, ...STAGING_FIELDS },
    load: async () => (await import('./stage')).stage,
  }),
};
