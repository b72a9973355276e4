/** Lets a person tick what to keep of a proposal. Nothing is written before that. */
import { t } from '@vscode/l10n';
import type { Fields } from '../../core/operation';
import { GOAL_ID, KINDS, LISTS, listTitle, type Proposal } from '../../core/reconstruct/proposal';
import { read } from '../commands/picks';
import { type Choice, cancelBecause, chooseSeveral } from '../commands/prompts';
import type { Input, Request } from '../commands/request';

export async function collectReconstruction(_fields: Fields, request: Request): Promise<Input> {
  const { input, project, title } = request;
  if (input.accept !== undefined) return input;
  const proposal = await read<Proposal>(request, 'reconstruct', { from: input.from });
  const task = project.taskNamed(input.task);
  const choices = choicesOf({ ...proposal, goal: task?.goal.text ? null : proposal.goal });
  if (choices.length > 0)
    return { ...input, accept: true, keep: await chooseSeveral(title, t`Tick what to keep`, choices) };
  return cancelBecause(t`There is nothing to propose from past sessions, the journal, notes or git.`);
}

/** A wrong decision misleads for longest, so those and the failed attempts start unticked. */
function choicesOf(proposal: Proposal): Choice<string>[] {
  const { goal, goalSource } = proposal;
  return [
    ...(goal ? [{ value: GOAL_ID, label: goal, detail: goalSource ?? undefined, group: t`Goal`, isTicked: true }] : []),
    ...LISTS.flatMap((list) =>
      proposal[list]
        .filter(({ kind = KINDS[list] }) => kind)
        .map(({ id, text, why, source }) => ({
          value: id,
          label: text,
          description: why && !text.includes(why) ? why : undefined,
          detail: source,
          group: listTitle(list),
          isTicked: list !== 'decisions' && list !== 'attempts',
        })),
    ),
  ];
}
