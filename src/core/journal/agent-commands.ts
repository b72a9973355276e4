import { t } from '@vscode/l10n';
import type { Project } from '../base/project/project';
import { usesJournal } from './folder';
import type { SessionKey } from './live-sessions/session';

/** For `pause` and `resume`: a line for each agent, with the commands that go on in it. */
export async function agentCommands(project: Project, atHand?: SessionKey): Promise<string[]> {
  if (!usesJournal(project) && !atHand) return [];
  return (await import('./live-sessions/continuations'))
    .continuations(project, atHand)
    .map(({ label, resume, fresh }) => `${label}: ${resume ? t`\`${resume}\`, or afresh ` : ''}\`${fresh}\``);
}
