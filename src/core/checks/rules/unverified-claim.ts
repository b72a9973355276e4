import { t } from '@vscode/l10n';
import { term } from '../../base/terms';
import { listSome } from '../../base/text';
import { changedUnderClaim, claimState } from '../../task/claims/state';
import { liveItems } from '../../task/item';
import { quoted } from '../../task/quoted';
import { readStamp } from '../../task/records';
import type { Finding, Situation } from '../finding';

const SEVERITIES = { unverified: 'info', stale: 'warning', failed: 'error' } as const;

/** It only reads results. No rule ever runs a claim's command. */
export async function unverifiedClaim({ project, tasks: { active } }: Situation): Promise<Finding[]> {
  if (!active) return [];
  const findings = liveItems(active.items, 'claim').map(async (claim): Promise<Finding[]> => {
    const state = await claimState(project, active, claim);
    if (state === 'verified') return [];
    const evidence = state === 'stale' ? await changedUnderClaim(project, active, claim) : [];
    const vouched = readStamp(active.document.meta, claim.id)?.vouched;
    const verdict = {
      unverified: t`is not verified`,
      failed: t`failed its check`,
      stale: t`is stale: ${listSome(evidence.map(term), 3)} changed since it was verified`,
    }[state];
    return [
      {
        code: 'unverified-claim',
        severity: SEVERITIES[state],
        message: t`The claim ${quoted(claim)} ${verdict}.`,
        path: active.path,
        line: claim.line,
        item: claim.id,
        evidence,
        basis: vouched && [vouched, evidence].join(),
        fix: { title: t`Verify it`, operation: 'verifyClaim', input: { id: claim.id } },
      },
    ];
  });
  return (await Promise.all(findings)).flat();
}
