/** The findings about Leftoff's own tasks. They read nothing of the store but a name. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { DAY, localDate } from '../../base/time';
import { memoryFolder } from '../../memory/folder';
import { leavePointOf } from '../../task/leave-point';
import { titleOf } from '../../task/tasks';
import type { Finding, Situation } from '../finding';

const IDLE_DAYS = 14;

export function ownTaskFindings({ project, now, tasks }: Situation): Finding[] {
  const store = memoryFolder(project);
  return tasks.all.flatMap((task) => {
    const topic = task.record?.topic;
    const left = leavePointOf(project, task)?.at;
    const findings = idleFinding(`"${titleOf(task)}"`, left ? new Date(left) : undefined, now, task.path);
    if (!topic || !store || existsSync(join(project.root, store, topic))) return findings;
    const message = t`The task "${titleOf(task)}" is linked to the topic ${topic}, which work memory does not have.`;
    const fix = { title: t`Remove the link`, operation: 'linkTopic', input: { unlink: true, task: task.id } };
    return [
      ...findings,
      { code: 'memory-task-link', severity: 'warning', message, path: task.path, fix, basis: topic },
    ];
  });
}

export function idleFinding(name: string, since: Date | undefined, now: Date, path: string): Finding[] {
  if (!since || now.getTime() - since.getTime() < IDLE_DAYS * DAY) return [];
  const message = t`The task ${name} is open, and has been idle since ${localDate(since)}.`;
  return [{ code: 'task-idle', severity: 'info', message, path, basis: localDate(since) }];
}
