/** Where a handoff words something in another way than the task does. Only a person can tell which is right. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { oneLine } from '../base/text';
import type { Context } from '../operation';
import { withTasks } from '../task/change';
import type { TaskDraft } from '../task/draft';
import type { EditOptions } from '../task/format/item-edits';
import type { ItemContent } from '../task/item';
import { Redactor } from '../task/redact';
import type { Task } from '../task/tasks';
import { type CarriedItem, carriedItems, carriedSections, textOf } from './carried';
import type { HandedItem, HandoffContent } from './read/content';

export interface Difference {
  /** An item's id, `goal`, `done-when`, or a section's title. */
  id: string;
  here: string;
  there: string;
}

type Takeable = Difference & { take(draft: TaskDraft): void };

const WORDED = ['text', 'why', 'insteadOf', 'deviatesFrom', 'run'] as const;
export const TAKE_ALL = 'all';

/** The task is compared as it would be handed off, so what was only kept private is no difference. */
export function findDifferences(context: Context, task: Task, content: HandoffContent): Takeable[] {
  const redactor = new Redactor(context, task);
  const statement = (id: string, key: 'goal' | 'doneWhen'): Takeable[] => {
    const [here, there] = [task.document[key].text, content[key]];
    return here && there
      ? [{ id, here: redactor.text(here), there, take: (draft) => draft.setStatement(key, there) }]
      : [];
  };
  const items = new Map(carriedItems(task, redactor).map((item) => [item.id, item]));
  const sections = carriedSections(task.document.lines);
  return [
    ...statement('goal', 'goal'),
    ...statement('done-when', 'doneWhen'),
    ...content.items.flatMap((theirs): Takeable[] => {
      const ours = items.get(theirs.id);
      if (!ours) return [];
      return [
        { id: ours.id, here: wording(ours), there: wording(theirs), take: (draft) => takeItem(draft, ours, theirs) },
      ];
    }),
    ...content.sections.flatMap(({ title, prose }): Takeable[] => {
      const namesakes = sections.filter((each) => each.title === title);
      const [ours] = namesakes;
      const there = textOf(prose);
      if (!ours || namesakes.some((each) => redactor.text(textOf(each.prose)) === there)) return [];
      const take = (draft: TaskDraft): void => takeProse(draft, ours, there);
      return [{ id: title, here: redactor.text(textOf(ours.prose)), there, take }];
    }),
  ].filter(({ here, there }) => oneLine(here) !== oneLine(there));
}

/** Returns how many were taken. `undo` brings back the lines that they replace. */
export function takeDifferences(context: Context, id: string, content: HandoffContent, ids: string[]): Promise<number> {
  return withTasks(context, (store) => {
    const draft = store.draft(store.require(id));
    const all = findDifferences(context, draft.task, content);
    const unknown = ids.find((each) => each !== TAKE_ALL && !all.some((difference) => difference.id === each));
    if (unknown) throw new LeftoffError('bad-input', t`The handoff does not differ from the task in "${unknown}".`);
    const taken = all.filter((difference) => ids.includes(TAKE_ALL) || ids.includes(difference.id));
    if (taken.length === 0) return 0;
    for (const { take } of taken) take(draft);
    store.saveKeepingLines(draft);
    return taken.length;
  });
}

function wording({ text, why, insteadOf, deviatesFrom, run, files, below = [] }: HandedItem): string {
  const fields = [why && t`why: ${why}`, insteadOf && t`instead of: ${insteadOf}`, deviatesFrom, run, files.join(', ')];
  return [[text, ...fields].filter(Boolean).join(' — '), ...below].join('\n');
}

export function takeProse(
  { splicer }: TaskDraft,
  ours: ReturnType<typeof carriedSections>[number],
  text: string,
): void {
  if (text) splicer.insertAfter(ours.prose.at(-1) ?? ours.heading, text.split('\n'));
  for (const line of ours.prose) splicer.removeEach([line]);
}

/** `ours` may be redacted, so only the fields that differ from it are changed. */
export function takeItem(
  draft: TaskDraft,
  ours: CarriedItem,
  theirs: HandedItem,
  fields: readonly (keyof ItemContent)[] = [...WORDED, 'files'],
  options?: EditOptions,
): void {
  const { items, document } = draft.task;
  const [item, source] = [items.find(({ id }) => id === ours.id), document.sources.get(ours.id)];
  if (!item || !source) return;
  const keys = fields.filter((key) => String(ours[key]) !== String(theirs[key]));
  draft.change(item, Object.fromEntries(keys.map((key) => [key, theirs[key]])), options);
  const { below = [] } = theirs;
  if (String(ours.below) === String(below)) return;
  const indent = ' '.repeat(source.head.boxStart);
  draft.splicer.insertAfter(
    source.last,
    below.map((line) => line && indent + line),
  );
  for (const line of source.detailLines) draft.splicer.removeEach([line]);
}
