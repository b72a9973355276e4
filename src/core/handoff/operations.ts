import { defineOperation } from '../operation';
import { TASK } from '../task/fields';
import { SKIP_NEW } from '../task/work/operations';

export const handoffOperations = {
  handoff: defineOperation({
    command: 'handoff',
    title: 'Write Handoff',
    description: 'Write a document to commit, from which someone else can go on',
    effect: 'write',
    readsStatus: true,
    fields: {
      withPatch: { type: 'flag', description: "include the task's uncommitted changes as a patch" },
      agentsMd: { type: 'flag', description: 'keep one line in AGENTS.md that points to it, for cloud agents' },
      skipNew: SKIP_NEW,
      yes: { type: 'flag', description: 'put new files into the patch that nothing ties to the task' },
      task: TASK,
    },
    load: async () => (await import('./commands/write')).handoff,
  }),
  listHandoffs: defineOperation({
    command: 'handoff list',
    title: 'List Handoffs',
    description: 'List the handoffs of this work tree and of remote branches, as last fetched',
    effect: 'read',
    fields: {},
    load: async () => (await import('./commands/list')).listHandoffs,
  }),
  resumeHandoff: defineOperation({
    command: 'handoff resume',
    title: 'Resume Handoff',
    description: "Import a handoff's goal, steps and decisions as a task, and print the brief",
    effect: 'write',
    fields: {
      source: {
        type: 'text',
        positional: true,
        description: 'a path, or <remote branch>:<path> (default: the newest handoff)',
        prompt: 'Which handoff?',
        picks: 'handoff',
      },
      take: { type: 'texts', description: 'take its wording where the task differs: an id that it lists, or "all"' },
    },
    load: async () => (await import('../brief/from-handoff')).resumeHandoff,
  }),
};
