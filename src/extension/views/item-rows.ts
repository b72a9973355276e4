import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { term } from '../../core/base/terms';
import { citationsOf, parseCitation } from '../../core/task/citations';
import type { ClaimState } from '../../core/task/claims/state';
import type { Item } from '../../core/task/item';
import { KINDS } from '../../core/task/kinds';
import type { ShownTask } from '../background/state';
import type { RowContent } from './row';

/** A click reveals the item's line in the task file. */
export function itemRow(task: ShownTask, item: Item): RowContent {
  const { id, kind, text, done, line, why, insteadOf, deviatesFrom, run, status, files, details } = item;
  const citations = citationsOf(item);
  const canSettle = kind === 'risk' || kind === 'question' || kind === 'constraint';
  const labelled = {
    [t('Why')]: why,
    [t('Instead of')]: insteadOf,
    [t('Deviates from')]: deviatesFrom,
    [t('Run')]: run,
    [t('Status')]: status,
  };
  return {
    key: id,
    text,
    description: done && canSettle ? t`settled` : files.map((file) => posix.basename(file)).join(', '),
    details: [
      ...Object.entries(labelled).map(([label, value]) => value && t`${label}: ${value}`),
      ...details,
      ...files,
    ],
    icon: done && canSettle ? 'pass' : KINDS[kind].icon,
    place: { path: task.path, line },
    actions: {
      edit: { id },
      forget: { id },
      openCitedFile: citations.length > 0 && { citations },
      resolve: canSettle && !done && { id },
      reopen: done && { id },
    },
  };
}

const CLAIM_ICONS: Record<ClaimState, string> = {
  unverified: KINDS.claim.icon,
  verified: 'pass',
  failed: 'error',
  stale: 'history',
};

export function claimRow(task: ShownTask, claim: Item, state: ClaimState | undefined): RowContent {
  const row = itemRow(task, claim);
  const actions = { ...row.actions, verifyClaim: { id: claim.id } };
  return { ...row, actions, description: state && term(state), icon: CLAIM_ICONS[state ?? 'unverified'] };
}

export function fileRow(citation: string): RowContent {
  return { key: citation, text: citation, icon: 'file', place: parseCitation(citation) };
}
