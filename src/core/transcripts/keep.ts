import type { Project } from '../base/project/project';
import { findTranscripts } from './find';
import { isProjectConnected } from './folders';
import { isDueForKeeping } from './kept';
import { readSession } from './read';

/** Copies the sessions that have changed, newest first. What does not fit into the time is taken up next time. */
export async function keepSessions(project: Project, milliseconds: number): Promise<void> {
  if (!project.settings.keepSessions || !isProjectConnected(project)) return;
  const signal = AbortSignal.timeout(milliseconds);
  for (const transcript of await findTranscripts(project)) {
    if (signal.aborted) return;
    // One that cannot be read must not hold up the rest. `sessions list` names it.
    if (isDueForKeeping(project, transcript)) await readSession(project, transcript, { signal }).catch(() => undefined);
  }
}
