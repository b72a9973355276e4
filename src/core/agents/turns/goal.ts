/** A task that was opened by recording knows only its branch. The session knows what was asked. */
import { shorten } from '../../base/text';
import { journalOfBranch } from '../../journal/rounds';
import type { OpenRound, SessionKey } from '../../journal/sessions/session';
import type { Context } from '../../operation';
import { readOpenTasks, type Task } from '../../task/tasks';
import { listFinished } from '../../task/vault';

const SOURCE = 'the request';
const ROUNDS_READ = 20;
const MOST_CHARACTERS = 120;

/** Call it when the session has recorded something in `round`. */
export async function suggestRequestAsGoal(context: Context, session: SessionKey, round: OpenRound): Promise<void> {
  if (!isUnnamed((await readOpenTasks(context.project)).active)) return;
  const text = await firstRequest(context, session, round);
  if (!text) return;
  await (await import('../../task/change')).withTasks(context, (store) => {
    const { active } = store.tasks;
    if (!isUnnamed(active)) return;
    const draft = store.draft(active);
    draft.record.suggestedGoal = { text: shorten(text, MOST_CHARACTERS), source: SOURCE };
    store.save(draft);
  });
}

function isUnnamed(task: Task | undefined): task is Task {
  const suggested = task?.record?.suggestedGoal;
  return Boolean(suggested && !task.goal && suggested.source !== SOURCE);
}

/** What was asked before the last task was finished is about that one. */
async function firstRequest(context: Context, { id }: SessionKey, round: OpenRound): Promise<string | undefined> {
  const { openingOf, requestIn } = await import('../../reconstruct/session/prompts');
  const [finished] = listFinished(context.project);
  const since = Date.parse(finished?.record?.finished ?? '') || 0;
  const earlier = (journalOfBranch(context, round.head)?.closedRounds(ROUNDS_READ) ?? [])
    .filter(({ session, at }) => session === id && Date.parse(at) >= since)
    .reverse();
  const prompts = [...earlier, round].flatMap(({ input, segments }) => [
    input,
    ...segments.flatMap(({ kind, text }) => (kind === 'answer' ? text : [])),
  ]);
  return prompts.map(requestIn).find(Boolean) ?? prompts.map(openingOf).find(Boolean);
}
