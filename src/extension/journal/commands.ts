import { basename } from 'node:path';
import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import { LeftoffError } from '../../core/base/errors';
import { term } from '../../core/base/terms';
import { compareText } from '../../core/base/text';
import { ago, localMinute } from '../../core/base/time';
import type { ListedSession } from '../../core/journal/commands/list-sessions';
import type { Outcome } from '../../core/operation';
import { offerToConnect } from '../agents/commands';
import { runInTerminal } from '../agents/terminal';
import { pickFrom, read } from '../commands/picks';
import { type Choice, choose } from '../commands/prompts';
import type { Input, Request } from '../commands/request';
import type { Documents } from '../documents';
import type { ProjectModel } from '../projects/project-model';
import { SESSION_LOOKS } from './session-states';

type Sessions = { sessions: ListedSession[] };
type Target = Pick<ListedSession, 'agent' | 'id' | 'worktree'>;

/** The session that the input names, or without a name all of them. */
async function sessionsFor(project: ProjectModel, input: Input): Promise<ListedSession[]> {
  const { sessions } = await read<Sessions>({ project }, 'listLogSessions');
  const target = input.session as Target | undefined;
  if (!target) return sessions;
  const found = sessions.filter(
    ({ agent, id, worktree }) => agent === target.agent && id === target.id && worktree === target.worktree,
  );
  if (found[0]) return found;
  throw new LeftoffError('bad-input', t`That session is no longer in the journal of ${project.name}.`);
}

/** What is typed into the shell is fixed words, and at most a session id that the core has found to be plain. */
export async function continueIn(project: ProjectModel, input: Input): Promise<void> {
  const session = (await sessionsFor(project, input)).find(
    ({ worktree }) => input.session || worktree === project.root,
  );
  const choice = (label: string, command: string, description: string, icon: string) => ({
    value: { name: label, command },
    label,
    description,
    detail: command,
    icon,
  });
  const choices = (await project.core('listConnected', project.caller)).map(({ label, fresh }) =>
    choice(label, fresh, t`a new session, with the brief`, 'terminal'),
  );
  // Two clients must not write to one session.
  if (session?.resumeCommand && !session.isAlive) {
    choices.unshift(choice(session.label, session.resumeCommand, t`the same session`, 'debug-continue'));
  }
  if (choices.length === 0) return offerToConnect(project, t`No agent is connected to ${project.name}.`);
  const cwd = session?.worktree ?? project.root;
  const { name, command } = await choose(t`Continue in ${basename(cwd)}`, t`With which agent?`, choices);
  runInTerminal(name, cwd, command);
}

export async function showInjection(project: ProjectModel, input: Input, documents: Documents): Promise<void> {
  const [last] = (await sessionsFor(project, input))
    .flatMap(({ label, injected }) => (injected ? { label, ...injected } : []))
    .sort((a, b) => compareText(b.at, a.at));
  if (last) await documents.show(t`What ${last.label} saw at ${localMinute(new Date(last.at))}.md`, last.text);
  else void window.showInformationMessage(t`No agent has been given a brief here yet.`);
}

export async function presentSessions(request: Request, { data }: Outcome<Sessions>): Promise<void> {
  const session = await pickFrom(request, t`Choose a session to continue its work`, data.sessions.map(sessionChoice));
  await commands.executeCommand('leftoff.continueIn', { root: request.project.root, input: { session } });
}

function sessionChoice({ agent, id, worktree, label, state, branch, seenAt, request }: ListedSession): Choice<Target> {
  const { word, icon } = SESSION_LOOKS[state];
  const description = [ago(seenAt, new Date()), basename(worktree), branch].filter(Boolean).join(' · ');
  return { value: { agent, id, worktree }, label: `${label}: ${term(word)}`, description, detail: request, icon };
}

export async function presentRounds({ project }: Request): Promise<void> {
  await project.journal.job.run();
  if (project.journal.state) await commands.executeCommand('leftoff.journal.focus');
  else offerToConnect(project, t`${project.name} has no journal. Connecting an agent starts one.`);
}
