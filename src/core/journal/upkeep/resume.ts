/** `log resume <name>`: a brief of one kept topic. It writes nothing, and new rounds go to the branch's log. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { clip } from '../../base/secrets/mask';
import { listSome } from '../../base/text';
import { ago } from '../../base/time';
import { backgroundLine } from '../../brief/sections/background';
import { fitParts } from '../../brief/sections/budget';
import { type BriefPart, type Priority, part } from '../../brief/sections/part';
import { briefText } from '../../brief/sections/text';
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
  const { topic, rounds } = readTopic(project, file, indexedTopics(project, files).get(file.name), withInput);
  const findings = await verifyTopic(project, rounds);
  const left = timeOf(topic.to ?? '');
  const when = left ? t`, left ${ago(new Date(left), now)}` : '';
  const title = t`Topic ${clip(topic.name)}${when}`;
  const opening = [topic.description, t`All of it: ${topic.path}`].filter((line) => typeof line === 'string' && line);
  const parts = [
    part({ id: 'header', priority: 'always' }, opening, (line) => clip(line ?? '', 600)),
    part(
      { id: 'findings', title: t`Checked against the repository`, priority: 'warnings', essential: 6 },
      findings,
      ({ message }) => clip(message),
    ),
    ...partsOf(topic, rounds, withInput),
  ];
  const ending = `\n\n${backgroundLine()}`;
  const room = project.settings.briefBytes - Buffer.byteLength(`# ${title}\n${ending}`);
  const brief = briefText({ title, sections: fitParts(parts, room, topic.path) }) + ending;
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
  const list = (id: string, title: string, priority: Priority, lines: string[]): BriefPart =>
    part({ id, title, priority, essential: 3 }, lines, clip);
  const roundLine = ({ number, status, input, summary }: Round): string =>
    t`Request ${number} (${status ?? t`no status`}): ${withInput ? `"${clip(input, 200)}" — ` : ''}${clip(summary)}`;
  return [
    list('state', t`Where the work stood`, 'next', stood),
    list('questions', t`Open questions`, 'background', topic.openQuestions),
    list('decisions', t`Decisions, the newest first`, 'settled', topic.decisions),
    list('attempts', t`Failed attempts`, 'background', topic.failedAttempts),
    part(
      { id: 'rounds', title: t`Last requests`, priority: 'settled', essential: 2 },
      rounds.slice(-5).reverse(),
      roundLine,
    ),
  ];
}
