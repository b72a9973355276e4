import { defineOperation, type Field } from '../../operation';
import { claimOperations } from '../claims/operations';
import { TASK } from '../fields';
import { taskOperations } from './operations';

const { decide, start } = taskOperations;
const { text, why, insteadOf, file, supersedes } = decide.fields;

function texts<const Description extends string>(description: Description) {
  return { type: 'texts', description } as const satisfies Field;
}

/** For a model, which pays for each call. It is not in the catalog: a shell chains commands, a palette asks for one. */
export const record = defineOperation({
  command: 'record',
  title: 'Record Several Items',
  description: 'Record any number of items in one write, all or nothing',
  effect: 'write',
  fields: {
    goal: { type: 'text', description: start.fields.goal.description },
    doneWhen: start.fields.doneWhen,
    note: { type: 'text', description: 'where things stand; replaces your last' },
    decisions: {
      type: 'records',
      description: 'choices made',
      of: {
        text,
        why,
        insteadOf,
        file: { ...file, description: 'path or path:line' },
        supersedes: { ...supersedes, description: 'id that it replaces' },
      },
    },
    constraints: texts("standing instructions, in the user's words"),
    steps: texts('next steps, in order'),
    done: texts('ids now settled or withdrawn'),
    risks: texts('what could go wrong'),
    blockers: texts('what stops the work now'),
    insights: texts('what must not be forgotten'),
    questions: texts('what is still open'),
    attempts: texts('what was tried and failed, and why'),
    references: texts('what to read first'),
    environment: texts('servers, migrations, variables'),
    commands: texts('what to run on coming back'),
    claims: {
      type: 'records',
      description: 'to verify later',
      of: { text: claimOperations.addClaim.fields.text, run: claimOperations.addClaim.fields.run },
    },
    task: TASK,
  },
  load: async () => (await import('./record')).recordItems,
});
