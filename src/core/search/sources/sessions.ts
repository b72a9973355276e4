import type { Project } from '../../base/project/project';
import { findTranscripts } from '../../transcripts/find';
import type { Source } from '../model';

export async function sessionSources(project: Project): Promise<Source[]> {
  return (await findTranscripts(project)).map((transcript) => ({
    kind: 'session',
    key: `${transcript.agent} ${transcript.id}`,
    version: transcript.version,
    split: async (_known, steering) => (await import('../readers/session')).sessionParts(project, transcript, steering),
  }));
}
