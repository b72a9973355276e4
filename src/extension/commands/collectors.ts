/** Collects input where the fields alone would ask clumsily. A collector only asks; the operation does the work. */

import { t } from '@vscode/l10n';
import { CancellationError } from 'vscode';
import { isHandoffPath } from '../../core/base/project/project';
import { term } from '../../core/base/terms';
import { count, listSome, shellWord, slug } from '../../core/base/text';
import { type OperationName, operations } from '../../core/catalog';
import type { KeyedFinding } from '../../core/checks/findings';
import type { StoredFact } from '../../core/facts/store/store';
import type { Fields } from '../../core/operation';
import type { ListedTask } from '../../core/task/commands/task-list';
import { lastingItems } from '../../core/task/item';
import { quoted } from '../../core/task/quoted';
import { collectConnection, collectDisconnection } from '../agents/commands';
import type { ShownTask } from '../background/state';
import { findingChoice } from '../findings/commands';
import { runGit } from '../git-terminal';
import { collectPeriod, collectRules } from '../journal/reports';
import { collectErasure, collectTopic, collectTopics } from '../journal/upkeep';
import { collectLesson, collectLessonTopic, collectPitfall } from '../journal/upkeep-lessons';
import { MEMORY_COLLECTORS } from '../memory/collectors';
import { confirm, tellQuietly } from '../messages';
import { openFile } from '../projects/files';
import { collectReconstruction } from '../reconstruct/pick';
import { showBrief } from '../resume/commands';
import { collectPull, collectRemote } from '../travel/commands';
import type { CommandName } from './definitions';
import { askFields, selectedLines, type Wording } from './fields';
import { pick, pickFrom, pickItem, read } from './picks';
import { choose } from './prompts';
import type { Collector, Input, Request } from './request';
import { unsavedPaths } from './unsaved';

const COLLECTORS: Partial<Record<CommandName, Collector>> = {
  resume: showBrief,
  keepRounds: collectTopics,
  keepAllRounds: collectTopics,
  resumeTopic: collectTopic,
  cleanLog: collectErasure,
  listLessons: collectLessonTopic,
  addLesson: collectLesson,
  lessonToPitfall: collectPitfall,
  connectAgents: collectConnection,
  disconnectAgents: collectDisconnection,
  standUp: collectPeriod,
  promoteRules: collectRules,
  reconstruct: collectReconstruction,
  pull: collectPull,
  pushElsewhere: collectRemote,
  pullElsewhere: async (fields, request) =>
    collectPull(fields, { ...request, input: await collectRemote(fields, request) }),
  ...MEMORY_COLLECTORS,
  start,
  finish,
  edit,
  forget,
  handoff,
  switchTask,
  dismiss,
  undismiss: dismiss,
  async runTests(fields, request) {
    const value = await request.project.core('lastTestCommand', request.project.caller);
    const input = await askFields(fields, request, { command: { value } });
    // Whoever has just typed or accepted the command has confirmed it.
    return !request.input.command && input.command ? { ...input, yes: true } : input;
  },
  setGoal: statement('goal'),
  setDoneWhen: statement('doneWhen'),
  addBlocker: (fields, request) => withSelection(fields, request, { text: { prompt: t`What stops the work?` } }),
  supersede: (fields, request) =>
    withSelection(fields, request, {
      supersedes: { prompt: t`Which decision no longer holds?` },
      text: { prompt: t`What did you decide instead?` },
    }),
  recordDeviation: (fields, request) =>
    withSelection(fields, request, { deviatesFrom: { prompt: t`Which plan, or part of it, does this depart from?` } }),
  async addWhy(fields, request) {
    const id =
      request.input.id ||
      (await pickItem(
        request,
        t`Which decision?`,
        (item) => item.kind === 'decision' && !item.why && !item.superseded,
      ));
    return edit(fields, { ...request, input: { ...request.input, id } });
  },
  async forgetFact(_fields, request) {
    if (request.input.id) return request.input;
    const { facts } = await read<{ facts: StoredFact[] }>(request, 'listFacts');
    const choices = facts.map(({ id, text, project, projectKey }) => ({
      value: { id, project: projectKey },
      label: text,
      description: project.name,
    }));
    return pickFrom(request, t`Which fact?`, choices);
  },
  forgetTask: async (_fields, request) => ({
    ...request.input,
    id: request.input.id || (await pick(request, 'task', t`Which task should be erased?`)),
  }),
};

