import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { compareText, oneLine, shorten } from '../../base/text';
import { localMinute } from '../../base/time';
import { wholeNumber } from '../../base/whole-number';
import { AGENT_NAMES, AGENTS } from '../../clients/clients';
import { agentNamed } from '../../clients/places';
import type { Context, Outcome } from '../../operation';
import { findTranscripts } from '../find';
import type { PastSession } from '../model';
import { readSession } from '../read';

export interface ListedPastSession
  extends Pick<
    PastSession,
    'agent' | 'id' | 'path' | 'folder' | 'branch' | 'startedAt' | 'resumeCommand' | 'isKept' | 'files'
  > {
  title: string;
  endedAt: string;
  prompts: string[];
}

export interface PastSessions {
  sessions: ListedPastSession[];
  /** What could not be read, and why. */
  problems: string[];
}

const DEFAULT_LIMIT = 50;
const MAX_LISTED_PROMPT = 2000;

export function promptsOf({ turns }: PastSession): string[] {
  return turns.filter(({ role }) => role === 'prompt').map(({ text }) => text);
}

export function titleOf(session: PastSession): string {
  return shorten(oneLine(session.title ?? promptsOf(session)[0] ?? session.turns[0]?.text ?? session.id), 80);
}

export function endOf({ endedAt, modifiedAt }: PastSession): string {
  return endedAt ?? new Date(modifiedAt).toISOString();
}

function listed(session: PastSession): ListedPastSession {
  const { agent, id, path, folder, branch, startedAt, resumeCommand, isKept, files } = session;
  const prompts = promptsOf(session).map((prompt) => shorten(prompt, MAX_LISTED_PROMPT));
  return {
    agent,
    id,
    title: titleOf(session),
    path,
    folder,
    branch,
    startedAt,
    endedAt: endOf(session),
    resumeCommand,
    isKept,
    prompts,
    files,
  };
}

function describe({ agent, id, title, branch, endedAt, prompts, files, isKept }: ListedPastSession): string {
  const details = [
    AGENTS[agent].label,
    branch,
    t`prompts: ${prompts.length}`,
    t`files: ${files.length}`,
    isKept && t`kept copy`,
  ];
  return `${localMinute(new Date(endedAt))}  ${title}\n  ${id}  (${details.filter(Boolean).join(', ')})`;
}

export async function listPastSessions(
  { agent, limit }: { agent?: string; limit?: string },
  { project, signal }: Context,
): Promise<Outcome<PastSessions>> {
  const most = wholeNumber('--limit', limit ?? DEFAULT_LIMIT);
  const agents = agent ? [agentNamed(agent, AGENT_NAMES)] : AGENT_NAMES;
  const problems: string[] = [];
  const found = await findTranscripts(project, (problem, agent) => agents.includes(agent) && problems.push(problem));
  const wanted = found.filter((transcript) => agents.includes(transcript.agent));
  const sessions: ListedPastSession[] = [];
  let unread = wanted.length;
  for (const transcript of wanted) {
    if (sessions.length === most) break;
    unread--;
    const session = await readSession(project, transcript, { signal }).catch(
      (error) => void problems.push(messageOf(error)),
    );
    signal?.throwIfAborted();
    // A client that was opened and closed again leaves a transcript too.
    if (session?.turns.some(({ role }) => role !== 'command')) sessions.push(listed(session));
  }
  sessions.sort((one, other) => compareText(other.endedAt, one.endedAt));
  const lines = sessions.length > 0 ? sessions.map(describe) : [t`No agent has left a session in this project.`];
  if (unread > 0) lines.push(t`Older sessions not listed: ${unread}. Raise --limit to see them.`);
  return { data: { sessions, problems }, text: [...lines, ...problems].join('\n') };
}
