import { defineOperation } from '../operation';
import { itemId } from '../task/fields';

export const checkOperations = {
  check: defineOperation({
    command: 'check',
    title: 'Check Against the Repository',
    description: 'List what no longer holds and what work is unfinished; exits 1 on an error',
    effect: 'read',
    readsStatus: true,
    fields: {
      ship: {
        type: 'flag',
        description: 'the gate before a merge: uncommitted or unpushed work, blockers and open claims are errors',
      },
      all: { type: 'flag', description: 'dismissed findings too' },
    },
    load: async () => (await import('./commands/check')).check,
  }),
  dismiss: defineOperation({
    command: 'dismiss',
    title: 'Dismiss Finding',
    description: 'Hide a finding until its evidence changes',
    effect: 'write',
    fields: {
      key: { type: 'text', positional: true, required: true, description: 'the key that "check" shows' },
      undo: { type: 'flag', description: 'show it again' },
    },
    load: async () => (await import('./commands/dismiss')).dismiss,
  }),
  relink: defineOperation({
    command: 'relink',
    title: 'Follow a Moved File or Line',
    description: "Point an item's citation at the file or line that it moved to",
    effect: 'write',
    fields: {
      id: itemId('Which item?'),
      from: {
        type: 'text',
        positional: true,
        required: true,
        description: 'the citation as it stands',
        prompt: 'What does it cite now?',
      },
      to: {
        type: 'text',
        positional: true,
        required: true,
        description: 'the new one, from the root',
        prompt: 'What should it cite?',
      },
    },
    load: async () => (await import('../task/commands/repair')).relink,
  }),
};
