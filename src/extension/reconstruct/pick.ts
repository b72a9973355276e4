/** Lets a person tick what to keep of a proposal. Nothing is written before that. */
import { t } from '@vscode/l10n';
import type { Fields } from '../../core/operation';
import { GOAL_ID, KINDS, LISTS, listTitle, NO_ID, type Proposal } from '../../core/reconstruct/proposal';
import { read } from '../commands/picks';
import { type Choice, cancelBecause, chooseSeveral } from '../commands/prompts';
import type { Input, Request } from '../commands/request';

export async function collectReconstruction(_fields: Fields, request: Request): Promise<Input> {
  const { input, project, title } = request;
  if (input.accept !== undefined) return input;
  const proposal = await read<Proposal>(request, 'reconstruct', { from: input.from, task: input.task });
  const task = project.taskNamed(input.task);
  const choices = choicesOf({ ...proposal, goal: task?.goal.text ? null : proposal.goal });
  if (choices.length === 0)
    cancelBecause(t`There is nothing to propose from past sessions, the journal, notes or git.`);
  // Only a task can remember that everything was rejected.
  const keep = await chooseSeveral(title, t`Tick what to keep`, choices, { mayBeNone: Boolean(task) });
  return { ...input, accept: true, keep: keep.length > 0 ? keep : [NO_ID] };
}

/** A wrong decision misleads for longest, so those, the failed attempts and what was rejected before start unticked. */
function choicesOf(proposal: Proposal): Choice<string>[] {
  const { goal, goalSource, isGoalRejected } = proposal;
  return [
    ...(goal
      ? [{ value: GOAL_ID, label: goal, detail: goalSource ?? undefined, group: t`Goal`, isTicked: !isGoalRejected }]
      : []),
    ...LISTS.flatMap((list) =>
      proposal[list]
        .filter(({ kind = KINDS[list], fate }) => kind && fate !== 'accepted')
        .map(({ id, text, why, source, fate }) => ({
          value: id,
          label: text,
          description: why && !text.includes(why) ? why : undefined,
          detail: source,
          group: listTitle(list),
          isTicked: !fate && list !== 'decisions' && list !== 'attempts',
        })),
    ),
  ];
}
