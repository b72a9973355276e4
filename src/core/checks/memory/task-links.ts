/** Sets the original's task files against the topics that list them. */
import { t } from '@vscode/l10n';
import type { Project } from '../../base/project/project';
import { parseTypedTime } from '../../base/time';
import { type Digest, topicOf } from '../../memory/citations/digests';
import { matchingName, taskName } from '../../memory/names';
import { listTaskFiles, type TaskFile } from '../../memory/task-files';
import { findTombstone } from '../../memory/tombstones';
import type { Finding, Situation } from '../finding';
import { idleFinding } from './own-tasks';

const ONE_SIDED = 'memory-task-link';

/** `closed` and `open` are the topics of Leftoff's own tasks. */
export function taskLinkFindings(
  { project, now }: Situation,
  digests: readonly Digest[],
  own: { open: string[]; closed: string[] },
): Finding[] {
  const topics = [...new Set(digests.map(topicOf))];
  const cards = new Map(digests.filter(({ type }) => !type).map((card) => [topicOf(card), card]));
  const files = new Map(listTaskFiles(project).map((file) => [file.index, file]));
  const topicOfFile = new Map(
    [...files.values()].map((file) => [file, file.memoryTopic && matchingName(topics, file.memoryTopic)]),
  );
  const findings: Finding[] = [];
  for (const [file, topic] of topicOfFile) {
    if (file.isClosed) continue;
    findings.push(...fromTaskFile(project, file, topic, cards.get(topic ?? '')));
    findings.push(...idleFinding(file.id, parseTypedTime(file.updatedAt ?? ''), now, file.path));
  }
  for (const [topic, { status, path, lines, tasks = [] }] of cards) {
    if (status !== 'active') continue;
    // With no task file at all, they are in a repository that is not checked out here.
    for (const index of files.size > 0 ? tasks : []) {
      const [file, name] = [files.get(index), taskName(index)];
      // A task file names one topic, while several may list it.
      if (file?.memoryTopic && (file.isClosed || topicOfFile.get(file) === topic)) continue;
      const message = file
        ? t`The topic ${topic} lists ${name}, whose memory_topic does not name it.`
        : t`The topic ${topic} lists ${name}, which has no file.`;
      const fix = { title: t`Take it off the list`, operation: 'memoryTasks', input: { topic, remove: `${index}` } };
      findings.push({ code: ONE_SIDED, severity: 'info', message, path, line: lines.tasks, fix, basis: `${index}` });
    }
    const linked = [...topicOfFile].filter(([{ index }, named]) => named === topic || tasks.includes(index));
    const isOpen = own.open.includes(topic) || linked.some(([file]) => !file.isClosed);
    const isKnown = tasks.every((index) => files.has(index));
    if (isOpen || !isKnown || (linked.length === 0 && !own.closed.includes(topic))) continue;
    const message = t`The tasks of the topic ${topic} are all closed. Archive it if nobody needs its fragments any more.`;
    const fix = { title: t`Archive it`, operation: 'memoryArchive', input: { topic } };
    findings.push({ code: 'memory-topic-done', severity: 'info', message, path, fix });
  }
  return findings;
}

function fromTaskFile(
  project: Project,
  file: TaskFile,
  topic: string | undefined,
  card: Digest | undefined,
): Finding[] {
  const { id, index, path, memoryTopic, memoryTopicLine: line, archivedCommit } = file;
  if (!memoryTopic || card?.tasks?.includes(index)) return [];
  if (topic) {
    const message = t`${id} names the topic ${topic}, which does not list it.`;
    const fix = { title: t`Add it to the topic`, operation: 'memoryTasks', input: { topic, add: `${index}` } };
    return [{ code: ONE_SIDED, severity: 'info', message, path, line, fix, basis: topic }];
  }
  if (archivedCommit || findTombstone(project, memoryTopic)) return [];
  const message = t`${id} names the topic ${memoryTopic}, which work memory does not have.`;
  return [{ code: ONE_SIDED, severity: 'warning', message, path, line, basis: memoryTopic }];
}
