import { defineOperation, YES } from '../../operation';
import { WITH_INPUT } from '../fields';

const PLAN = {
  type: 'text',
  maxLength: 8_000_000,
  description: 'your own groups: a JSON file, or JSON, such as [{"name": "tax", "rounds": ["3-7"]}]',
} as const;

export const upkeepOperations = {
  compactLog: defineOperation({
    command: 'log compact',
    title: 'Compact Journal',
    description: "Move this branch's older finished rounds to the archive",
    effect: 'write',
    fields: {},
    load: async () => (await import('./compact')).compactLog,
  }),
  keepRounds: defineOperation({
    command: 'log keep',
    title: "Keep This Branch's Journal by Topic",
    description: "Propose topics for this branch's rounds, and move them into named files",
    effect: 'write',
    fields: {
      name: { type: 'text', description: 'keep one range under this name' },
      from: { type: 'text', description: "the range's first round" },
      to: { type: 'text', description: "the range's last round" },
      desc: { type: 'text', description: "one sentence for the range's row in the index" },
      plan: PLAN,
      yes: YES,
    },
    load: async () => (await import('./keep/commands')).keepRounds,
  }),
  keepAllRounds: defineOperation({
    command: 'log keep-all',
    title: 'Keep the Whole Journal by Topic',
    description: 'As keep, across every branch, the archive and the kept files',
    effect: 'write',
    fields: { plan: PLAN, yes: YES },
    load: async () => (await import('./keep/commands')).keepAllRounds,
  }),
  logOverview: defineOperation({
    command: 'log overview',
    title: 'Show Kept Topics',
    description: 'Sum up each kept topic',
    effect: 'read',
    fields: {},
    load: async () => (await import('./overview')).logOverview,
  }),
  resumeTopic: defineOperation({
    command: 'log resume',
    title: 'Resume Kept Topic',
    description: 'Print the brief of a kept topic, checked against the repository',
    effect: 'read',
    fields: {
      name: {
        type: 'words',
        positional: true,
        required: true,
        description: "the topic's name",
        prompt: 'Which topic?',
      },
      withInput: WITH_INPUT,
    },
    load: async () => (await import('./resume')).resumeTopic,
  }),
  migrateLog: defineOperation({
    command: 'log migrate',
    title: 'Migrate Legacy Handoffs in Journal',
    description: "Turn the logs' legacy handoff headings into tags, with backups",
    effect: 'write',
    fields: {},
    load: async () => (await import('./migrate')).migrateLog,
  }),
  cleanLog: defineOperation({
    command: 'log clean',
    title: 'Erase Journal',
    description: "Erase this branch's log for good, with its copy in the store",
    effect: 'write',
    fields: {
      all: { type: 'flag', description: 'also the other branches, the archive, kept topics and lessons' },
      yes: YES,
    },
    load: async () => (await import('../../erasing/clean-log')).eraseLog,
  }),
};
