import { defineOperation, YES } from '../../operation';
import { ADD_FIELDS, itemId } from '../fields';

export const claimOperations = {
  addClaim: defineOperation({
    command: 'claim add',
    title: 'Add Claim',
    description: 'Record something that should be true, to be verified later',
    effect: 'write',
    fields: {
      ...ADD_FIELDS,
      text: { ...ADD_FIELDS.text, prompt: 'What should be true?' },
      run: { type: 'text', description: 'the command that checks it', prompt: 'Which command checks it?' },
    },
    load: async () => (await import('../commands/items')).addItem('claim'),
  }),
  verifyClaim: defineOperation({
    command: 'claim verify',
    title: 'Verify Claim',
    description: "Run a claim's command and keep the result; without a command, vouch for the claim",
    effect: 'write',
    fields: { id: itemId('Which claim?', { kinds: ['claim'] }), yes: YES },
    load: async () => (await import('./verify')).verifyClaim,
  }),
  runTests: defineOperation({
    command: 'test',
    title: 'Run and Record Tests',
    description: 'Run the tests and keep the result for the brief',
    effect: 'write',
    fields: {
      command: {
        type: 'text',
        positional: true,
        description: 'the command, in quotes (default: the last one)',
        prompt: 'Which command runs the tests?',
      },
      yes: YES,
    },
    load: async () => (await import('./verify')).runTests,
  }),
};
