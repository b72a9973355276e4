import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { t } from '@vscode/l10n';
import { attempt } from './base/attempt';
import { LeftoffError } from './base/errors';
import { readStatus } from './base/git/status';
import { openProject, type Project } from './base/project/project';
import { MASK, maskDeep, maskSecrets } from './base/secrets/mask';
import { CLIENT_NAMES, CLIENTS, isSessionId, resumeCommand } from './clients/clients';
import { sessionRoot } from './clients/session-root';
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
  const opened = await openContext(caller);
  const context = isRecording(operation, given) ? await inProjectOfTurn(opened) : opened;
  const input = readFields(operation.fields, given, context, caller.surface === 'editor') as Input<F>;
  const isWrite = operation.effect === 'write' && !input.peek && !input.list;
  if (isWrite && isUpgradeDue(context.project)) await (await import('./upgrade/upgrade')).upgrade(context);
  if (operation.readsStatus) void readStatus(context.project);
  const run = await operation.load();
  const outcome = await run(input, context);
  if (operation.printsSecret) return outcome;
  return masked(operation.effect === 'write' ? withMaskNotice(outcome, given, input) : outcome);
}

/** It adds to or changes an item of the active task, and touches no file of the work tree. */
function isRecording({ command }: Pick<Operation, 'command'>, given: Record<string, unknown>): boolean {
  const isAboutItems = /^(record|decide|note|goal|done-when|resolve|reopen|edit|step done|(?!memory)\w+ add)$/.test(
    command,
  );
  return isAboutItems && !given.task && !given.commit;
}

/** An agent that has walked into another repository still records in its own task, unless it has started one there. */
async function inProjectOfTurn(context: Context): Promise<Context> {
  const { project } = context;
  const root = project.session && sessionRoot(project.session);
  if (!root || root === project.root || !existsSync(root)) return context;
  const home = await openProject(root, project);
  const { readHolds, sessionHolder } = await import('./task/holds');
  const { readInProject } = await import('./base/store/source');
  const holdsTask = (each: Project): boolean =>
    readHolds(each, (path) => readInProject(each, path)).has(sessionHolder(each) ?? '');
  return holdsTask(home) && !holdsTask(project) ? { ...context, project: home } : context;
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
  const project = await openProject(folder, { isTrusted, session: actor.session });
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
    const { sessionVariable = '', threadVariable = '' } = CLIENTS[name];
    const session = process.env[sessionVariable] ?? process.env[threadVariable];
    if (isSessionId(session)) return { name, session, resumeCommand: resumeCommand(name, session) };
  }
  return undefined;
}

function loginName(): string {
  // A container's user may have no entry in the password file.
  return attempt(() => userInfo().username) ?? 'user';
}
