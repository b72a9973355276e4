import { defineOperation } from '../operation';

export const searchOperations = {
  search: defineOperation({
    command: 'search',
    title: 'Search',
    description: 'Search tasks, handoffs, retros, notes and plans, the journal, work memory and past agent sessions',
    effect: 'read',
    fields: {
      query: {
        type: 'words',
        positional: true,
        required: true,
        description: 'words, names or a question',
        prompt: 'What are you looking for?',
      },
      kind: {
        type: 'text',
        isList: true,
        description: 'task, handoff, retro, note, journal, memory, session or fact; several with commas',
      },
      agent: { type: 'text', description: 'only from this agent or author' },
      branch: { type: 'text', description: 'only from this branch' },
      since: { type: 'text', description: 'from this day on, such as 2026-03-02 or 7d' },
      until: { type: 'text', description: 'up to and including this day' },
      allProjects: {
        type: 'flag',
        description: 'also the decisions, insights and risks of your other projects and machines',
      },
      limit: { type: 'text', description: 'the most hits (default: 10)' },
    },
    load: async () => (await import('./search')).search,
  }),
};

/** `search` as a model is offered it, in as few tokens as will do. */
export const searchTool = defineOperation({
  command: 'search',
  title: 'Search',
  description: 'Find what was decided, tried or said earlier in this project',
  effect: 'read',
  fields: {
    query: { type: 'text', required: true, description: 'words or a question' },
    kind: { type: 'text', description: 'task,handoff,retro,note,journal,memory,session' },
    agent: { type: 'text', description: '' },
    branch: { type: 'text', description: '' },
    since: { type: 'text', description: 'date' },
    until: { type: 'text', description: '' },
    limit: { type: 'text', isNumber: true, description: '' },
  },
  load: async () => (await import('./search')).search,
});
