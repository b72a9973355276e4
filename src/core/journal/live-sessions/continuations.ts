/** The commands that take the work up again in an agent. */

import type { Project } from '../../base/project/project';
import { CLIENT_NAMES, CLIENTS, type ClientName, resumeCommand } from '../../clients/clients';
import { isConnected } from '../../clients/connection';
import { presentState, readSessions } from './read';
import type { Session, SessionKey } from './session';

export interface Continuation {
  agent: ClientName;
  label: string;
  /** Continues the session that holds its work here. */
  resume?: string;
  /** Starts a new session that gets the brief. */
  fresh: string;
}

/** A review or a script's single turn is not the work, unless it was cut off or there is no other. */
function workingSession(sessions: Session[], now = new Date()): Session | undefined {
  const hasChanged = ({ files, hasChangedFiles }: Session): boolean => hasChangedFiles || files.length > 0;
  const wasCutOff = (session: Session): boolean => ['interrupted', 'limited'].includes(presentState(session, now));
  const working = sessions.filter((session) => hasChanged(session) || wasCutOff(session));
  return working.find(({ isOneShot }) => !isOneShot) ?? working[0] ?? sessions[0];
}

/** For each agent that is connected, or has worked here. `atHand` is the session that the brief quotes. */
export function continuations(project: Project, atHand?: SessionKey): Continuation[] {
  const sessions = readSessions(project).filter(({ round, last }) => round || last);
  return CLIENT_NAMES.flatMap((agent) => {
    const latest =
      atHand?.agent === agent ? atHand : workingSession(sessions.filter((session) => session.agent === agent));
    const hasHooks = isConnected(project.root, agent);
    if (!latest && !hasHooks) return [];
    // Hooks bring the brief by themselves.
    const prompt = hasHooks ? '"Continue where we left off"' : '"$(leftoff resume --peek)"';
    const { label, start } = CLIENTS[agent];
    return { agent, label, resume: latest && resumeCommand(agent, latest.id), fresh: [...start, prompt].join(' ') };
  });
}
