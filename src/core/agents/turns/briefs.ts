/** What an agent is given when it wakes up. Giving it changes nothing: a run about something else is no resume. */

import { askGitEarly, draftBrief } from '../../brief/brief';
import { taskParts } from '../../brief/parts/task';
import { fitParts } from '../../brief/sections/budget';
import { briefText } from '../../brief/sections/text';
import type { ClientName } from '../../clients/clients';
import type { Context } from '../../operation';
import { readOpenTasks } from '../../task/tasks';
import { instructionsFor, whereIsLeftoff } from '../install/instructions';
import { render } from './fence';

const LABEL = "The user's request comes first.";
const SUBAGENT_LABEL = 'This is the task behind your assignment. Your assignment comes first.';
const MOST_BYTES = 9500;
/** A smaller budget goes to the brief alone. */
const BYTES_FOR_INSTRUCTIONS = 2000;
const SUBAGENT_BYTES = 1200;

export async function sessionBrief(context: Context): Promise<string> {
  const { project, actor } = context;
  const { briefBytes } = project.settings;
  const instructions = instructionsFor(actor.name as ClientName);
  const text = briefBytes >= BYTES_FOR_INSTRUCTIONS ? `${instructions} ${LABEL}` : LABEL;
  askGitEarly(project);
  const frame = Buffer.byteLength(render({ text, data: '' }));
  const brief = (await draftBrief(context)).within(Math.min(briefBytes, MOST_BYTES), frame);
  const hasWork = brief.sections.some(({ title, priority }) => title && priority !== 'background');
  return render(hasWork ? { text, data: briefText(brief) } : { text: `There is nothing to resume. ${instructions}` });
}

/** A file that no command has changed yet has no lasting id. */
export async function briefedTask({ project }: Context): Promise<string | undefined> {
  return (await readOpenTasks(project)).active?.record?.id;
}

/** Whoever clears the context wants it empty. */
export async function openTaskLine({ project, actor }: Context): Promise<string | undefined> {
  const { active } = await readOpenTasks(project);
  const where = whereIsLeftoff(actor.name as ClientName);
  const text = `A task is open here. If the user asks to continue it, run \`leftoff resume\`. ${where}`;
  return active && render({ text });
}

/** For a session that starts in a submodule or above several repositories, where nothing is recorded. */
export async function nearbyBrief(roots: string[]): Promise<string | undefined> {
  const nearby = await (await import('../../brief/parts/nearby')).nearbyPart(roots);
  const data = briefText({ title: '', sections: fitParts([nearby], SUBAGENT_BYTES) });
  return data ? render({ text: LABEL, data }) : undefined;
}

export async function subagentBrief(context: Context): Promise<string | undefined> {
  const { purpose, settled } = taskParts(context, (await readOpenTasks(context.project)).active, []);
  const data = briefText({ title: '', sections: fitParts([...purpose, ...settled], SUBAGENT_BYTES) });
  return data ? render({ text: SUBAGENT_LABEL, data }) : undefined;
}
