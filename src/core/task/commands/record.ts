import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { term } from '../../base/terms';
import type { Context, Outcome } from '../../operation';
import { recordInTask } from '../change';
import type { NewItem, TaskDraft } from '../draft';
import type { ItemKind } from '../item';
import { quoted } from '../quoted';
import { readStamp } from '../records';
import { addDecision, asItem, type Decision, requireOwnItem } from './items';

/** The kinds that are given as a list of texts under their plural. */
type Plural = `${Exclude<ItemKind, 'note' | 'decision' | 'claim' | 'environment'>}s`;

const LISTS = {
  constraints: { kind: 'constraint' },
  steps: { kind: 'step' },
  risks: { kind: 'risk' },
  blockers: { kind: 'risk', status: 'blocker' },
  insights: { kind: 'insight' },
  questions: { kind: 'question' },
  attempts: { kind: 'attempt' },
  references: { kind: 'reference' },
  environment: { kind: 'environment' },
  commands: { kind: 'command' },
} as const satisfies Record<Plural | 'blockers' | 'environment', Omit<NewItem, 'text'>>;

type ListName = keyof typeof LISTS;

interface Items extends Record<ListName, string[]> {
  goal?: string;
  doneWhen?: string;
  note?: string;
  decisions: Decision[];
  claims: { text: string; run?: string }[];
  done: string[];
  task?: string;
}

interface Added {
  id: string;
  kind: ItemKind;
  text: string;
}

export async function recordItems(
  input: Items,
  context: Context,
): Promise<Outcome<{ added: Added[]; done: string[] }>> {
  const { task, ...content } = input;
  if (!Object.values(content).some((value) => value?.length)) {
    throw new LeftoffError('bad-input', t`Nothing to record. Give one of: ${Object.keys(content).join(', ')}.`);
  }
  const { goal, doneWhen, note, decisions, claims } = content;
  const done = [...new Set(content.done)];
  const replaced = decisions.flatMap(({ supersedes }) => supersedes ?? []);
  const twice = replaced.find((id, index) => replaced.indexOf(id) < index);
  if (twice) throw new LeftoffError('bad-input', t`Two decisions supersede ${twice}. Name it in only one.`);
  const others: NewItem[] = [
    ...Object.entries(LISTS).flatMap(([name, item]) => content[name as ListName].map((text) => ({ ...item, text }))),
    ...claims.map((claim) => ({ kind: 'claim' as const, ...claim })),
  ];

  // Whoever names one of the task's items is at work on it.
  const items = done.length + replaced.length > 0 ? [] : [...decisions.map(asItem), ...others];
  const { result: added, notice } = await recordInTask(context, { task, items }, (draft, store): Added[] => {
    if (goal) draft.setStatement('goal', goal);
    if (doneWhen) draft.setStatement('doneWhen', doneWhen);
    for (const id of done) {
      const item = requireOwnItem(draft, store, id, ['step', 'risk', 'question', 'constraint']);
      if (!item.done) draft.change(item, { done: true });
    }
    return [
      ...(note ? [replaceNote(draft, note, context.actor.name)] : []),
      ...decisions.map((each): Added => ({ id: addDecision(draft, store, each), kind: 'decision', text: each.text })),
      ...others.map((item) => ({ id: draft.add(item), kind: item.kind, text: item.text })),
    ];
  });
  const lines = added.map((item) => `${item.id}  ${term(item.kind)} ${quoted(item)}`);
  if (done.length > 0) lines.push(t`Done: ${done.join(', ')}`);
  return { data: { added, done }, text: [t`Recorded.`, ...lines].join('\n') + (goal ? '' : notice) };
}

/** A note that a person or another agent left stays. */
function replaceNote(draft: TaskDraft, text: string, agent: string): Added {
  const { items, document } = draft.task;
  for (const item of items.filter(({ kind }) => kind === 'note')) {
    const stamp = readStamp(document.meta, item.id);
    if (stamp?.isStanding && stamp.by === agent) draft.remove(item);
  }
  const note = { kind: 'note' as const, text, files: [], done: false };
  return { id: draft.add(note, { stamp: { ...draft.stampFor(note), isStanding: true } }), kind: 'note', text };
}
