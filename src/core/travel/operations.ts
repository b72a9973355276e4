import { defineOperation, YES } from '../operation';

const REMOTE = {
  type: 'text',
  description: "a remote's name or address to use from now on, in place of origin",
} as const;

export const travelOperations = {
  push: defineOperation({
    command: 'push',
    title: 'Send to My Other Machines',
    description: 'Send the tasks and the unpushed work, encrypted, to a hidden ref on the git remote',
    effect: 'write',
    readsStatus: true,
    fields: { remote: REMOTE, delete: { type: 'flag', description: "remove this clone's ref instead" }, yes: YES },
    load: async () => (await import('./push')).push,
  }),
  pull: defineOperation({
    command: 'pull',
    title: 'Continue from Another Machine',
    description: 'Bring what your other machines have pushed, and print the brief',
    effect: 'write',
    fields: {
      remote: REMOTE,
      from: { type: 'text', description: "bring this machine's files and branch, although another's are newer" },
      yes: YES,
    },
    load: async () => (await import('./pull')).pull,
  }),
  startPushingOnPause: defineOperation({
    command: 'push auto on',
    title: 'Send on Every Pause',
    description: 'Have your own pause push, and the editor look for newer work',
    effect: 'write',
    fields: {},
    load: async () => (await import('./on-pause')).startPushingOnPause,
  }),
  stopPushingOnPause: defineOperation({
    command: 'push auto off',
    title: 'Stop Sending on Pause',
    description: 'Push and look for newer work only when asked',
    effect: 'write',
    fields: {},
    load: async () => (await import('./on-pause')).stopPushingOnPause,
  }),
  key: defineOperation({
    command: 'key',
    title: 'Copy Key for My Other Machines',
    description: 'Show the key that encrypts what you push, or take it from another machine',
    effect: 'write',
    printsSecret: true,
    fields: { set: { type: 'flag', description: 'read the key from standard input, and keep it' } },
    load: async () => (await import('./key-command')).key,
  }),
};
