import { t } from '@vscode/l10n';
import { workspace } from 'vscode';
import { shownLanguage } from '../../core/base/locale';
import { SETTINGS_FILE } from '../../core/base/project/settings';
import { sectionName } from '../../core/task/format/labels';
import type { Item, ItemKind } from '../../core/task/item';
import { KINDS, kindsIn } from '../../core/task/kinds';
import type { Checks } from '../background/checks';
import type { ProjectState, ShownTask } from '../background/state';
import type { ProjectModel } from '../projects/project-model';
import { proposalRows } from '../reconstruct/rows';
import { claimRow, itemRow } from './item-rows';
import { findingRow } from './risk-rows';
import { problemRow, type RowContent } from './row';

export function taskRows({ state, problem, checks }: ProjectModel): RowContent[] {
  if (problem) return [problemRow(problem, problem.includes(SETTINGS_FILE) ? { path: SETTINGS_FILE } : undefined)];
  if (!state) return [];
  const { task, unreadable } = state;
  return [
    ...(unreadable ? [problemRow(unreadable.message, { path: unreadable.path })] : []),
    ...(task ? ownRows(task, checks) : []),
    ...(!task && checks?.proposal ? proposalRows(checks.proposal) : []),
    ...offers(state),
  ];
}

function ownRows(task: ShownTask, { claims, findings = [] }: Partial<Checks> = {}): RowContent[] {
  const ofKind = (kind: ItemKind): Item[] => task.items.filter((item) => item.kind === kind);
  const [note, ...earlierNotes] = ofKind('note').reverse();
  const section = (kind: ItemKind, items = ofKind(kind)): RowContent => ({
    key: kind,
    text: kind === 'note' ? t`Earlier Notes` : sectionName(kind, shownLanguage()),
    description: String(items.length),
    actions: { [KINDS[kind].add]: {} },
    children: items.map((item) =>
      kind === 'claim' ? claimRow(task, item, claims?.get(item.id)) : itemRow(task, item),
    ),
    isExpanded: kind === 'constraint' || kind === 'question',
  });
  const sections = [...kindsIn('inTaskView').map((kind) => section(kind)), section('note', earlierNotes)];
  return [
    ...statementRows(task),
    ...(note ? [itemRow(task, note)] : []),
    ...findings.filter(({ code }) => code === 'failed-tests').map(findingRow),
    stepsRow(task, ofKind('step')),
    ...sections.filter(({ children }) => children?.length),
  ];
}

function statementRows(task: ShownTask): RowContent[] {
  const { id, path, title, goal, doneWhen, status, pauseReason } = task;
  const asksForGoal = task.isUnnamed && workspace.isTrusted;
  const isPaused = status === 'paused';
  const goalRow: RowContent = {
    key: `goal ${id}`,
    text: asksForGoal ? t`Say what the task is for…` : title,
    click: asksForGoal ? ['setGoal', {}] : undefined,
    description: isPaused ? t`paused` : undefined,
    details: [asksForGoal && title, isPaused && pauseReason && t`Paused: ${pauseReason}`, path],
    icon: 'target',
    place: { path, line: goal.line },
    actions: { setGoal: {}, setDoneWhen: !doneWhen.text && {}, handoff: {}, finish: {}, forgetTask: { id } },
  };
  if (!doneWhen.text) return [goalRow];
  const place = { path, line: doneWhen.line };
  return [
    goalRow,
    { key: 'done when', text: t`Done when: ${doneWhen.text}`, icon: 'pass', place, actions: { setDoneWhen: {} } },
  ];
}

function stepsRow(task: ShownTask, steps: Item[]): RowContent {
  const ticked = steps.filter(({ done }) => done).length;
  const stepRow = (step: Item): RowContent => {
    const row = itemRow(task, step);
    const open = !step.done && { id: step.id };
    const actions = { ...row.actions, tickStep: open, tickStepAndCommit: open };
    if (workspace.isTrusted) return { ...row, actions, icon: undefined, isTicked: step.done };
    return { ...row, icon: step.done ? 'pass' : row.icon };
  };
  return {
    key: 'steps',
    text: t`Steps`,
    description: steps.length > 0 ? t`${ticked} of ${steps.length} done` : t`none yet`,
    click: steps.length === 0 && workspace.isTrusted ? ['addStep', {}] : undefined,
    actions: { addStep: {} },
    children: steps.map(stepRow),
    isExpanded: true,
  };
}

/** What could be taken up instead. It stands open when there is no task here. */
function offers({ task, otherTasks, handoffs }: ProjectState): RowContent[] {
  const tasks = otherTasks.map(
    ({ id, goal, description, where, path }): RowContent => ({
      key: id,
      text: goal,
      description,
      details: [description],
      icon: { here: 'git-branch', worktree: 'repo', vault: 'archive', finished: 'pass' }[where],
      click: where === 'here' ? ['reveal', { path }] : ['show', { task: id }],
      actions: { switchTask: { id }, forgetTask: where !== 'worktree' && { id } },
    }),
  );
  const documents = handoffs.map(
    ({ source, path, title, date, branch, ref }): RowContent => ({
      key: source,
      text: title,
      description: [date, ref ?? branch].filter(Boolean).join(', '),
      details: [source],
      icon: ref ? 'cloud' : 'mail',
      click: ref ? ['readHandoff', { source }] : ['reveal', { path }],
      actions: { resumeHandoff: { source } },
    }),
  );
  return [
    { text: t`Other Tasks`, children: tasks },
    { text: t`Handoffs`, children: documents },
  ]
    .filter(({ children }) => children.length > 0)
    .map((group) => ({
      ...group,
      key: group.text,
      description: String(group.children.length),
      isExpanded: !task,
    }));
}
