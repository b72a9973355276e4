import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { term } from '../base/terms';
import type { Context, Outcome } from '../operation';
import { recordInTask } from '../task/change';
import type { NewItem } from '../task/draft';
import type { ItemKind } from '../task/item';
import { quoted } from '../task/quoted';
import { addDecision, type Decision, requireOwnItem } from './items';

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
} as const satisfies Record<string, Omit<NewItem, 'text'>>;

type ListName = keyof typeof LISTS;

interface Items extends Record<ListName, string[]> {
  goal?: string;
  doneWhen?: string;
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
  const { goal, doneWhen, decisions, claims } = content;
  const done = [...new Set(content.done)];
  const replaced = decisions.flatMap(({ supersedes }) => supersedes ?? []);
  const twice = replaced.find((id, index) => replaced.indexOf(id) < index);
  if (twice) throw new LeftoffError('bad-input', t`Two decisions supersede ${twice}. Name it in only one.`);
  const others: NewItem[] = [
    ...Object.entries(LISTS).flatMap(([name, item]) => content[name as ListName].map((text) => ({ ...item, text }))),
    ...claims.map((claim) => ({ kind: 'claim' as const, ...claim })),
  ];

  const { result: added, notice } = await recordInTask(context, { task }, (draft, store): Added[] => {
    if (goal) draft.setStatement('goal', goal);
    if (doneWhen) draft.setStatement('doneWhen', doneWhen);
    for (const id of done) {
      const item = requireOwnItem(draft, store, id, ['step', 'risk', 'question']);
      if (!item.done) draft.change(item, { done: true });
    }
    return [
      ...decisions.map((each): Added => ({ id: addDecision(draft, store, each), kind: 'decision', text: each.text })),
      ...others.map((item) => ({ id: draft.add(item), kind: item.kind, text: item.text })),
    ];
  });
  const lines = added.map((item) => `${item.id}  ${term(item.kind)} ${quoted(item)}`);
  if (done.length > 0) lines.push(t`Done: ${done.join(', ')}`);
  return { data: { added, done }, text: [t`Recorded.`, ...lines].join('\n') + (goal ? '' : notice) };
}
