import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { wholeNumber } from '../base/whole-number';
import { parsePeriod } from '../text/dates';
import { type Filters, KINDS, type Kind } from './model';

export type TypedFilters = Partial<Record<'kind' | 'agent' | 'branch' | 'since' | 'until', string>> & {
  allProjects?: boolean;
};

const DEFAULT_LIMIT = 10;
const MAX_LIMIT = 1000;

export function readFilters({ kind, agent, branch, since, until }: TypedFilters, now: Date): Filters {
  return {
    kinds: kind
      ?.split(/[\s,]+/)
      .filter(Boolean)
      .map(kindNamed),
    agent: agent?.toLowerCase(),
    branch,
    since: since ? parsePeriod(since, now).from : undefined,
    until: until ? parsePeriod(until, now).to : undefined,
  };
}

export function readLimit(typed: string | undefined): number {
  return Math.min(wholeNumber('--limit', typed ?? DEFAULT_LIMIT), MAX_LIMIT);
}

function kindNamed(name: string): Kind {
  const kind = KINDS.find((each) => each === name.toLowerCase().replace(/s$/, ''));
  if (kind) return kind;
  throw new LeftoffError('bad-input', t`There is no kind "${name}". The kinds are: ${KINDS.join(', ')}.`);
}
