/** What an agent is given when it wakes up. Giving it changes nothing: a run about something else is no resume. */

import { withoutBackground } from '../../brief/background';
import { fitBrief } from '../../brief/budget';
import type { ClientName } from '../../clients/clients';
import type { Context } from '../../operation';
import { askGitEarly, buildBrief } from '../../resume/brief';
import { taskParts } from '../../resume/brief-task';
import { readOpenTasks } from '../../task/tasks';
import { instructionsFor, whereIsLeftoff } from '../install/instructions';
import { render } from './fence';

const LABEL = "This is where this project's work was left. The user's request comes first.";
const SUBAGENT_LABEL = 'This is the task behind your assignment. Your assignment comes first.';
const MOST_BYTES = 9500;
/** A smaller budget goes to the brief alone. */
const BYTES_FOR_INSTRUCTIONS = 2000;
const SUBAGENT_BYTES = 1200;

export async function sessionBrief(context: Context): Promise<string> {
  const { project, actor } = context;
  const hasRoom = project.settings.briefBytes >= BYTES_FOR_INSTRUCTIONS;
  const text = hasRoom ? `${instructionsFor(actor.name as ClientName)} ${LABEL}` : LABEL;
  askGitEarly(project);
  const frame = Buffer.byteLength(render({ text, data: '' }));
  const bytes = Math.min(project.settings.briefBytes, MOST_BYTES) - frame;
  return render({ text, data: withoutBackground(await buildBrief(context, [], [], bytes)) });
}

/** Whoever clears the context wants it empty. */
export async function openTaskLine({ project, actor }: Context): Promise<string | undefined> {
  const { active } = await readOpenTasks(project);
  const where = whereIsLeftoff(actor.name as ClientName);
  const text = `A task is open here. If the user asks to continue it, run \`leftoff resume\`. ${where}`;
  return active && render({ text });
}

export async function subagentBrief(context: Context): Promise<string | undefined> {
  const { leading, rest } = taskParts(context, (await readOpenTasks(context.project)).active, []);
  const data = fitBrief([...leading, ...rest.slice(0, 2)], SUBAGENT_BYTES);
  return data ? render({ text: SUBAGENT_LABEL, data }) : undefined;
}
