/** Past sessions: choose one, read it, go on with it. */
import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { window } from 'vscode';
import { LeftoffError } from '../../core/base/errors';
import { ago } from '../../core/base/time';
import { AGENTS } from '../../core/clients/clients';
import type { Outcome } from '../../core/operation';
import type { ListedPastSession, PastSessions } from '../../core/transcripts/commands/list';
import { runInTerminal } from '../agents/terminal';
import { pickFrom, read } from '../commands/picks';
import { type Choice, choose } from '../commands/prompts';
import type { Input, Request } from '../commands/request';
import type { Documents } from '../documents';
import { inert } from '../messages';
import { withProgress } from '../progress';
import type { ProjectModel } from '../projects/project-model';

function sessionChoice({ agent, id, title, branch, endedAt, prompts }: ListedPastSession): Choice<string> {
  const description = [AGENTS[agent].label, branch, ago(endedAt, new Date())].filter(Boolean).join(', ');
  return {
    value: id,
    label: title,
    description,
    detail: prompts.length > 1 ? prompts.at(-1)?.slice(0, 200) : undefined,
  };
}

export async function sessionChoices(request: Pick<Request, 'project'>): Promise<Choice<string>[]> {
  return (await read<PastSessions>(request, 'listPastSessions')).sessions.map(sessionChoice);
}

/** Opens at the turn on the transcript's line `line`, if one is given. `session` is an id or a path. */
export async function readPastSession(
  project: ProjectModel,
  documents: Documents,
  session: string,
  line?: number,
): Promise<void> {
  const shown = await withProgress(
    t`Read Past Session`,
    () => project.core('renderSession', project.caller, session, line),
    { isDroppable: true },
  );
  await documents.show(t`Session ${shown.id.slice(0, 8)}.md`, shown.text, line === undefined ? 1 : shown.line);
}

export async function presentPastSessions(request: Request, { data }: Outcome<PastSessions>): Promise<void> {
  for (const problem of data.problems.slice(0, 1)) void window.showWarningMessage(inert(problem));
  const id = await pickFrom(request, t`Choose a session to read it`, data.sessions.map(sessionChoice));
  await readPastSession(request.project, request.services.documents, id);
}

/** What is typed into the shell is fixed words, and a session id that the core has found to be plain. */
export async function resumePastSession(project: ProjectModel, input: Input): Promise<void> {
  const { sessions } = await read<PastSessions>({ project }, 'listPastSessions');
  const resumable = sessions.filter(({ resumeCommand }) => resumeCommand);
  const asks = input.session === undefined && resumable.length > 0;
  const id = asks
    ? await choose(t`Resume Past Session`, t`Which session?`, resumable.map(sessionChoice))
    : input.session;
  const session = resumable.find((each) => each.id === id);
  if (!session?.resumeCommand)
    throw new LeftoffError('bad-input', t`There is no such session that an agent can resume.`);
  // A client looks for a session in the folder that it began in.
  const folder = session.folder && existsSync(session.folder) ? session.folder : project.root;
  runInTerminal(AGENTS[session.agent].label, folder, session.resumeCommand);
}
