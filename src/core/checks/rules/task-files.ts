import { t } from '@vscode/l10n';
import { term } from '../../base/terms';
import { count, listSome } from '../../base/text';
import { overwrittenItems } from '../../task/overwritten';
import { quoted } from '../../task/quoted';
import type { Finding, Situation } from '../finding';
import { findingsInText } from './task-text';

export function taskFiles({ project, tasks }: Situation): Finding[] {
  const findings = tasks.unreadable.map(
    ({ path, error }): Finding => ({ code: 'unreadable-file', severity: 'error', message: error.message, path }),
  );
  return findings.concat(
    tasks.all.flatMap((task) => {
      // Another task's wording can wait until it is the active one.
      const inText = findingsInText(task).map(
        (finding): Finding =>
          task === tasks.active || finding.severity === 'error'
            ? finding
            : { ...finding, severity: 'info', isRoutine: true },
      );
      const lost = overwrittenItems(project, task);
      const evidence = lost.map(({ item }) => `${term(item.kind)} ${quoted(item)}`);
      const overwritten: Finding = {
        code: 'overwritten-items',
        severity: 'warning',
        message: t`A save by hand overwrote ${count(evidence.length, 'recorded item')}: ${listSome(evidence, 3)}.`,
        path: task.path,
        evidence,
        basis: lost.map(({ id }) => id).join(),
        fix: { title: t`Bring them back`, operation: 'recover', input: { task: task.path } },
      };
      return [...(evidence.length > 0 ? [overwritten] : []), ...inText];
    }),
  );
}
