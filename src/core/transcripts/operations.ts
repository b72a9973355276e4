import { defineOperation, YES } from '../operation';

export const sessionOperations = {
  listPastSessions: defineOperation({
    command: 'sessions list',
    title: 'Past Sessions',
    description: "List the agents' past sessions in this project, newest first",
    effect: 'read',
    fields: {
      agent: { type: 'text', description: 'only this agent' },
      limit: { type: 'text', description: 'how many to list; default 50' },
    },
    load: async () => (await import('./commands/list')).listPastSessions,
  }),
  showPastSession: defineOperation({
    command: 'sessions show',
    title: 'Read Past Session',
    description: 'Show what was said and done in a past session',
    effect: 'read',
    fields: {
      session: {
        type: 'text',
        positional: true,
        required: true,
        description: 'an id that "sessions list" shows, or the path of a transcript',
        prompt: 'Which session?',
        picks: 'session',
      },
    },
    load: async () => (await import('./commands/show')).showPastSession,
  }),
  erasePastSessions: defineOperation({
    command: 'sessions erase',
    title: 'Erase Kept Sessions',
    description: "Erase Leftoff's copies of this project's past sessions",
    effect: 'write',
    fields: { yes: YES },
    load: async () => (await import('./commands/erase')).erasePastSessions,
  }),
};
