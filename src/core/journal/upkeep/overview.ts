import { t } from '@vscode/l10n';
import { clip } from '../../base/secrets/mask';
import { count, listSome } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { listJournalFiles } from '../files';
import { journalPath } from '../folder';
import { timeOf } from '../format/reader';
import { indexedTopics, readTopic, type Topic } from './topics';

export interface Overview {
  /** The one worked on last comes first. */
  topics: Topic[];
  /** Files that an index names, and that are not there. */
  missing: string[];
}

const SHOWN = 3;

export async function logOverview(_input: object, { project }: Context): Promise<Outcome<Overview>> {
  const files = listJournalFiles(project);
  const indexed = indexedTopics(project, files);
  const topics = files
    .filter(({ kind }) => kind === 'kept')
    .map((file) => readTopic(project, file, indexed.get(file.name)).topic)
    .sort((a, b) => (timeOf(b.to ?? '') ?? 0) - (timeOf(a.to ?? '') ?? 0));
  const names = new Set(files.map(({ name }) => name));
  const missing = [...indexed.keys()].filter((name) => !names.has(name)).map((name) => journalPath(project, name));
  const blocks = [
    ...topics.map(describeTopic),
    missing.length > 0 && t`An index names files that are gone: ${listSome(missing, 8)}.`,
    topics.length > 0
      ? t`To pick one up: leftoff log resume <name>. To turn decisions into rules: leftoff log promote`
      : t`No topic is kept yet. "leftoff log keep" proposes some.`,
  ];
  return { data: { topics, missing }, text: blocks.filter(Boolean).join('\n\n') };
}

function describeTopic(topic: Topic): string {
  const { name, path, description, rounds, from = '', to = '', status, summary, next, files } = topic;
  const days = [...new Set([from.slice(0, 10), to.slice(0, 10)])].join(' – ');
  const lines = [
    [path, count(rounds, 'request'), days, status].filter(Boolean).join(' · '),
    summary && summary !== description && t`Last: ${summary}`,
    next && t`Next: ${next}`,
    ...topic.decisions.slice(0, SHOWN).map((text) => t`Decided: ${text}`),
    ...topic.openQuestions.slice(0, SHOWN).map((text) => t`Open question: ${text}`),
    ...topic.failedAttempts.slice(0, SHOWN).map((text) => t`Failed: ${text}`),
    files.length > 0 && t`Files: ${listSome(files, 5)}`,
  ];
  const title = `## ${clip(description ? `${name}: ${description}` : name)}`;
  return [title, ...lines.flatMap((line) => (line ? `- ${clip(line)}` : []))].join('\n');
}
