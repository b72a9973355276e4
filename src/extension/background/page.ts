import { readStatus } from '../../core/base/git/status';
import { maskDeep } from '../../core/base/secrets/mask';
import { askGitEarly, draftBrief } from '../../core/brief/brief';
import type { Brief } from '../../core/brief/sections/part';
import { agentLabel } from '../../core/clients/clients';
import type { Context } from '../../core/operation';
import { liveItems } from '../../core/task/item';
import { placesOf } from '../../core/task/leave-point';
import { type Place, readStamp } from '../../core/task/records';
import { readOpenTasks } from '../../core/task/tasks';
import { type Edit, readLastEdits } from '../../core/trail/edits';
import { readLastCommands, type TerminalCommand } from '../../core/trail/terminal';

/** A session is long, so even a page quotes only what tells the most. */
const QUOTED_BYTES = 4000;

/** All that the brief's page shows. */
export interface Page extends Brief {
  taskId?: string;
  branch?: string;
  /** Changes with a commit or a stash. */
  gitState: string;
  /** The files to reopen, the one for the front first. */
  places: Place[];
  edits: Edit[];
  commands: TerminalCommand[];
  /** The agent's session that it quotes. */
  session?: { id: string; label: string; isUnfinished: boolean; isAfterNote: boolean };
}

/** It changes nothing. With `taskId` it tells of that task, although the branch has another. */
export async function readPage(context: Context, taskId?: string): Promise<Page> {
  const { project } = context;
  const reading = Promise.all([readStatus(project), readLastEdits(project), readLastCommands(project)]);
  // If it fails, it does so below.
  reading.catch(() => {});
  askGitEarly(project);
  const tasks = await readOpenTasks(project);
  tasks.active = tasks.all.find(({ id }) => id === taskId) ?? tasks.active;
  const task = tasks.active;
  const [{ work, whole }, [status, edits, commands]] = await Promise.all([draftBrief(context), reading]);
  const note = task && liveItems(task.items, 'note').at(-1);
  const notedAt = Date.parse((note && readStamp(task.document.meta, note.id)?.at) ?? '');
  return {
    ...maskDeep(whole(QUOTED_BYTES)),
    taskId: task?.id,
    branch: status.branch,
    gitState: `${status.commit} ${status.stashes}`,
    places: placesOf(project, task, status),
    edits,
    commands,
    session: work && {
      id: work.id,
      label: agentLabel(work.agent),
      isUnfinished: Boolean(work.halt || work.question),
      isAfterNote: !note || Date.parse(work.askedAt ?? work.endedAt) > notedAt,
    },
  };
}
