import { t } from '@vscode/l10n';
import { inEnglish } from '../../base/locale';
import { term } from '../../base/terms';
import { type Item, isLive } from '../../task/item';
import { KINDS } from '../../task/kinds';
import { quoted } from '../../task/quoted';
import { readStamp } from '../../task/records';
import type { Task } from '../../task/tasks';
import type { Finding } from '../finding';

export function checkedItems(task: Task): Item[] {
  return task.items.filter((item) => isLive(item) && KINDS[item.kind].checks !== 'nothing');
}

export function isLastingFact({ kind }: Item): boolean {
  return KINDS[kind].checks === 'code';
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
