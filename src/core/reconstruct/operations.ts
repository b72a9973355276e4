import { defineOperation } from '../operation';
import { TASK } from '../task/fields';

export const reconstructOperations = {
  reconstruct: defineOperation({
    command: 'reconstruct',
    title: 'Reconstruct Task',
    description: "Propose a task from git, agents' past sessions, the journal and notes such as HANDOFF.md",
    effect: 'write',
    fields: {
      from: { type: 'text', description: "read only this note, folder of notes or agent's transcript" },
      accept: { type: 'flag', description: 'write the proposal into the task; without it nothing is written' },
      keep: {
        type: 'texts',
        description:
          'with --accept, write only the suggestions with these ids, "goal" or "none", and reject the others',
      },
      task: TASK,
    },
    load: async () => (await import('./reconstruct')).reconstruct,
  }),
};
