import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { term } from '../../base/terms';
import { localMinute } from '../../base/time';
import type { Context, Outcome } from '../../operation';
import { recordInTask, type TaskStore, withTasks } from '../change';
import type { NewItem, TaskDraft } from '../draft';
import { type Item, type ItemContent, type ItemKind, isLive } from '../item';
import { quoted } from '../quoted';
import { type ItemReference, requireItem } from '../tasks';

type ItemOutcome = Promise<Outcome<{ id: string }>>;

interface AddInput {
  text: string;
  file: string[];
  task?: string;
  blocker?: boolean;
  run?: string;
}

export function addItem(kind: ItemKind): (input: AddInput, context: Context) => ItemOutcome {
  return async ({ text, file, task, blocker, run }, context) => {
    const item = { kind, text, files: file, run, status: blocker ? 'blocker' : undefined };
    const { result: id, notice } = await recordInTask(context, { task, items: [item] }, (draft) => draft.add(item));
    return { data: { id }, text: t`Added ${term(blocker ? 'blocker' : kind)} ${id}.${notice}` };
  };
}

export function setStatement(
  key: 'goal' | 'doneWhen',
): (input: { text: string; task?: string }, context: Context) => ItemOutcome {
  return async ({ text, task }, context) => {
    const { result: id, notice } = await recordInTask(context, { task }, (draft) => {
      draft.setStatement(key, text);
      return draft.record.id;
    });
    return { data: { id }, text: key === 'goal' ? t`Goal: ${text}` : t`Done when: ${text}${notice}` };
  };
}

export interface Decision extends Pick<ItemContent, 'text' | 'why' | 'insteadOf' | 'deviatesFrom'> {
  file: string[];
  supersedes?: string;
}

export function asItem({ text, why, file }: Decision): NewItem {
  return { kind: 'decision', text, why, files: file };
}

export function requireOwnItem(draft: TaskDraft, store: TaskStore, id: string, kinds: readonly ItemKind[]): Item {
  const { task, item } = requireItem(store.tasks, { id, task: draft.isNew ? undefined : draft.task.id }, kinds);
  if (task !== draft.task)
    throw new LeftoffError('bad-input', t`${id} belongs to another task. Add --task ${task.id}.`);
  return item;
}

export function addDecision(draft: TaskDraft, store: TaskStore, { file, supersedes, ...content }: Decision): string {
  const old = supersedes ? requireOwnItem(draft, store, supersedes, ['decision']) : undefined;
  if (old?.supersededBy) {
    throw new LeftoffError('bad-input', t`${supersedes ?? ''} is already superseded by ${old.supersededBy}.`);
  }
  const id = draft.add({ ...content, kind: 'decision', when: localMinute(draft.context.now), files: file });
  if (old) draft.change(old, { supersededBy: id });
  return id;
}

export async function decide({ task, ...decision }: Decision & { task?: string }, context: Context): ItemOutcome {
  const { supersedes } = decision;
  const items = supersedes ? [] : [asItem(decision)];
  const { result: id, notice } = await recordInTask(context, { task, items }, (draft, store) =>
    addDecision(draft, store, decision),
  );
  return {
    data: { id },
    text:
      (supersedes ? t`Recorded decision ${id}, which supersedes ${supersedes}.` : t`Recorded decision ${id}.`) + notice,
  };
}

export function setDone(
  kinds: readonly ItemKind[],
  done: boolean,
): (input: ItemReference, context: Context) => ItemOutcome {
  return (reference, context) =>
    withTasks(context, (store) => {
      const { task, item } = requireItem(store.tasks, reference, kinds);
      if (done && !item.done) store.edit(task, (draft) => draft.change(item, { done }));
      if (!done && !isLive(item)) store.edit(task, (draft) => draft.reopen(item));
      const settled = item.kind === 'constraint' ? t`Withdrawn: ${quoted(item)}` : t`Done: ${quoted(item)}`;
      return { data: { id: item.id }, text: done ? settled : t`Open: ${quoted(item)}` };
    });
}

export async function tickStep(
  { commit, ...reference }: ItemReference & { commit: boolean; yes: boolean; skipNew: boolean },
  context: Context,
): ItemOutcome {
  return commit
    ? (await import('./commit-step')).commitStep(reference, context)
    : setDone(['step'], true)(reference, context);
}

export async function edit(
  {
    id,
    task: reference,
    file,
    ...texts
  }: ItemReference & { file: string[] } & Partial<Pick<ItemContent, 'text' | 'why' | 'insteadOf'>>,
  context: Context,
): ItemOutcome {
  const changes: Partial<ItemContent> = Object.fromEntries(Object.entries(texts).filter(([, value]) => value));
  if (file.length > 0) changes.files = file;
  if (Object.keys(changes).length === 0) {
    throw new LeftoffError('bad-input', t`Nothing to change. Give a new text, --why, --instead-of or --file.`);
  }
  return withTasks(context, (store) => {
    const { task, item } = requireItem(store.tasks, { id, task: reference });
    store.edit(task, (draft) => draft.change(item, changes));
    return { data: { id: item.id }, text: t`Changed ${term(item.kind)} ${item.id}.` };
  });
}
