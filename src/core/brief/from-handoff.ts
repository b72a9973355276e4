import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { openProject } from '../base/project/project';
import { count } from '../base/text';
import { type Imported, importHandoff } from '../handoff/import';
import { readContent } from '../handoff/read/content';
import { openHandoff } from '../handoff/read/source';
import type { Context, Outcome } from '../operation';
import { readOpenTasks } from '../task/tasks';
import { assertNoConflict } from '../text/markdown/lines';
import { type Resumed, resume } from './resume';

export async function resumeHandoff(
  input: { source?: string },
  context: Context,
): Promise<Outcome<Resumed & Imported & { source: string }>> {
  const handoff = await openHandoff(context, input.source);
  const { source, outline } = handoff;
  assertNoConflict(source, outline.problems);
  const content = readContent(handoff);
  if (!content.goal && content.items.length === 0 && !handoff.stamp) {
    throw new LeftoffError(
      'bad-input',
      t`${source} has no goal, step or decision under a heading that Leftoff knows, such as "## What's NOT Done".`,
    );
  }
  const imported = await importHandoff(context, handoff, content);
  const { id, added, switchTo } = imported;

  const project = await openProject(context.project.root);
  const tasks = await readOpenTasks(project);
  const isActive = tasks.active?.id === id;
  // The brief is that of the imported task, even where this branch has one of its own.
  tasks.active = tasks.all.find((task) => task.id === id);
  // A leave point on this branch would make the switch look like drift.
  const { data, text } = await resume({ peek: Boolean(switchTo) }, { ...context, project });
  const lines = [
    t`Imported ${count(added, 'new item')} from ${source}.`,
    switchTo && t`Its work is on another branch. To get there: ${switchTo}`,
    !isActive && t`This branch has a task of its own. Until you switch, add --task ${id} to reach the imported one.`,
  ];
  return { data: { ...data, ...imported, source }, text: `${lines.filter(Boolean).join('\n')}\n\n${text}` };
}
