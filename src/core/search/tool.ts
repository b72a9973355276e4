import { defineOperation } from '../operation';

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
