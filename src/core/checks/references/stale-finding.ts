import { t } from '@vscode/l10n';
import { inEnglish } from '../../base/locale';
import { term } from '../../base/terms';
import { type Item, isLive } from '../../task/item';
import { quoted } from '../../task/quoted';
import { readStamp } from '../../task/records';
import type { Task } from '../../task/tasks';
import type { Finding } from '../finding';

/** Commands and environment notes name files that git never sees. */
export function checkedItems(task: Task): Item[] {
  return task.items.filter((item) => isLive(item) && item.kind !== 'command' && item.kind !== 'environment');
}

/** Steps, notes and failed attempts are about code that is meant to change, so only their files are checked. */
export function isLastingFact({ kind }: Item): boolean {
  return kind !== 'step' && kind !== 'note' && kind !== 'attempt' && kind !== 'claim';
}

export function staleFinding(task: Task, item: Item, cited: string, problem: () => string): Finding {
  return {
    code: 'stale-reference',
    severity: 'warning',
    message: t`The ${term(item.kind)} ${quoted(item)} cites ${cited}, which ${problem()}.`,
    path: task.path,
    line: item.line,
    item: item.id,
    evidence: [cited],
    basis: `${cited} ${inEnglish(problem)}${readStamp(task.document.meta, item.id)?.vouched ?? ''}`,
  };
}
