import { t } from '@vscode/l10n';
import { count } from '../../core/base/text';
import type { Severity } from '../../core/checks/finding';
import type { KeyedFinding } from '../../core/checks/findings';
import { type Item, liveItems } from '../../core/task/item';
import type { ShownTask } from '../background/state';
import { remediesFor } from '../findings/remedies';
import type { ProjectModel } from '../projects/project-model';
import { itemRow } from './item-rows';
import type { RowContent } from './row';

const COLORS: Record<Severity, string> = {
  error: 'problemsErrorIcon.foreground',
  warning: 'problemsWarningIcon.foreground',
  info: 'problemsInfoIcon.foreground',
};
const MOST_UNGROUPED = 3;

/** Information, such as ordinary work in progress, does not count. */
export function openRiskCount({ task, findings }: ProjectModel): number {
  return liveItems(task?.items ?? [], 'risk').length + findings.filter(({ severity }) => severity !== 'info').length;
}

export function riskRows({ task, findings }: ProjectModel): RowContent[] {
  const risks = (task?.items ?? []).filter(({ kind }) => kind === 'risk');
  const rows = (chosen: Item[]): RowContent[] => (task ? chosen.map((risk) => riskRow(task, risk)) : []);
  const open = liveItems(risks, 'risk').sort((a, b) => Number(b.blocker) - Number(a.blocker));
  const settled = rows(risks.filter((risk) => !open.includes(risk)));
  return [
    ...rows(open),
    ...findingRows(findings),
    ...(settled.length > 0
      ? [{ key: 'settled', text: t`Settled`, description: String(settled.length), icon: 'pass', children: settled }]
      : []),
  ];
}

function riskRow(task: ShownTask, risk: Item): RowContent {
  const row = itemRow(task, risk);
  if (risk.done) return row;
  if (risk.blocker) return { ...row, text: t`Blocker: ${risk.text}`, icon: 'stop-circle', color: COLORS.error };
  return { ...row, color: COLORS.warning };
}

function findingRows(findings: KeyedFinding[]): RowContent[] {
  const isFile = ({ code, path }: KeyedFinding): boolean => code === 'uncommitted-work' && Boolean(path);
  const files = findings.filter(isFile);
  if (files.length <= MOST_UNGROUPED) return findings.map(findingRow);
  const lead = t`Not committed: ${''}`;
  const group = {
    key: 'uncommitted',
    text: t`Not committed: ${count(files.length, 'file')}`,
    icon: 'info',
    color: COLORS.info,
    children: files.map((file) => ({ ...findingRow(file), text: file.message.replace(lead, '') })),
  };
  return [...findings.filter((finding) => !isFile(finding)).map(findingRow), group];
}

function findingRow(finding: KeyedFinding): RowContent {
  const { code, severity, message, path, line, item, key, fix, command, evidence = [] } = finding;
  const fixes = remediesFor(finding);
  return {
    key: [code, path, item].join(' '),
    text: message,
    details: [
      ...evidence.filter((entry) => !message.includes(entry)),
      ...fixes.map(({ title }) => t`Fix: ${title}`),
      `${severity}, ${code}`,
    ],
    icon: severity,
    color: COLORS[severity],
    place: path ? { path, line } : undefined,
    actions: {
      applyFix: fix && { fixes: [fix] },
      chooseFix: fixes.length > 1 && { fixes },
      copyCommand: Boolean(command) && { command },
      dismiss: Boolean(key) && { key },
    },
  };
}
