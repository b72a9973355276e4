import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { listSome, oneLine, shellWord } from '../base/text';
import type { Context, Outcome } from '../operation';
import { readOpenTasks, selectTask } from '../task/tasks';
import type { Accepted } from './accept';
import { withFates } from './fates';
import { GOAL_ID, isEmpty, LISTS, listTitle, NO_ID, type Proposal, type Suggestion } from './proposal';
import { propose, proposeFrom } from './propose';

type Reconstructed = Proposal & { accepted?: Accepted };

export async function reconstruct(
  { from, accept, keep, task }: { from?: string; accept: boolean; keep: string[]; task?: string },
  context: Context,
): Promise<Outcome<Reconstructed>> {
  if (keep.length > 0 && !accept) throw new LeftoffError('bad-input', t`--keep says what --accept writes. Give both.`);
  const proposed = from ? await proposeFrom(context, from) : await propose(context);
  const proposal = withFates(proposed, selectTask(await readOpenTasks(context.project), task));
  const ids = [...(proposal.goal ? [GOAL_ID] : []), ...LISTS.flatMap((list) => proposal[list].map(({ id }) => id))];
  const unknown = keep.find((id) => id !== NO_ID && !ids.includes(id));
  if (unknown) {
    throw new LeftoffError(
      'bad-input',
      t`No suggestion has the id "${unknown}". The sources may have changed, so look at the proposal again.`,
    );
  }
  if (isEmpty(proposal)) {
    const text = from
      ? t`${from} names no goal, open step or decision.`
      : t`Nothing shows what you were working on: no past session, journal, note or work in git. Start a task with: leftoff start <goal>`;
    return { data: proposal, text: [text, ...remarks(proposal)].join('\n') };
  }
  if (!accept) return { data: proposal, text: describe(proposal, from) };
  const accepted = await (await import('./accept')).accept(context, proposal, { keep, task });
  const text =
    accepted.added > 0
      ? t`Suggestions written to ${accepted.path}: ${accepted.added}.`
      : t`The proposal has nothing new for the task.`;
  return { data: { ...proposal, accepted }, text };
}

function describe(proposal: Proposal, from: string | undefined): string {
  const noted = (source: string, isRejected?: boolean): string => (isRejected ? t`${source}; rejected before` : source);
  const line = ({ id, text, why, source, fate }: Suggestion, hasId: boolean): string => {
    const reason = why && !text.includes(why) ? ` — ${oneLine(why)}` : '';
    return `- ${oneLine(text)}${reason} (${noted(source, fate === 'rejected')})${hasId ? ` [${id}]` : ''}`;
  };
  const command = `leftoff reconstruct${from ? ` --from ${shellWord(from)}` : ''} --accept`;
  return [
    proposal.goal
      ? [t`Suggested goal: ${oneLine(proposal.goal)} (${noted(proposal.goalSource ?? '', proposal.isGoalRejected)})`]
      : [],
    ...LISTS.filter((list) => proposal[list].length > 0).map((list) => [
      listTitle(list),
      ...proposal[list].map((each) => line(each, list !== 'state' || Boolean(each.kind))),
    ]),
    [
      ...remarks(proposal),
      t`These are quotes, and nothing is written yet. To keep them all: ${command}`,
      t`To keep some, add --keep goal and --keep <id> for each.`,
    ],
  ]
    .filter((block) => block.length > 0)
    .map((block) => block.join('\n'))
    .join('\n\n');
}

function remarks({ alreadyDone, older, leftOut, unreadable = [] }: Proposal): string[] {
  return [
    ...unreadable,
    ...alreadyDone.map(({ text, source }) => t`Left out as done: ${oneLine(text)} (${source})`),
    ...(older.length > 0
      ? [t`Passed over as older: ${listSome(older, 5)}. --from reads a file whatever its age.`]
      : []),
    ...(leftOut > 0 ? [t`Further suggestions, over the limit: ${leftOut}.`] : []),
  ];
}
