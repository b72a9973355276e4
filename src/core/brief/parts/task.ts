/** The parts of the brief that come from the task file. */

import { t } from '@vscode/l10n';
import { clip } from '../../base/secrets/mask';
import { listSome } from '../../base/text';
import { ago } from '../../base/time';
import type { Finding } from '../../checks/finding';
import type { Context } from '../../operation';
import { type Item, type ItemKind, liveItems } from '../../task/item';
import { readStamp } from '../../task/records';
import type { Task } from '../../task/tasks';
import { shareOf, wordsOf } from '../../text/words';
import type { Work } from '../conversation/conversation';
import { type BriefEntry, type BriefPart, type Priority, part } from '../sections/part';

const MOST_WITHDRAWN = 5;

type Group = 'note' | 'purpose' | 'next' | 'settled' | 'background';

/** In groups, as the brief's other parts stand between them. */
export function taskParts(
  context: Context,
  task: Task | undefined,
  findings: Finding[],
  work?: Work,
): Record<Group, BriefPart[]> {
  const groups: Record<Group, BriefPart[]> = { note: [], purpose: [], next: [], settled: [], background: [] };
  if (!task) return groups;
  const doubted = new Set(
    findings.filter(({ code, severity }) => code === 'stale-reference' && severity !== 'info').map(({ item }) => item),
  );
  const items = (id: string, title: string, priority: Priority, essential: number, some: Item[]): BriefPart =>
    part({ id, title, priority, essential }, some, (item) => ({
      ...itemEntry(item),
      caveat: doubted.has(item.id) ? t`may no longer hold` : undefined,
    }));
  const live = (kind: ItemKind): Item[] => liveItems(task.items, kind);
  const newest = (kind: ItemKind): Item[] => live(kind).reverse();
  const risks = newest('risk').sort((a, b) => Number(b.blocker) - Number(a.blocker));
  const ticked = task.items.filter(({ kind, done }) => kind === 'step' && done).length;
  const steps = live('step');
  const stepsTitle = ticked ? t`Next steps (${ticked} of ${ticked + steps.length} done)` : t`Next steps`;
  const constraints = part(
    { id: 'constraints', title: t`Constraints`, priority: 'rules' },
    [...live('constraint'), ...withdrawnButQuoted(task, work)],
    ({ text, id, done }) => (done ? t`Withdrawn: ${clip(text, 200)}` : { text: clip(text, 1000), id }),
  );
  const otherSections = part(
    { id: 'other-sections', title: t`Also in the task file`, priority: 'background', essential: 4 },
    task.document.otherSections,
    ({ title, text }) => ({ label: clip(title, 80), text: clip(text) }),
  );
  // In reading order. The brief tells of claims beside the test results.
  const parts: Record<Exclude<ItemKind, 'claim'> | 'goal' | 'other', [Group, BriefPart]> = {
    note: ['note', notePart(context, task)],
    goal: ['purpose', goalPart(task)],
    constraint: ['purpose', constraints],
    step: ['next', items('steps', stepsTitle, 'next', 5, steps)],
    risk: ['next', items('risks', t`Blockers and risks`, 'next', 4, risks)],
    decision: ['settled', items('decisions', t`Decisions`, 'settled', 5, newest('decision'))],
    attempt: ['settled', items('attempts', t`Failed attempts`, 'settled', 3, newest('attempt'))],
    question: ['background', items('questions', t`Open questions`, 'settled', 3, newest('question'))],
    insight: ['background', items('insights', t`Insights`, 'background', 3, newest('insight'))],
    other: ['background', otherSections],
    reference: ['background', items('references', t`Read first`, 'background', 2, live('reference'))],
    command: ['background', items('commands', t`First commands`, 'background', 3, live('command'))],
    environment: ['background', items('environment', t`Environment`, 'background', 3, live('environment'))],
  };
  for (const [group, each] of Object.values(parts)) groups[group].push(each);
  return groups;
}

/** The request that gave a rule may still be quoted, and would pass for a standing order. */
function withdrawnButQuoted({ items }: Task, work: Work | undefined): Item[] {
  const withdrawn = items.filter(({ kind, done }) => kind === 'constraint' && done).slice(-MOST_WITHDRAWN);
  const quotes = withdrawn.length > 0 ? (work?.ranking.quotes.map(({ text }) => wordsOf(text)) ?? []) : [];
  return withdrawn.filter(({ text }) => {
    const words = wordsOf(text);
    return quotes.some((quote) => shareOf(words, quote) >= 0.5);
  });
}

/** The last note, and any others since the task was last resumed. */
function notePart({ now }: Context, task: Task): BriefPart {
  const resumed = Date.parse(task.record?.resumed ?? '1970');
  const notes = liveItems(task.items, 'note')
    .slice(-5)
    .reverse()
    .map((item) => ({ item, at: readStamp(task.document.meta, item.id)?.at }))
    .filter(({ at }, index) => index === 0 || !at || Date.parse(at) > resumed);
  return part({ id: 'note', title: t`Note`, priority: 'rules', essential: 1 }, notes, ({ item, at }) => ({
    text: clip(item.text, 600) + filesOf(item),
    when: at && ago(at, now),
  }));
}

/** Only what someone has stated. */
function goalPart({ goal, document: { doneWhen } }: Task): BriefPart {
  const entries: BriefEntry[] = [
    ...(goal ? [{ text: clip(goal, 600) }] : []),
    ...(doneWhen.text ? [{ label: t`Done when`, text: clip(doneWhen.text) }] : []),
  ];
  return part({ id: 'goal', title: t`Goal`, priority: 'rules' }, entries, (entry) => entry);
}

function filesOf({ files, text }: Item): string {
  const unnamed = files.filter((file) => !text.includes(file));
  return unnamed.length > 0 ? ` (${clip(listSome(unnamed, 4))})` : '';
}

function itemEntry(item: Item): BriefEntry {
  const { kind, id, text, why, insteadOf, deviatesFrom, details, blocker, status } = item;
  const detail = (label: string, words: string | undefined, length?: number): NonNullable<BriefEntry['details']> =>
    words ? [{ label, text: clip(words, length) }] : [];
  return {
    ...(blocker && status ? { label: t`Blocker`, isUrgent: true } : {}),
    text: clip([text, ...details].join('; ')) + filesOf(item),
    details: [
      ...detail(t`why`, why),
      ...detail(t`rejected`, insteadOf, 200),
      ...detail(t`deviates from`, deviatesFrom, 200),
    ],
    id: ['step', 'decision', 'risk', 'question'].includes(kind) ? id : undefined,
  };
}
