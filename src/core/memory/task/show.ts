import { t } from '@vscode/l10n';
import type { Project } from '../../base/project/project';
import type { Outcome } from '../../operation';
import { taskNumber } from '../names';
import { readTaskFile, type TaskFile } from '../task-files';
import { type LinkedTopic, linkedTopicText, readLinkedTopic } from './topic-state';

/** One of the original's task files, named by its number or its path. Nothing if there is none. */
export async function showTaskFile(
  project: Project,
  reference: string,
): Promise<Outcome<{ task: null; taskFile: TaskFile; topic: LinkedTopic | null }> | undefined> {
  const index = taskNumber(/(\d+)\.md$/i.exec(reference)?.[1] ?? reference);
  const taskFile = index !== undefined && readTaskFile(project, index);
  if (!taskFile) return undefined;
  const { id, title, status, path, participants, memoryTopic, archivedCommit } = taskFile;
  const topic = memoryTopic ? await readLinkedTopic(project, memoryTopic, { archivedIn: archivedCommit }) : null;
  const lines = [
    `# ${title || id}`,
    [id, status, ...participants, path].join(' · '),
    '',
    topic ? linkedTopicText(topic) : t`It is linked to no topic.`,
  ];
  return { data: { task: null, taskFile, topic }, text: lines.join('\n') };
}
