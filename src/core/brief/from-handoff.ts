import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { openProject } from '../base/project/project';
import { clip } from '../base/secrets/mask';
import { count, shellWord } from '../base/text';
import { type Difference, findDifferences, TAKE_ALL, takeDifferences } from '../handoff/differences';
import { type Imported, importHandoff } from '../handoff/import';
import { readContent } from '../handoff/read/content';
import { openHandoff } from '../handoff/read/source';
import { type Context, lookAgain, type Outcome } from '../operation';
import { readOpenTasks } from '../task/tasks';
import { assertNoConflict } from '../text/markdown/lines';
import { type Resumed, resume } from './resume';

export async function resumeHandoff(
  input: { source?: string; take: string[] },
  context: Context,
): Promise<Outcome<Resumed & Imported & { source: string; differences: Difference[] }>> {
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

  const taken = input.take.length > 0 ? await takeDifferences(lookAgain(context), id, content, input.take) : 0;
  const project = await openProject(context.project.root);
  const tasks = await readOpenTasks(project);
  const isActive = tasks.active?.id === id;
  // The brief is that of the imported task, even where this branch has one of its own.
  tasks.active = tasks.all.find((task) => task.id === id);
  // Only in Leftoff's own handoffs does an item keep its id when it is reworded.
  const found = handoff.stamp && tasks.active ? findDifferences(context, tasks.active, content) : [];
  const differences = found.map(({ id, here, there }) => ({ id, here, there }));
  // A leave point on this branch would make the switch look like drift.
  const { data, text } = await resume({ peek: Boolean(switchTo) }, { ...context, project });
  const lines = [
    t`Imported ${count(added, 'new item')} from ${source}.`,
    taken > 0 && t`Took ${count(taken, 'rewording')}. "leftoff undo" brings back yours.`,
    ...describeDifferences(differences, source),
    switchTo && t`Its work is on another branch. To get there: ${switchTo}`,
    !isActive && t`This branch has a task of its own. Until you switch, add --task ${id} to reach the imported one.`,
  ];
  return {
    data: { ...data, ...imported, source, differences },
    text: `${lines.filter(Boolean).join('\n')}\n\n${text}`,
  };
}

function describeDifferences(differences: Difference[], source: string): string[] {
  if (differences.length === 0) return [];
  return [
    t`The handoff words these differently. Yours were kept:`,
    ...differences.flatMap(({ id, here, there }) => [
      `- [${id}]`,
      `  ${t`Yours: ${clip(here, 600)}`}`,
      `  ${t`Theirs: ${clip(there, 600)}`}`,
    ]),
    t`To take theirs: leftoff handoff resume ${shellWord(source)} --take ${TAKE_ALL} (or --take <id> for each)`,
  ];
}
