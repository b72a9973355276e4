import { t } from '@vscode/l10n';
import { fingerprint } from '../../base/project/fingerprint';
import { agentLabel } from '../../clients/clients';
import type { Context } from '../../operation';
import type { Task } from '../../task/tasks';
import { isAlive, readSessions } from './read';

/**
 * The uncommitted files that a live session beside the caller's changed last, each with a reason to show. A person
 * counts as the session that last saved the task. What an idle session did before ours began was handed over to us.
 */
export function changedByOtherSessions(
  { project, now, actor }: Context,
  task: Task,
  dirty: readonly string[],
): Map<string, string> {
  const live = readSessions(project).filter((session) => isAlive(session, now));
  const ownId = actor.session ?? task.document.machine.fields.get('session')?.value;
  const own = live.find(({ id }) => id === ownId);
  const reasons = new Map<string, string>();
  if (!own) return reasons;
  const candidates = new Set(dirty);
  for (const path of [...own.files.map((file) => file.path), ...(task.record?.adopted ?? [])]) candidates.delete(path);
  for (const other of live.filter(({ state }) => state === 'running' || state === 'waiting')) {
    for (const file of other.files) {
      const isConcurrent =
        file.at >= own.startedAt || (other.state === 'running' && other.round?.files.includes(file.path));
      if (isConcurrent && candidates.has(file.path) && file.fingerprint === fingerprint(project, file.path)) {
        reasons.set(file.path, t`changed by another session of ${agentLabel(other.agent)}`);
      }
    }
  }
  return reasons;
}
