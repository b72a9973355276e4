/** What comes back out of the journal: a report, a timeline, a pull request's text and rules for agents. */
import { defineOperation, YES } from '../../operation';
import { WITH_INPUT } from '../fields';

const ALL_BRANCHES = { type: 'flag', description: "every branch's log, not only this one's" } as const;

export const journalReportOperations = {
  reportLog: defineOperation({
    command: 'log report',
    title: 'Show Journal Report',
    description: "Count the journal's rounds, or sum up a period for a stand-up",
    effect: 'read',
    fields: {
      since: {
        type: 'text',
        description: 'a stand-up across branches, since a time such as yesterday, monday, 3d or 2026-03-02',
      },
      allBranches: ALL_BRANCHES,
      rounds: { type: 'flag', description: 'list each round too' },
      withInput: WITH_INPUT,
    },
    load: async () => (await import('./report')).report,
  }),
  exportTimeline: defineOperation({
    command: 'log timeline',
    title: 'Export Timeline',
    description: 'Write rounds, decisions and commits over time as one offline page',
    effect: 'write',
    fields: {
      out: { type: 'text', description: 'the file to write, in place of timeline.html in the journal’s folder' },
      allBranches: ALL_BRANCHES,
      withInput: WITH_INPUT,
    },
    load: async () => (await import('../timeline/export')).exportTimeline,
  }),
  draftPullRequest: defineOperation({
    command: 'log pr',
    title: 'Draft Pull Request',
    description: "Draft a pull request's text from the branch's rounds, task and commits; gh sends it once confirmed",
    effect: 'write',
    fields: {
      title: { type: 'text', description: "the title, in place of the task's goal or the first commit's subject" },
      base: { type: 'text', description: 'the branch to merge into, in place of the default one' },
      fresh: { type: 'flag', description: 'draft again, although the draft has been edited' },
      draft: { type: 'flag', description: 'open it as a draft pull request' },
      send: { type: 'flag', description: 'create or update the pull request with gh, after asking' },
      yes: { ...YES, description: 'send it without asking' },
    },
    load: async () => (await import('../pull-request/draft')).draftPullRequest,
  }),
  promoteRules: defineOperation({
    command: 'log promote',
    title: 'Promote Rules for Agents',
    description: 'List candidate rules, or add the chosen ones to CLAUDE.md or AGENTS.md',
    effect: 'write',
    fields: {
      chosen: {
        type: 'texts',
        positional: true,
        description: "the candidates' numbers or ids; without any, list them",
      },
      rule: { type: 'text', description: 'rules in your own words, one to a line' },
      to: { type: 'text', description: 'CLAUDE.md or AGENTS.md, in place of the one that the project uses' },
    },
    load: async () => (await import('../promote/promote')).promote,
  }),
};
