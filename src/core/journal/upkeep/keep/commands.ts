/** `log keep` and `log keep-all`: propose, preview, and with `yes` move. */

import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../../../base/errors';
import { readBranches } from '../../../base/git/branches';
import { readHead } from '../../../base/git/status';
import type { Project } from '../../../base/project/project';
import type { Context, Outcome } from '../../../operation';
import { listJournalFiles } from '../../files';
import { journalPath, requireJournal } from '../../folder';
import { logNameFor } from '../../log/names';
import { type LoggedBranch, loggedBranches } from '../branch-states';
import { rewriteJournal } from '../change';
import { applyPlan } from './apply';
import { branchLines, movingLines, proposalLines } from './describe';
import { type Group, type PlannedGroup, readPlan, resolvePlan } from './plan';
import { type ProposedGroup, propose } from './propose';
import { referencesTo, type Stock, takeStock } from './stock';

export interface Proposal {
  applied: false;
  groups: ProposedGroup[];
  branches: LoggedBranch[];
}

export interface KeptGroup extends PlannedGroup {
  /** From the root, like the other paths. */
  path: string;
  count: number;
  isAddition: boolean;
}

export interface Kept {
  applied: true;
  groups: KeptGroup[];
  branches: LoggedBranch[];
  removed: string[];
  backup?: string;
}

type KeepInput = Partial<Record<'plan' | 'name' | 'from' | 'to' | 'desc', string>> & { yes: boolean };

export function keepRounds(input: KeepInput, context: Context): Promise<Outcome<Proposal | Kept>> {
  return keep(input, context, false);
}

export function keepAllRounds(input: KeepInput, context: Context): Promise<Outcome<Proposal | Kept>> {
  return keep(input, context, true);
}

async function keep(input: KeepInput, context: Context, acrossAll: boolean): Promise<Outcome<Proposal | Kept>> {
  const { project } = context;
  const found = requireJournal(project);
  const given = planIn(input, context.folder);
  const [head, { all }, branches] = await Promise.all([
    readHead(project),
    readBranches(project),
    acrossAll ? loggedBranches(project, found, listJournalFiles(project, found)) : [],
  ]);
  const stockIn = (folder: string): Stock => takeStock(project, folder, logNameFor(project, folder, head), acrossAll);
  const branchNames = all.map(({ name }) => name);
  const proposal = (stock: Stock): ProposedGroup[] => propose(stock, branches, branchNames);
  if (!input.yes) {
    const stock = stockIn(found);
    if (given) {
      const moving = movingLines(summaryOf(project, stock, resolvePlan(stock, given)));
      throw new ConfirmationNeeded([t`This moves requests with their replies, after a backup:`, ...moving].join('\n'));
    }
    const groups = proposal(stock);
    return {
      data: { applied: false, groups, branches },
      text: [...branchLines(branches), ...proposalLines(groups, acrossAll)].join('\n'),
    };
  }
  const data = await rewriteJournal(context, (journal, folder): Kept => {
    const stock = stockIn(folder);
    const groups = resolvePlan(stock, given ?? proposal(stock));
    const done = groups.length > 0 ? applyPlan({ journal, folder, head, stock, branches }, groups) : { removed: [] };
    return { applied: true, groups: summaryOf(project, stock, groups), branches, ...done };
  });
  const moved = data.groups.reduce((sum, { count }) => sum + count, 0);
  const lines = [
    t`Kept requests: ${moved}.`,
    ...movingLines(data.groups),
    ...data.removed.map((path) => t`Removed ${path}, which was left empty.`),
    ...branchLines(branches),
    ...(data.backup ? [t`Backup: ${data.backup}`] : []),
  ];
  return { data, text: lines.join('\n') };
}

function planIn({ plan, name, from, to = from, desc }: KeepInput, folder: string): PlannedGroup[] | undefined {
  if (!(name || to || desc)) return plan ? readPlan(plan, folder) : undefined;
  if (name && from && !plan) return [{ name, description: desc, rounds: [`${from}-${to}`] }];
  throw new LeftoffError('bad-input', t`Give either --name with --from and --to, or --plan.`);
}

function summaryOf(project: Project, stock: Stock, groups: readonly Group[]): KeptGroup[] {
  return groups.map(({ name, file, description, existing, rounds }) => ({
    name,
    path: journalPath(project, file),
    description,
    rounds: referencesTo(stock, rounds),
    count: rounds.length,
    isAddition: Boolean(existing),
  }));
}
