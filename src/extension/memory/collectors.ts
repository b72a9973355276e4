/** Collects the input of work memory's commands. */
import { t } from '@vscode/l10n';
import { CancellationError } from 'vscode';
import type { Fields } from '../../core/operation';
import { lastingItems } from '../../core/task/item';
import { KINDS } from '../../core/task/kinds';
import type { CommandName } from '../commands/definitions';
import { askFields, selectedLines } from '../commands/fields';
import { nothingToChoose } from '../commands/picks';
import { choose, chooseSeveral } from '../commands/prompts';
import type { Collector, Input, Request } from '../commands/request';
import { saveCited } from '../commands/unsaved';
import { pickFragment, pickTopic, pickType } from './picks';

export const MEMORY_COLLECTORS: Partial<Record<CommandName, Collector>> = {
  memoryAdd: add,
  addPitfall: add,
  memorySupersede: supersede,
  memoryRead: withTopic(() => t`Read which topic?`, { statuses: ['active', 'archived', 'deleted'] }),
  memoryArchive: withTopic(() => t`Archive which topic?`),
  restoreTopic: withTopic(() => t`Bring back which topic?`, { statuses: ['archived', 'deleted'] }),
  memoryDelete: withTopic(() => t`Delete which topic?`, { statuses: ['active', 'archived'] }),
  memoryRelink: withTopic(() => t`Which topic?`),
  async memoryTasks(fields, request) {
    return request.input.remove ? request.input : withTopic(() => t`Which topic?`)(fields, request);
  },
  async linkTopic(fields, request) {
    if (request.input.unlink) return request.input;
    return withTopic(() => t`Which topic is the task about?`, { mayBeNew: true })(fields, request);
  },
  unlinkTopic: async (_fields, { input }) => input,
  async memoryLink(_fields, request) {
    const from = request.input.from || (await pickFragment(request, t`Link which fragment?`));
    return { from, to: request.input.to || (await pickFragment(request, t`To which fragment?`, from)) };
  },
  async memoryKeep(_fields, request) {
    const { input } = request;
    return input.ids || input.task ? input : { ...input, ...(await collectKeeping(request)) };
  },
};

function withTopic(question: () => string, options?: Parameters<typeof pickTopic>[2]): Collector {
  return async (fields, request) => {
    const topic = await pickTopic(request, question(), options);
    return askFields(fields, { ...request, input: { ...request.input, topic } });
  };
}

/** The fragment cites the selected lines, and the title says so. */
async function add({ topic: _topic, ...fields }: Fields, given: Request): Promise<Input> {
  // A pitfall is about a place, so for it the cursor's line is enough.
  const cited = (): string | undefined =>
    selectedLines({ ...given, isFromEditor: given.isFromEditor || given.input.type === 'pitfall' });
  const lines = given.input.docs === undefined && cited();
  const request = lines
    ? { ...given, title: `${given.title} · ${lines}`, input: { ...given.input, docs: lines } }
    : given;
  const type = await pickType(request);
  const wording = type === 'pitfall' ? { title: { prompt: t`What bites here, in one line?` } } : undefined;
  const input = await askFields(fields, { ...request, input: { ...request.input, type } }, wording);
  // Last, because someone who has just been bitten types that into whichever box comes first.
  const topic = await pickTopic(request, t`In which topic?`, { mayBeNew: true });
  if (lines) {
    const hasStayed = cited() === lines;
    await saveCited(given.project, lines);
    // Saving may format the file, and the selection moves with its lines.
    if (hasStayed) input.docs = cited() ?? lines;
  }
  return { ...input, topic, body: input.body || (input.bodyFile ? undefined : input.title) };
}

async function supersede(fields: Fields, request: Request): Promise<Input> {
  const { title, input: given } = request;
  if (given.by || given.newTitle || given.undo) return given;
  const [topic, id] = given.id
    ? [given.topic, given.id]
    : (await pickFragment(request, t`Which fragment no longer holds?`)).split('/');
  const successor = await choose(title, t`What replaces it?`, [
    { value: 'new', label: t`A new fragment`, icon: 'add' },
    { value: 'existing', label: t`One that is there already`, icon: 'link' },
    { value: 'none', label: t`Nothing`, icon: 'history' },
  ]);
  if (successor === 'none') return { topic, id };
  if (successor === 'existing') return { topic, id, by: await pickFragment(request, t`Which one?`, `${topic}/${id}`) };
  const input = await askFields(fields, { ...request, input: { topic, id } });
  if (!`${input.newTitle}${input.newBody}`.trim()) {
    const retires = await choose(title, t`Nothing was written to replace it`, [
      { value: false, label: t`Keep it in force`, icon: 'check' },
      { value: true, label: t`Retire it all the same`, icon: 'history' },
    ]);
    if (!retires) throw new CancellationError();
    return { topic, id };
  }
  return { ...input, newTitle: input.newTitle || input.newBody, newBody: input.newBody || input.newTitle };
}

/** Which of the active task's items to keep, and where. */
export async function collectKeeping(request: Request): Promise<{ ids: string[]; topic: string }> {
  const question = t`What will still matter when the task is over?`;
  const choices = lastingItems(request.project.task?.items ?? []).map(({ id, kind, text, why }) => ({
    value: id,
    label: text,
    description: why,
    icon: KINDS[kind].icon,
    isTicked: true,
  }));
  if (choices.length === 0) nothingToChoose(request.title);
  const ids = await chooseSeveral(request.title, question, choices);
  return { ids, topic: await pickTopic(request, t`In which topic?`, { mayBeNew: true }) };
}
