import { defineOperation } from '../operation';

const PROJECT = { type: 'text', description: 'only in the project with this name or key' } as const;

export const factOperations = {
  recentTasks: defineOperation({
    command: 'task recent',
    title: 'All My Work',
    description: 'List the waiting agents, tasks and work trees of all your projects',
    effect: 'read',
    fields: {},
    load: async () => (await import('../task/commands/all-work')).listAllWork,
  }),
  listFacts: defineOperation({
    command: 'facts list',
    title: 'List Facts of All Projects',
    description: 'List the decisions, insights and risks of all your projects',
    effect: 'read',
    fields: { project: PROJECT },
    load: async () => (await import('./commands/manage')).listFacts,
  }),
  forgetFact: defineOperation({
    command: 'facts forget',
    title: 'Forget a Fact of Any Project',
    description: 'Erase a fact from your facts across projects, and from wherever they are synced',
    effect: 'write',
    fields: {
      id: {
        type: 'text',
        positional: true,
        required: true,
        description: 'the id that "facts list" shows',
      },
      project: PROJECT,
    },
    load: async () => (await import('./commands/manage')).forgetFact,
  }),
  importFacts: defineOperation({
    command: 'facts import',
    title: 'Import Facts from dev-task-memory',
    description: "Add the facts in dev-task-memory's dev-task-facts.jsonl to yours",
    effect: 'write',
    fields: {
      file: {
        type: 'text',
        positional: true,
        description: 'the file; by default ~/.hermes/memories/dev-task-facts.jsonl',
        prompt: 'The file, if it is not ~/.hermes/memories/dev-task-facts.jsonl',
      },
    },
    load: async () => (await import('./commands/import')).importFacts,
  }),
};
