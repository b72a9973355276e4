/** `log resume <name>`: a brief of one kept topic. It writes nothing, and new rounds go to the branch's log. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { listSome } from '../../base/text';
import { ago } from '../../base/time';
import { backgroundLine } from '../../brief/background';
import { fitBrief } from '../../brief/budget';
import { type BriefPart, bullets, clip } from '../../brief/part';
import type { Finding } from '../../checks/finding';
import type { Context, Outcome } from '../../operation';
import { type JournalFile, listJournalFiles } from '../files';
import { timeOf } from '../format/reader';
import type { Round } from '../format/round';
import { isSameName, topicName } from './names';
import { indexedTopics, readTopic, type Topic } from './topics';
import { verifyTopic } from './verify-topic';

export interface ResumedTopic {
  name: string;
  path: string;
  brief: string;
  findings: Finding[];
}

export async function resumeTopic(
  { name, withInput }: { name: string; withInput: boolean },
  { project, now }: Context,
): Promise<Outcome<ResumedTopic>> {
  const files = listJournalFiles(project);
  const file = findTopic(files, name);
  const { topic, rounds } = readTopic(file, indexedTopics(project, files).get(file.name), withInput);
  const findings = await verifyTopic(project, rounds);
  const left = timeOf(topic.to ?? '');
  const when = left ? t`, left ${ago(new Date(left), now)}` : '';
  const opening = [
    t`# Topic ${clip(topic.name)}${when}`,
    topic.description && clip(topic.description),
    t`All of it: ${clip(topic.path)}`,
  ];
  const parts = [
    { rank: 0, essential: 3, entries: opening.flatMap((line) => (line ? () => line : [])) },
    bullets(t`Checked against the repository`, 1, 6, findings, ({ message }) => clip(message)),
    ...partsOf(topic, rounds, withInput),
  ];
  const ending = `\n\n${backgroundLine()}`;
  const brief = fitBrief(parts, project.settings.briefBytes - Buffer.byteLength(ending), topic.path) + ending;
  return { data: { name: topic.name, path: topic.path, brief, findings }, text: brief };
}

/** A branch's log can be picked up in the same way. */
function findTopic(files: readonly JournalFile[], typed: string): JournalFile {
  const kept = files.filter((file) => file.kind === 'kept');
  const found =
    kept.find(({ topic }) => topic === typed) ??
    files.find((file) => file.kind === 'branch' && file.branch === typed) ??
    files.find(({ name }) => isSameName(name, `devlog.${topicName(typed)}.md`));
  if (found) return found;
  const [only, ...more] = kept.filter(({ topic }) => topic.toLowerCase().includes(typed.toLowerCase()));
  if (only && more.length === 0) return only;
  const names = listSome(
    kept.map(({ topic }) => topic),
    20,
  );
  const cause = names
    ? t`No topic is named "${typed}". There are: ${names}.`
    : t`No topic is named "${typed}", and none is kept yet.`;
  throw new LeftoffError('bad-input', cause);
}

function partsOf(topic: Topic, rounds: readonly Round[], withInput: boolean): BriefPart[] {
  const { handoff = {} } = rounds.findLast(({ status }) => status !== 'INTERRUPTED') ?? {};
  const stood = [
    [t`Next`, handoff.next],
    [t`Done when`, handoff.doneWhen],
    [t`State`, handoff.state],
  ].flatMap(([label, text]) => (text ? `${label}: ${text}` : []));
  const part = (title: string, rank: number, lines: string[]): BriefPart =>
    bullets(title, rank, 3, lines, (line) => clip(line));
  const roundLine = ({ number, status, input, summary }: Round): string =>
    t`Round ${number} (${status ?? t`no status`}): ${withInput ? `"${clip(input, 200)}" — ` : ''}${clip(summary)}`;
  return [
    part(t`Where the work stood`, 2, stood),
    part(t`Open questions`, 4, topic.openQuestions),
    part(t`Decisions, the newest first`, 3, topic.decisions),
    part(t`Failed attempts`, 5, topic.failedAttempts),
    bullets(t`Last rounds`, 3, 2, rounds.slice(-5).reverse(), roundLine),
  ];
}
