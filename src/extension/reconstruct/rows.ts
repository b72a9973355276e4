/** The Task view of someone who has no task, and has left traces of one. */
import { t } from '@vscode/l10n';
import { LISTS, listTitle, type Proposal, type Quote } from '../../core/reconstruct/proposal';
import type { RowContent } from '../views/row';

export function proposalRows(proposal: Proposal): RowContent[] {
  const { goal, goalSource } = proposal;
  const quoteRow = ({ text, why, source, path, line }: Quote, index: number): RowContent => ({
    key: String(index),
    text,
    description: source,
    details: [why && !text.includes(why) ? why : undefined, source],
    place: path ? { path, line } : undefined,
  });
  const lists = LISTS.filter((list) => proposal[list].length > 0).map((list) => ({
    key: `suggested ${list}`,
    text: listTitle(list),
    description: t`${proposal[list].length} suggested`,
    children: proposal[list].map(quoteRow),
    isExpanded: list !== 'decisions' && list !== 'attempts' && proposal[list].length <= 8,
  }));
  return [
    {
      key: 'suggested goal',
      text: goal ?? t`Where you seem to have left off`,
      description: t`suggested`,
      details: [goalSource ?? undefined],
      icon: 'lightbulb',
      click: ['reconstruct', {}],
    },
    { key: 'keep', text: t`Choose what to keep…`, icon: 'checklist', click: ['reconstruct', {}] },
    { key: 'start', text: t`Start another task…`, icon: 'add', click: ['start', {}] },
    ...lists,
  ];
}
