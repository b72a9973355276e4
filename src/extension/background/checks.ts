import { maskDeep } from '../../core/base/secrets/mask';
import { collectFindings, type KeyedFinding } from '../../core/checks/findings';
import type { Context } from '../../core/operation';
import type { Proposal } from '../../core/reconstruct/proposal';
import { type ClaimState, claimState } from '../../core/task/claims/state';
import { liveItems } from '../../core/task/item';
import { readOpenTasks } from '../../core/task/tasks';
import { lookAtDisk } from './work';

/** What depends on the content of the user's files. */
export interface Checks {
  findings: KeyedFinding[];
  /** Of the active task, by id. */
  claims: Map<string, ClaimState>;
  /** Where there is no task, and more than git to go by. */
  proposal?: Proposal;
}

export async function readChecks(context: Context): Promise<Checks> {
  const { project } = context;
  const [found] = await Promise.all([collectFindings(context), lookAtDisk(project)]);
  const findings = maskDeep(found);
  const { active } = await readOpenTasks(project);
  const claims = new Map<string, ClaimState>();
  for (const claim of liveItems(active?.items ?? [], 'claim')) {
    if (active) claims.set(claim.id, await claimState(project, active, claim));
  }
  const proposal =
    !active && project.isTrusted ? await (await import('../../core/reconstruct/propose')).propose(context) : undefined;
  return { findings, claims, proposal: proposal?.sources.length ? proposal : undefined };
}
