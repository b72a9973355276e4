/** The adapter that makes a command of an operation: choose the project, ask, save buffers, run, present. */
import { t } from '@vscode/l10n';
import { CancellationError, Uri, workspace } from 'vscode';
import { ConfirmationNeeded, LeftoffError } from '../../core/base/errors';
import { type OperationName, operations } from '../../core/catalog';
import type { Outcome } from '../../core/operation';
import { confirm, showFailure } from '../messages';
import { withProgress } from '../progress';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import { Row } from '../views/row';
import { collectInput } from './collectors';
import { COMMANDS, type CommandName, needsTrust } from './definitions';
import { OWN_COMMANDS } from './own-commands';
import { present } from './presenters';
import { choose, keepingTypedText } from './prompts';
import type { Input, Request, Services } from './request';
import { withoutCommandLine } from './sentences';
import { saveFilesFor, saveRecords } from './unsaved';

/** These record the open files. */
const LEAVING: string[] = ['pause', 'save', 'note', 'handoff', 'push'];
const SLOW: OperationName[] = ['runTests', 'verifyClaim', 'restoreSnapshot', 'createSnapshot'];

/** Resolves to the operation's data, or to nothing if it was cancelled or has failed. */
export async function runCommand(services: Services, command: string, argument: unknown): Promise<unknown> {
  const name = command.replace('leftoff.', '') as CommandName;
  const definition = COMMANDS[name];
  const { operation, preset } = definition;
  const title = t(definition.title);
  try {
    const { root, input } = readArgument(name, argument);
    if (needsTrust(definition) && !workspace.isTrusted) {
      throw new LeftoffError('refused', t`Leftoff only reads a folder that is not trusted. Trust it to make changes.`);
    }
    const project = (): Promise<ProjectModel> => chooseProject(services.projects, title, root);
    if (!operation) return await OWN_COMMANDS[name]?.({ services, input, argument, project });
    const isFromEditor = argument instanceof Uri;
    const request = { name, title, project: await project(), input: { ...preset, ...input }, isFromEditor, services };
    return await keepingTypedText(() => runOperation(operation, request));
  } catch (error) {
    if (!(error instanceof CancellationError)) showFailure(title, error);
    return undefined;
  }
}

/** A lens, a fix or another extension passes `{ root, input }`. A view passes a row, and a text editor its address. */
function readArgument(name: CommandName, argument: unknown): { root?: string; input: Input } {
  if (argument instanceof Row) return { root: argument.project.root, input: argument.content.actions?.[name] || {} };
  const { root, input } = (argument ?? {}) as { root?: string; input?: Input };
  return { root, input: input ?? {} };
}

async function chooseProject(projects: Projects, title: string, root: string | undefined): Promise<ProjectModel> {
  if (root) return projects.at(root);
  if (projects.all.length === 0) throw new LeftoffError('bad-input', t`Open a folder first. Its task is kept in it.`);
  const choices = projects.all.map((value) => ({
    value,
    label: value.name,
    description: value.task?.title,
    detail: value.root,
  }));
  return projects.likeliest() ?? choose(title, t`In which folder?`, choices);
}

async function runOperation(operation: OperationName, request: Request): Promise<object> {
  const { project, services } = request;
  // A restore offers no list of records, and must leave all as it was if it is cancelled.
  const given = operation === 'restoreSnapshot' ? request.input : await saveRecords(project, request.input);
  const input = await collectInput(operation, { ...request, input: given });
  await saveFilesFor(operation, { ...request, input });
  if (LEAVING.includes(operation)) await services.trail.flush(project);
  const outcome = await invokeConfirmed(operation, { ...request, input });
  await project.refresh();
  if (/^(memory|finish|lessonTo)/.test(operation)) await project.memoryJob.run();
  await present(operation, { ...request, input }, outcome);
  return outcome.data;
}

async function invokeConfirmed(operation: OperationName, { project, title, input }: Request): Promise<Outcome> {
  const invoke = (given: Input): Promise<Outcome> =>
    withProgress(title, (steering) => project.core('invoke', { ...project.caller, ...steering }, operation, given), {
      mayTakeMinutes: SLOW.includes(operation) || input.commit === true,
      isDroppable: operations[operation].effect === 'read',
    });
  try {
    return await invoke(input);
  } catch (error) {
    if (!(error instanceof ConfirmationNeeded)) throw error;
    await confirm(title, 'skipNew' in operations[operation].fields ? withoutCommandLine(error.preview) : error.preview);
    return invoke({ ...input, yes: true });
  }
}
