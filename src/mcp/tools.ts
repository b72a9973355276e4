/** The operations that a model may call. None runs a stored command or destroys anything. */
import type { Tool } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { LeftoffError } from '../core/base/errors';
import { catalog, operations } from '../core/catalog';
import { memoryTool } from '../core/memory/operations';
import { defineOperation, type Field, type Fields, type Operation, type Outcome } from '../core/operation';
import { searchTool } from '../core/search/operations';
import { record } from '../core/task/commands/record-operation';

export interface Offer {
  operation: Operation;
  /** In place of the operation's, which is written for a person. */
  description?: string;
  /** Input that the model cannot set. */
  preset?: Record<string, boolean | undefined>;
  /** Its answer is stored text, which reaches a model only fenced. */
  isFenced?: boolean;
}

/** One tool for both ways of reading the task, as a model has room for few. */
const readTask: Operation = defineOperation({
  command: 'brief',
  title: 'Read the Task',
  description: 'Read where the work was left: goal, constraints, next steps and decisions, checked against git',
  effect: 'read',
  fields: {
    full: { type: 'flag', description: 'the whole task, with item ids' },
    task: { type: 'text', description: 'id of another task' },
  },
  load:
    async () =>
    async (input, context): Promise<Outcome> => {
      if (input.full || input.task) return (await catalog.show.load())({ task: input.task }, context);
      return (await catalog.resume.load())({ peek: true, list: false }, context);
    },
}) as unknown as Operation;

export const BRIEF = { operation: readTask, isFenced: true } satisfies Offer;

const OFFERS: Record<string, Offer> = {
  brief: BRIEF,
  check: {
    operation: operations.check,
    description: 'List what the repository no longer supports, and what work is lying around',
    preset: { all: false },
    isFenced: true,
  },
  record: {
    operation: record as unknown as Operation,
    description:
      'Save why and what next for the next session, many items a call. Needs no start. Files named by path are watched.',
  },
  memory: { operation: memoryTool as unknown as Operation, isFenced: true },
  search: { operation: searchTool as unknown as Operation, isFenced: true },
  start: { operation: operations.start },
  pause: {
    operation: operations.pause,
    description: 'Save the task and uncommitted work, and pause',
    preset: { task: undefined },
  },
  resume: {
    operation: operations.resume,
    description: 'Go back to work on a paused task, and read its brief',
    preset: { peek: false, list: false },
    isFenced: true,
  },
  handoff: { operation: operations.handoff, preset: { task: undefined, agentsMd: false, skipNew: true, yes: false } },
  finish: {
    operation: operations.finish,
    description: 'Close the task once its goal is met',
    preset: { only: undefined },
  },
};

function schemaOf(field: Field): z.ZodType {
  if (field.type === 'flag') return z.boolean();
  if (field.isNumber) return z.coerce.number();
  if (field.type === 'records') return z.array(objectOf(field.of ?? {}));
  return field.type === 'files' || field.type === 'texts' ? z.array(z.string()) : z.string();
}

function objectOf(fields: Fields, preset: Offer['preset'] = {}): z.ZodObject {
  const shape = Object.entries(fields)
    .filter(([name]) => !(name in preset))
    .map(([name, field]) => {
      const schema = field.description ? schemaOf(field).describe(field.description) : schemaOf(field);
      return [name, field.required ? schema : schema.optional()];
    });
  // A misspelt name must fail, or its text would be lost without a word.
  return z.strictObject(Object.fromEntries(shape));
}

export function listTools(): Tool[] {
  return Object.entries(OFFERS).map(([name, { operation, description, preset }]) => {
    const { properties, required } = z.toJSONSchema(objectOf(operation.fields, preset));
    return {
      name,
      description: description ?? operation.description,
      inputSchema: { type: 'object', properties: properties as Tool['inputSchema']['properties'], required },
      annotations:
        operation.effect === 'read' ? { readOnlyHint: true } : { destructiveHint: false, openWorldHint: false },
    };
  });
}

export function offerNamed(name: string): Offer {
  const offer = Object.hasOwn(OFFERS, name) && OFFERS[name];
  if (offer) return offer;
  throw new LeftoffError('bad-input', `There is no tool "${name}". The tools are: ${Object.keys(OFFERS).join(', ')}.`);
}

const schemas = new Map<Offer, z.ZodObject>();

export function inputFor(offer: Offer, given: unknown): Record<string, never> {
  const { operation, preset } = offer;
  const schema = schemas.get(offer) ?? objectOf(operation.fields, preset);
  schemas.set(offer, schema);
  const { data, error } = schema.safeParse(given ?? {});
  if (!error) return { ...data, ...preset } as Record<string, never>;
  const names = Object.keys(schema.shape).join(', ') || 'none';
  throw new LeftoffError('bad-input', `${z.prettifyError(error)}\nNothing was done. The arguments are: ${names}.`);
}
