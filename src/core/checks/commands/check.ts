import { t } from '@vscode/l10n';
import { groupBy } from '../../base/group';
import { term } from '../../base/terms';
import { count, padded } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { readDismissals } from '../dismissals';
import type { Finding } from '../finding';
import { collectFindings, type KeyedFinding } from '../findings';
import { remediesOf } from '../fix-command';
import { applyShipGate } from './ship';

type ReportedFinding = Omit<KeyedFinding, 'path' | 'line' | 'basis' | 'isRoutine'> & {
  path: string | null;
  line: number | null;
  /** The command line of the first remedy. */
  next?: string;
};

const MAX_LINES_PER_CODE = 20;

export async function check(
  { ship, all }: { ship: boolean; all: boolean },
  context: Context,
): Promise<Outcome<{ findings: ReportedFinding[] }>> {
  const mayRunDocker = !context.actor.session && !context.actor.isAgent;
  const found = await collectFindings(context, { withDismissed: ship || all, mayRunDocker });
  const findings = ship ? await applyShipGate(context, found, readDismissals(context.project)) : found;
  const amount = (severity: Finding['severity']): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const errors = amount('error');
  const verdict = errors > 0 ? t`Not ready to ship: ${count(errors, 'thing')} to settle.` : t`Ready to ship.`;
  const tally =
    findings.length > 0
      ? t`${count(errors, 'error')}, ${count(amount('warning'), 'warning')}. To hide a finding: leftoff dismiss <key>`
      : t`Nothing to report.`;
  return {
    data: { findings: findings.map(reported) },
    text: [listed(findings), ship ? verdict : tally].filter(Boolean).join('\n\n'),
    failed: errors > 0,
  };
}

function reported(finding: KeyedFinding): ReportedFinding {
  const { basis, isRoutine, path = null, line = null, ...rest } = finding;
  return { ...rest, path, line, next: remediesOf(finding)[0]?.command };
}

function listed(findings: KeyedFinding[]): string {
  const byCode = [...groupBy(findings, ({ code }) => code).values()];
  const firsts = new Set(byCode.flatMap((group) => group.slice(0, MAX_LINES_PER_CODE)));
  const shown = findings.filter((finding) => firsts.has(finding));
  const hidden = findings.length - shown.length;
  return [
    ...shown.map(findingText),
    ...(hidden > 0 ? [t`…and ${hidden} more of the same kinds; --json lists all.`] : []),
  ].join('\n');
}

function findingText(finding: KeyedFinding): string {
  const { severity, code, message, path, line, key } = finding;
  const place = path && line ? `${path}:${line}  ` : '';
  const remedies = remediesOf(finding).map(({ title, command }) => `\n        ${t`${title}: ${command}`}`);
  return `${padded(term(severity), 7)} ${place}${message}  [${code} ${key}]${remedies.join('')}`;
}
