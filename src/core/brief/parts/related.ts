import { t } from '@vscode/l10n';
import { clip } from '../../base/secrets/mask';
import { shellWord } from '../../base/text';
import { ago } from '../../base/time';
import { agentLabel } from '../../clients/clients';
import type { Context } from '../../operation';
import { readRelated } from '../../search/related/cache';
import type { Task } from '../../task/tasks';
import { type BriefPart, part } from '../sections/part';

const SHOWN = 3;

/** `quoted` are the sessions that the brief tells of already. */
export function relatedPart({ project, actor, now }: Context, task: Task | undefined, quoted: string[]): BriefPart {
  const sessions = (task?.goal && readRelated(project, task.goal)?.sessions) || [];
  const others = sessions.filter(({ id }) => id !== actor.session && !quoted.includes(id)).slice(0, SHOWN);
  const head = { id: 'related', title: t`Related past sessions`, priority: 'background' } as const;
  return part(head, others, ({ agent, id, title, at }) => {
    const about = [agent && agentLabel(agent), at && ago(at, now)].filter(Boolean).join(', ');
    const fix = { operation: 'showPastSession', input: { session: String(id) } };
    return {
      text: `${clip(title, 100)} (${about})`,
      action: { command: `leftoff sessions show ${shellWord(String(id))}`, fix },
    };
  });
}
