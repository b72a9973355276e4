/** The parts of the brief that come from the task file. */

import { t } from '@vscode/l10n';
import { term } from '../base/terms';
import { listSome } from '../base/text';
import { ago } from '../base/time';
import { type BriefPart, bullets, clip } from '../brief/part';
import type { Finding } from '../checks/finding';
import type { Context } from '../operation';
import { type Item, type ItemKind, liveItems } from '../task/item';
import { readStamp, type TaskRecord } from '../task/records';
import type { Task } from '../task/tasks';

/** In groups, as the brief's other parts stand between them. */
export function taskParts(
  context: Context,
  task: Task | undefined,
  findings: Finding[],
  suggestedGoal = task?.record?.suggestedGoal,
): Record<'note' | 'leading' | 'middle' | 'rest', BriefPart[]> {
  if (!task) return { note: [], leading: [], middle: [], rest: [] };
  const doubted = new Set(
    findings.filter(({ code, severity }) => code === 'stale-reference' && severity !== 'info').map(({ item }) => item),
  );
  const write = (item: Item): string =>
    itemLine(item) + (doubted.has(item.id) ? ` (**${t`may no longer hold`}**)` : '');
  const live = (kind: ItemKind): Item[] => liveItems(task.items, kind);
  const newest = (kind: ItemKind): Item[] => live(kind).reverse();
  const risks = newest('risk').sort((a, b) => Number(b.blocker) - Number(a.blocker));
  const ticked = task.items.filter(({ kind, done }) => kind === 'step' && done).length;
  const steps = live('step');
  return {
    note: [noteParts(context, task)],
    leading: [
      { heading: t`Goal`, rank: 2, essential: 2, entries: goalLines(task, suggestedGoal).map((line) => () => line) },
      bullets(t`Constraints`, 3, Infinity, live('constraint'), (item) => clip(item.text, 1000)),
    ],
    middle: [
      bullets(ticked ? t`Next steps (${ticked} of ${ticked + steps.length} done)` : t`Next steps`, 5, 5, steps, write),
      bullets(t`Blockers and risks`, 6, 4, risks, write),
    ],
    rest: [
      bullets(t`Decisions`, 8, 5, newest('decision'), write),
      bullets(t`Failed attempts`, 12, 3, newest('attempt'), write),
      bullets(t`Open questions`, 12, 3, newest('question'), write),
      bullets(t`Insights`, 13, 3, newest('insight'), write),
      bullets(
        t`Also in the task file`,
        13,
        4,
        task.document.otherSections,
        ({ title, text }) => `${clip(title, 80)}: ${clip(text)}`,
      ),
      bullets(t`Read first`, 14, 2, live('reference'), write),
      bullets(t`First commands`, 14, 3, live('command'), write),
      bullets(t`Environment`, 15, 3, live('environment'), write),
    ],
  };
}

/** The last note, and any others since the task was last resumed. */
function noteParts({ now }: Context, task: Task): BriefPart {
  const resumed = Date.parse(task.record?.resumed ?? '1970');
  const notes = liveItems(task.items, 'note')
    .slice(-5)
    .reverse()
    .map((item) => ({ item, at: readStamp(task.document.meta, item.id)?.at }))
    .filter(({ at }, index) => index === 0 || !at || Date.parse(at) > resumed);
  return bullets(
    t`Note`,
    2,
    1,
    notes,
    ({ item, at }) => `${clip(item.text, 600)}${filesOf(item)}${at ? ` (${ago(at, now)})` : ''}`,
  );
}

function goalLines({ goal, document }: Task, suggested: TaskRecord['suggestedGoal']): string[] {
  const text = goal
    ? clip(goal, 600)
    : suggested && t`Not written yet. Suggested from ${clip(term(suggested.source), 100)}: ${clip(suggested.text)}`;
  const doneWhen = document.doneWhen.text && t`Done when: ${clip(document.doneWhen.text)}`;
  const advice = !goal && suggested && `- ${t`Say what the task is for: ${'`leftoff goal <text>`'}`}`;
  return [text?.replace(/^[#>]|^`{3}|^~{3}/, '\\$&'), doneWhen, advice].filter((line): line is string => Boolean(line));
}

function filesOf({ files, text }: Item): string {
  const unnamed = files.filter((file) => !text.includes(file));
  return unnamed.length > 0 ? ` (${clip(listSome(unnamed, 4))})` : '';
}

function itemLine(item: Item): string {
  const { kind, id, text, why, insteadOf, deviatesFrom, details, blocker, status } = item;
  return [
    blocker && status ? `**${t`Blocker`}**: ` : '',
    clip([text, ...details].join('; ')),
    filesOf(item),
    why ? t` — why: ${clip(why)}` : '',
    insteadOf ? t` — rejected: ${clip(insteadOf, 200)}` : '',
    deviatesFrom ? t` — deviates from ${clip(deviatesFrom, 200)}` : '',
    ['step', 'decision', 'risk', 'question'].includes(kind) ? ` [${id}]` : '',
  ].join('');
}