export function collectInput(operation: OperationName, request: Request): Promise<Input> {
  return (COLLECTORS[request.name] ?? withSelection)(operations[operation].fields, request);
}

/** What is written about files is linked to the selected lines, and the title says so. */
function withSelection(fields: Fields, request: Request, wording?: Wording): Promise<Input> {
  const lines = fields.text && fields.file && !request.input.file && selectedLines(request);
  if (!lines) return askFields(fields, request, wording);
  const linked = { ...request, title: `${request.title} · ${lines}`, input: { ...request.input, file: [lines] } };
  return askFields(fields, linked, wording);
}

async function start(fields: Fields, request: Request): Promise<Input> {
  const { project, title } = request;
  const input = await askFields(fields, request);
  const files = input.adopt === undefined ? (await project.core('listUncommitted', project.caller)).all : [];
  if (files.length === 0) return input;
  const question = t`${count(files.length, 'file is', 'files are')} already uncommitted. Part of this task?`;
  const adopt = await choose(title, question, [
    { value: true, label: t`Include in this task`, detail: listSome(files, 5) },
    { value: false, label: t`Keep apart`, detail: t`Leftoff will tell this work from that of the task` },
  ]);
  return { ...input, adopt };
}

async function finish(_fields: Fields, request: Request): Promise<Input> {
  const { project, title, input } = request;
  const { task, state } = project;
  if (input.retro !== undefined || input.keep !== undefined || !state || !(task || input.task)) return input;
  const { retroFolder, memoryFolder } = state.project.settings;
  const isActive = !input.task || input.task === task?.id || input.task === task?.path;
  const lasting = lastingItems(task?.items ?? []).length;
  const canKeep = memoryFolder !== false && isActive && lasting > 0;
  const ways = [
    {
      retro: false,
      keep: false,
      label: t`Finish`,
      detail: t`The task is closed, and Switch Task can bring it back`,
    },
    {
      retro: false,
      keep: true,
      label: t`Finish and keep what lasts`,
      detail: t`Copies ${count(lasting, 'decision or insight', 'decisions and insights')} to work memory`,
    },
    {
      retro: true,
      keep: false,
      label: t`Finish and write a retro`,
      detail: t`Also writes a document to commit in ${retroFolder || ''}`,
    },
    { retro: true, keep: true, label: t`Finish with both` },
  ].filter(({ retro, keep }) => (!retro || retroFolder) && (!keep || canKeep));
  if (ways.length === 1) return input;
  const { retro, keep } = await choose(
    title,
    t`What should stay of it?`,
    ways.map((way) => ({ ...way, value: way })),
  );
  // Only a stated goal may name a topic, which is committed.
  const topic = keep && !task?.topic ? slug(task?.goal.text ?? '') : undefined;
  return { ...input, retro, keep, topic };
}

/** Its button is next to the one that edits, and nothing undoes it. */
async function forget(fields: Fields, request: Request): Promise<Input> {
  const input = await askFields(fields, request);
  const item = request.project.task?.items.find(({ id }) => id === input.id);
  if (item && !input.yes) await confirm(request.title, t`This erases the ${term(item.kind)} ${quoted(item)}.`);
  return input;
}

