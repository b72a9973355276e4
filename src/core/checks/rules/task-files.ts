import { t } from '@vscode/l10n';
import type { Project } from '../../base/project/project';
import { SETTINGS_FILE } from '../../base/project/settings';
import { term } from '../../base/terms';
import { count, listSome } from '../../base/text';
import { overwrittenItems } from '../../task/overwritten';
import { quoted } from '../../task/quoted';
import type { Task } from '../../task/tasks';
import type { Finding, Situation } from '../finding';
import { findingsInText } from './task-text';
import { twoWordings } from './two-wordings';

export function taskFiles({ project, tasks }: Situation): Finding[] {
  const unreadable = tasks.unreadable.map(
    ({ path, error }): Finding => ({ code: 'unreadable-file', severity: 'error', message: error.message, path }),
  );
  const ofTask = (task: Task): Finding[] => [
    ...overwritten(project, task),
    ...twoWordings(task),
    ...findingsInText(task).map((finding) => (task === tasks.active ? finding : postponed(finding))),
  ];
  return [...mistakesInSettings(project), ...unreadable, ...tasks.all.flatMap(ofTask)];
}

function mistakesInSettings({ settings }: Project): Finding[] {
  return (settings.mistakes ?? []).map(({ line, text }) => ({
    code: 'bad-setting',
    severity: 'warning',
    message: t`${SETTINGS_FILE}: ${text}. Until that is mended, recording goes on and no new fact is shared.`,
    path: SETTINGS_FILE,
    line,
    evidence: [text],
  }));
}

/** Another task's wording can wait until it is the active one. */
function postponed(finding: Finding): Finding {
  return finding.severity === 'error' ? finding : { ...finding, severity: 'info', isRoutine: true };
}

function overwritten(project: Project, task: Task): Finding[] {
  const lost = overwrittenItems(project, task);
  if (lost.length === 0) return [];
  const evidence = lost.map(({ item }) => `${term(item.kind)} ${quoted(item)}`);
  return [
    {
      code: 'overwritten-items',
      severity: 'warning',
      message: t`A save by hand overwrote ${count(evidence.length, 'recorded item')}: ${listSome(evidence, 3)}.`,
      path: task.path,
      evidence,
      basis: lost.map(({ id }) => id).join(),
      fix: { title: t`Bring them back`, operation: 'recover', input: { task: task.path } },
    },
  ];
}
