import { defineOperation } from '../operation';

export const resumeOperations = {
  resume: defineOperation({
    command: 'resume',
    title: 'Resume',
    description: 'Print the brief, and go back to work',
    effect: 'write',
    readsStatus: true,
    fields: {
      peek: { type: 'flag', description: 'only print; the task stays paused and its leave point stays' },
      list: { type: 'flag', description: "list the agents' past sessions instead" },
    },
    load: async () => (await import('./resume')).resume,
  }),
};
