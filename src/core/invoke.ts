import { userInfo } from 'node:os';
import { t } from '@vscode/l10n';
import { attempt } from './base/attempt';
import { LeftoffError } from './base/errors';
import { readStatus } from './base/git/status';
import { openProject } from './base/project/project';
import { MASK, maskDeep, maskSecrets } from './base/secrets/mask';
import { CLIENT_NAMES, CLIENTS, isSessionId, resumeCommand } from './clients/clients';
import type { Actor, Context, Field, Fields, Input, Operation, Outcome, Steering } from './operation';
import { citeFile } from './task/citations';
import { isUpgradeDue } from './upgrade/due';

const MAX_TEXT_LENGTH = 100_000;

export interface Caller extends Steering {
  folder: string;
  surface: 'cli' | 'editor' | 'mcp';
  isTrusted?: boolean;
  /** Given by a surface that knows who calls. */
  actor?: Actor;
}

/** The one way in: it checks and masks the input, runs the operation, and masks what comes out. */
export async function invoke<F extends Fields, Data extends object>(
  operation: Operation<F, Data>,
  given: Partial<Input<F>>,
  caller: Caller,
): Promise<Outcome<Data>> {
  const context = await openContext(caller);
  const input = readFields(operation.fields, given, context, caller.surface === 'editor') as Input<F>;
  const isWrite = operation.effect === 'write' && !input.peek && !input.list;
  if (isWrite && isUpgradeDue(context.project)) await (await import('./upgrade/upgrade')).upgrade(context);
  if (operation.readsStatus) void readStatus(context.project);
  const run = await operation.load();
  const outcome = await run(input, context);
  return masked(operation.effect === 'write' ? withMaskNotice(outcome, given, input) : outcome);
}

/** What is masked is gone for good, so whoever typed it must hear of it. */
function withMaskNotice<Data extends object>(outcome: Outcome<Data>, given: object, input: object): Outcome<Data> {
  const masksIn = (value: object): number => JSON.stringify(value).split(MASK).length;
  if (masksIn(input) <= masksIn(given)) return outcome;
  const warning = t`What looked like a secret was not saved: ${MASK} stands in its place.`;
  return { ...outcome, data: { ...outcome.data, warning }, text: `${outcome.text}\n${warning}` };
}

/** Most callers want only the data or only the text, so each is masked when it is first asked for. */
function masked<Data extends object>(outcome: Outcome<Data>): Outcome<Data> {
  const done: Partial<Outcome<Data>> = {};
  return {
    ...(outcome.failed !== undefined && { failed: outcome.failed }),
    get data() {
      done.data ??= maskDeep(outcome.data);
      return done.data;
    },
    get text() {
      done.text ??= maskSecrets(outcome.text);
      return done.text;
    },
  };
}

export async function openContext(caller: Caller): Promise<Context> {
  const { folder, surface, isTrusted, actor: known, signal, progress } = caller;
  const actor = known || (surface === 'cli' && callingAgent()) || { name: loginName() };
  const project = await openProject(folder, { isTrusted });
  return { project, folder, now: new Date(), actor, surface, signal, progress };
}

function readFields(fields: Fields, given: object, context: Context, isEditor = false): object {
  const entries = Object.entries(fields).map(([name, field]) => {
    const value = readField(name, field, Reflect.get(given, name), context);
    if (!value && field.required && !(field.optionalInEditor && isEditor)) {
      throw new LeftoffError('bad-input', t`The ${name} is empty. Give ${t(field.description)}.`);
    }
    return [name, value];
  });
  return Object.fromEntries(entries);
}

function readField(name: string, field: Field, value: unknown, context: Context): unknown {
  const { project, folder } = context;
  if (field.type === 'flag') return value === true;
  if (field.type === 'records') return [value ?? []].flat().map((each) => readFields(field.of ?? {}, each, context));
  if (field.type === 'texts') {
    return [value ?? []].flat().flatMap((each) => readField(name, { ...field, type: 'text' }, each, context) ?? []);
  }
  if (field.type === 'files') {
    const paths = [value ?? []].flat().map((path) => citeFile(project, folder, String(path).trim()));
    return [...new Set(paths)];
  }
  const text = String(value ?? '');
  const { maxLength = MAX_TEXT_LENGTH } = field;
  if (text.length > maxLength) {
    throw new LeftoffError('bad-input', t`The ${name} has ${text.length} characters; the limit is ${maxLength}.`);
  }
  return maskSecrets(text.toWellFormed().replace(/\r\n?/g, '\n').trim()) || undefined;
}

function callingAgent(): Actor | undefined {
  for (const name of CLIENT_NAMES) {
    const session = process.env[CLIENTS[name].sessionVariable ?? ''];
    if (isSessionId(session)) return { name, session, resumeCommand: resumeCommand(name, session) };
  }
  return undefined;
}

function loginName(): string {
  // A container's user may have no entry in the password file.
  return attempt(() => userInfo().username) ?? 'user';
}