async function handoff(_fields: Fields, { project, title, input }: Request): Promise<Input> {
  if (input.withPatch !== undefined) return input;
  const { own, all } = await project.core('listUncommitted', project.caller);
  // Edits that are about to be saved are uncommitted work too.
  const edited = unsavedPaths(project).filter((path) => !all.includes(path));
  const work = [...own, ...edited].filter((path) => !isHandoffPath(path));
  if (work.length === 0) return input;
  const withPatch = await choose(title, t`${count(work.length, 'file')} of the task would stay on this machine`, [
    { value: true, label: t`Include the changes as a patch`, detail: listSome(work, 5) },
    { value: false, label: t`Only name the files`, detail: t`The receiver will lack these changes` },
  ]);
  return { ...input, withPatch };
}

/** A task belongs to its branch, so it leaves that only if the user says so. */
async function switchTask(fields: Fields, request: Request): Promise<Input> {
  const { project, title } = request;
  const input = await askFields(fields, request);
  if (input.bring) return { id: input.id };
  const { tasks } = await read<{ tasks: ListedTask[] }>(request, 'listTasks');
  const { branch, where } = tasks.find(({ id }) => id === input.id) ?? {};
  const here = project.state?.head.branch;
  if (!branch || !here || branch === here || where !== 'here') return input;
  if (!(await project.core('hasLocalBranch', project.caller, branch))) return input;
  const line = `git switch ${shellWord(branch)}`;
  const goes = await choose(title, t`That task belongs to the branch ${branch}`, [
    { value: true, label: t`Go to ${branch}`, detail: t`Runs ${line}`, icon: 'git-branch' },
    { value: false, label: t`Bring the task to ${here}`, detail: t`It leaves ${branch}`, icon: 'arrow-down' },
  ]);
  if (goes && !(await runGit(project, line, ['switch', '--', branch]))) throw new CancellationError();
  return input;
}

async function dismiss(_fields: Fields, request: Request): Promise<Input> {
  const { project, input } = request;
  if (input.key) return input;
  await project.findingsJob.flush();
  const shown = project.findings.filter(({ key }) => key);
  const isDismissed = ({ key }: KeyedFinding): boolean => !shown.some((finding) => finding.key === key);
  const findings = input.undo
    ? (await read<{ findings: KeyedFinding[] }>(request, 'check', { all: true })).findings.filter(isDismissed)
    : shown;
  return { ...input, key: (await pickFrom(request, t`Which finding?`, findings.map(findingChoice))).key };
}

function statement(key: 'goal' | 'doneWhen'): Collector {
  return async (fields, request) => {
    const { project, input } = request;
    const task = project.taskNamed(input.task);
    if (task && !input.text) await leaveToEditor(request, task, task[key]);
    return askFields(fields, request, { text: { value: task?.[key].text } });
  };
}

async function edit(fields: Fields, request: Request): Promise<Input> {
  const { id, ...changes } = request.input;
  const itemId = id || (await pick(request, {}, t`Which item?`));
  const input: Input = { id: itemId, ...(Object.keys(changes).length > 0 ? changes : { text: '' }) };
  const task = request.project.state?.openTasks.find(({ items }) => items.some((item) => item.id === itemId));
  const item = task?.items.find((candidate) => candidate.id === itemId);
  if (!task || !item) return input;
  const wording: Wording = {
    text: { prompt: t`Reword the ${term(item.kind)}`, value: item.text },
    why: { prompt: t`Why? (${item.text})`, value: item.why },
    insteadOf: { prompt: t`Instead of what?`, value: item.insteadOf },
  };
  for (const [name, { value }] of Object.entries(wording)) {
    if (input[name] === '') await leaveToEditor(request, task, { text: value, line: item.line });
  }
  return askFields(fields, { ...request, input }, wording);
}

/** An input box holds one line, and would join the lines of a longer text. */
async function leaveToEditor(
  { project }: Request,
  { path }: ShownTask,
  { text, line }: ShownTask['goal'],
): Promise<void> {
  if (!text?.includes('\n')) return;
  await openFile(project, { path, line });
  tellQuietly(t`This text has several lines, so edit it in the file.`);
  throw new CancellationError();
}
