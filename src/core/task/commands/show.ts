import { t } from '@vscode/l10n';
import { shownLanguage } from '../../base/locale';
import type { Project } from '../../base/project/project';
import { term } from '../../base/terms';
import type { LinkedTopic } from '../../memory/task/topic-state';
import type { Context, Outcome } from '../../operation';
import { findAnywhere } from '../elsewhere';
import { sectionName } from '../format/labels';
import type { OtherSection } from '../format/other-sections';
import { checkboxOf, ITEM_KINDS, type Item, type ItemKind } from '../item';
import { leavePointOf } from '../leave-point';
import { readStamp, type TaskRecord } from '../records';
import { activeTask, matchesTask, noActiveTask, readOpenTasks, type Task, titleOf } from '../tasks';

type ShownItem = Omit<Item, 'why'> & { why: string | null; at?: string; by?: string; commit?: string };

type ShownTask = Record<`${ItemKind}s`, ShownItem[]> & {
  id: string;
  path: string;
  /** Only what someone stated. Until then, `suggestedGoal` holds the title that lists show. */
  goal: string | null;
  suggestedGoal?: TaskRecord['suggestedGoal'];
  doneWhen: string | null;
  status: Task['status'];
  branch: string | null;
  leftAt: string | null;
  otherSections: OtherSection[];
};

export async function show(
  { task: reference }: { task?: string },
  { project }: Context,
): Promise<Outcome<{ task: ShownTask | null; topic?: LinkedTopic | null }>> {
  const tasks = await readOpenTasks(project);
  const isNumbered =
    reference && /\d(\.md)?$/.test(reference) && !tasks.all.some((open) => matchesTask(open, reference));
  const numbered = isNumbered && (await (await import('../../memory/task/show')).showTaskFile(project, reference));
  if (numbered) return numbered;
  const task = reference ? await findAnywhere(project, tasks.all, reference) : activeTask(tasks);
  if (!task) return { data: { task: null }, text: noActiveTask(tasks).message };
  const data = { task: asData(project, task) };
  if (!task.record?.topic) return { data, text: asText(task) };
  const { readLinkedTopic, linkedTopicText } = await import('../../memory/task/topic-state');
  const topic = await readLinkedTopic(project, task.record.topic);
  return { data: { ...data, topic }, text: `${asText(task)}\n\n${linkedTopicText(topic)}` };
}

function asData(project: Project, task: Task): ShownTask {
  const suggestedGoal = task.goal ? undefined : task.record?.suggestedGoal;
  const lists = ITEM_KINDS.map((kind) => [
    `${kind}s`,
    task.items
      .filter((item) => item.kind === kind)
      .map((item) => {
        const { at, by, commit } = readStamp(task.document.meta, item.id) ?? {};
        return { ...item, why: item.why ?? null, at, by, commit };
      }),
  ]);
  return {
    id: task.id,
    path: task.path,
    goal: task.goal ?? null,
    suggestedGoal,
    doneWhen: task.document.doneWhen.text ?? null,
    status: task.status,
    branch: task.branch ?? null,
    leftAt: leavePointOf(project, task)?.at ?? null,
    ...Object.fromEntries(lists),
    otherSections: task.document.otherSections,
  };
}

function asText(task: Task): string {
  const { doneWhen, problems } = task.document;
  const lines = [
    `# ${titleOf(task)}`,
    [task.id, term(task.status), task.branch, task.path].filter(Boolean).join(' · '),
  ];
  if (doneWhen.text) lines.push(t`Done when: ${doneWhen.text}`);
  for (const kind of ITEM_KINDS) {
    const items = task.items.filter((item) => item.kind === kind);
    if (items.length > 0) lines.push('', `## ${sectionName(kind, shownLanguage())}`, items.map(itemText).join('\n'));
  }
  for (const { title, text } of task.document.otherSections) lines.push('', `## ${title}`, text);
  if (problems[0]) lines.push('', t`Line ${problems[0].line} of the file cannot be read; "leftoff check" says why.`);
  return lines.join('\n');
}

function itemText(item: Item): string {
  const box = checkboxOf(item);
  const mark = item.superseded
    ? ` (${item.supersededBy ? t`superseded by ${item.supersededBy}` : t`superseded`})`
    : item.blocker
      ? ` (${term('blocker')})`
      : '';
  const labelled = {
    [t('Why')]: item.why,
    [t('Instead of')]: item.insteadOf,
    [t('Deviates from')]: item.deviatesFrom,
    [t('Run')]: item.run,
    [t('Files')]: item.files.join(', '),
  };
  const below = Object.entries(labelled).flatMap(([label, value]) => (value ? t`${label}: ${value}` : []));
  const text = [`${box}${item.text}${mark}`, ...below, ...item.details].join('\n');
  return `${item.id}  ${text.replaceAll('\n', `\n${' '.repeat(item.id.length + 2 + box.length)}`)}`;
}
