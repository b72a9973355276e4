import { posix } from 'node:path';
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

/** Information, such as ordinary work in progress, does not count. */
export function openRiskCount({ task, findings }: ProjectModel): number {
  return liveItems(task?.items ?? [], 'risk').length + findings.filter(({ severity }) => severity !== 'info').length;
}

export function hasRiskRows({ task, findings }: ProjectModel): boolean {
  return Boolean(task?.items.some(({ kind }) => kind === 'risk')) || !findings.every(isMereNews);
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

/** What happened since the user left is the brief's to tell, unless it is a loss or something can be done about it. */
function isMereNews({ code, severity, fix, command, isRoutine }: KeyedFinding): boolean {
  return code === 'workspace-drift' && severity === 'info' && (isRoutine || !(fix || command));
}

/** All that is said of uncommitted work is one row, however many files there are. */
function findingRows(all: KeyedFinding[]): RowContent[] {
  const findings = all.filter((finding) => !isMereNews(finding));
  const files = findings.filter(({ code, path }) => code === 'uncommitted-work' && path);
  const advice = findings.filter(({ code }) => code === 'unfinished-work');
  const grouped = new Set(files.length > 0 ? [...advice, ...files] : []);
  const rows = findings.filter((finding) => !grouped.has(finding)).map(findingRow);
  if (files.length === 0) return rows;
  const fileRow = (file: KeyedFinding): RowContent => {
    const { base, dir } = posix.parse(file.path ?? '');
    return {
      ...findingRow(file),
      text: base,
      description: dir,
      details: [file.message],
      icon: 'file',
      color: undefined,
    };
  };
  const children = [...advice.map(findingRow), ...files.map(fileRow)];
  return [...rows, { key: 'uncommitted', text: count(files.length, 'uncommitted file'), icon: 'diff', children }];
}

export function findingRow(finding: KeyedFinding): RowContent {
  const { code, severity, message, path, line, item, key, fix, command, evidence = [] } = finding;
  const fixes = remediesFor(finding);
  return {
    key: [code, path, item].join(' '),
    text: message,
    details: [...evidence.filter((entry) => !message.includes(entry)), ...fixes.map(({ title }) => t`Fix: ${title}`)],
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
