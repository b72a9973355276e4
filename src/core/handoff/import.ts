/** Makes a task from a handoff, or adds to the task that it already became. */

import { readBranches } from '../base/git/branches';
import { oneLine } from '../base/text';
import { zonedTime } from '../base/time';
import type { Context } from '../operation';
import { type TaskStore, withTasks } from '../task/change';
import type { TaskDraft } from '../task/draft';
import { findElsewhere } from '../task/elsewhere';
import { setMachineField } from '../task/format/machine-writer';
import { contentOf, type ItemContent, isLive, withWhyOnce } from '../task/item';
import { lookAtWorkspace } from '../task/leave-point';
import { beginTask, saveAndLeave } from '../task/machine-fields';
import { readStamp } from '../task/records';
import type { Task } from '../task/tasks';
import { codeSpan } from '../text/markdown/inline';
import { type Origin, originOf, stillAbsent, switchCommand } from './arrival';
import { carriedSections } from './carried';
import type { HandoffContent } from './read/content';
import { type FoundHandoff, patchedFiles } from './read/find';

export interface Imported {
  id: string;
  added: number;
  /** The command that gets to the handoff's branch, if that is another. */
  switchTo?: string;
}

export async function importHandoff(
  context: Context,
  handoff: FoundHandoff,
  content: HandoffContent,
): Promise<Imported> {
  const { project } = context;
  const { stamp, branch, source } = handoff;
  const [workspace, switchTo, namesake, { all }] = await Promise.all([
    lookAtWorkspace(context),
    switchCommand(project, branch),
    stamp && findElsewhere(project, stamp.task),
    readBranches(project),
  ]);
  const tip = all.find(({ name }) => name === handoff.ref)?.commit ?? workspace.status.commit;
  const inPatch = patchedFiles(handoff);
  const patched = content.uncommitted.filter((path) => inPatch.has(path));
  const origin: Origin = { branch, commit: stamp?.commit ?? tip, patched };
  const absent = switchTo ? content.uncommitted : await stillAbsent(project, content.uncommitted, origin);
  return withTasks(context, (store) => {
    const known = store.tasks.all.find((task) => cameFrom(task, handoff, content));
    const draft = known ? store.draft(known) : store.draftInNewFile(content.goal ?? handoff.title);
    const { record } = draft;
    if (!known) {
      beginTask(draft, workspace, { adopt: false, save: false });
      record.startCommit = stamp?.startCommit ?? record.startCommit;
      const inherited = record.inherited?.filter(([path]) => !content.uncommitted.includes(path));
      record.inherited = inherited?.length ? inherited : undefined;
      // One id on both machines lets the task be handed back. A task in the store keeps its own.
      if (stamp && !namesake) record.id = stamp.task;
    }
    if (content.goal && !known?.goal) draft.setStatement('goal', content.goal);
    if (content.doneWhen && !known?.document.doneWhen.text) draft.setStatement('doneWhen', content.doneWhen);
    const added = addItems(draft, handoff, content) + addSections(draft, content);
    draft.activate();
    Object.assign(record, { handoff: { source, absent }, handoffOrigin: origin });
    if (!switchTo || !branch) saveAndLeave(draft, workspace, 'handoff-resume');
    else awaitSwitch(store, draft, branch);
    store.save(draft);
    return { id: record.id, added, switchTo };
  });
}

function cameFrom(task: Task, { stamp, path, outline }: FoundHandoff, { goal }: HandoffContent): boolean {
  if (task.id === stamp?.task) return true;
  const source = task.record?.handoff?.source;
  const isSamePath = source === path || Boolean(source?.endsWith(`:${path}`));
  const isSameGoal = Boolean(goal) && task.goal === goal;
  return (
    (isSamePath && (isSameGoal || originOf(task).branch === outline.branch)) ||
    (isSameGoal && task.branch === outline.branch)
  );
}

/**
 * A task that names no branch is at home on any that has no task of its own, so it works before the switch and after.
 * Where another task would win, it is tied to the handoff's branch at once.
 */
function awaitSwitch({ tasks, head }: TaskStore, draft: TaskDraft, branch: string): void {
  const hasRival = tasks.all.some(
    (task) => task !== draft.task && task.branch && [branch, head.branch].includes(task.branch),
  );
  if (hasRival || draft.task.branch) setMachineField(draft.splicer, 'branch', codeSpan(branch));
}

function addSections({ task, splicer }: TaskDraft, { sections }: HandoffContent): number {
  const present = new Set(carriedSections(task.document.lines).map(({ title }) => title));
  const added = sections.filter(({ title, prose }) => prose.length > 0 && !present.has(title));
  for (const { title, prose } of added)
    splicer.appendSection(
      title,
      prose.map(({ text }) => text),
    );
  return added.length;
}

/** What is here already keeps its wording, and what was forgotten here stays so. Returns how many are new. */
function addItems(draft: TaskDraft, { stamp, date }: FoundHandoff, { items }: HandoffContent): number {
  const { document, items: present } = draft.task;
  const written = new Date(stamp?.at ?? date ?? Number.NaN);
  const at = zonedTime(Number.isNaN(written.getTime()) ? draft.context.now : written);
  const wording = ({ kind, text }: ItemContent): string => `${kind} ${oneLine(text)}`;
  const byWording = new Map(present.map((item) => [wording(item), item]));
  const byId = new Map(present.map((item) => [item.id, item]));
  const settled = new Map<string, string | null>(stamp?.retired);
  let added = 0;
  for (const item of items) {
    const twin = byId.get(item.id) ?? byWording.get(wording(item));
    if (twin && item.done) settled.set(twin.id, null);
    if (twin || readStamp(document.meta, item.id)) continue;
    // No file hashes: the files here are not those that the author saw.
    const origin = { id: item.id, below: item.below, stamp: { at, by: 'handoff', commit: stamp?.commit } };
    draft.add({ ...contentOf(item), ...(stamp ? {} : withWhyOnce(item)) }, origin);
    added++;
  }
  for (const item of present.filter((candidate) => isLive(candidate) && settled.has(candidate.id))) {
    const changed = readStamp(document.meta, item.id)?.changed;
    if (changed && Date.parse(changed) > Date.parse(at)) continue;
    const supersededBy = settled.get(item.id);
    draft.change(item, supersededBy ? { supersededBy } : { done: true });
  }
  return added;
}
