import { defineOperation } from '../../operation';
import { TASK } from '../../task/fields';

export const taskMemoryOperations = {
  linkTopic: defineOperation({
    command: 'task topic',
    title: 'Link Task to Memory Topic',
    description: 'Link the task to a work-memory topic, whose pitfalls are then part of its brief',
    effect: 'write',
    fields: {
      topic: { type: 'text', positional: true, description: 'the id of the topic', prompt: 'Which topic?' },
      unlink: { type: 'flag', description: 'remove the link' },
      task: TASK,
    },
    load: async () => (await import('./link')).linkTopic,
  }),
  memoryKeep: defineOperation({
    command: 'memory keep',
    title: 'Keep Decisions and Insights in Work Memory',
    description: "Put a task's decisions and insights into a topic, where they outlast it",
    effect: 'write',
    fields: {
      ids: {
        type: 'texts',
        positional: true,
        description: 'the items to keep; all decisions and insights, if left out',
      },
      topic: { type: 'text', description: "the topic, made if it is new; the task's own, if left out" },
      task: { ...TASK, description: 'the id of another task, open or finished' },
    },
    load: async () => (await import('./keep')).keepInMemory,
  }),
};
