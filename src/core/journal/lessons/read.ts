/** `log lessons [topic]`. It reads the lessons' own files, so a missing or stale index hides nothing. */

import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { listSome } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { listJournalFiles } from '../files';
import { journalPath } from '../folder';
import { decode } from '../format/outline';
import { type Lesson, readLessons } from '../format/topics';
import { readLogBytes } from '../log/bytes';
import { firstSentence, isSameName, topicName } from '../upkeep/names';
import { areLessonsOn, readAdvisory } from './state';

export interface LessonTopic {
  topic: string;
  /** From the root. */
  path: string;
  /** Oldest first. */
  lessons: Lesson[];
}

export interface Lessons {
  enabled: boolean;
  /** Setbacks since the last reminder, and how many bring the next. */
  count: number;
  threshold: number;
  topics: LessonTopic[];
}

export function readLessonTopics(project: Project): LessonTopic[] {
  return listJournalFiles(project)
    .filter((file) => file.kind === 'lessons')
    .map(({ topic, name, path }) => ({
      topic,
      path: journalPath(project, name),
      lessons: readLessons(decode(readLogBytes(path) ?? Buffer.alloc(0))),
    }));
}

export function lessonTopicName(typed: string): string {
  return topicName(typed.replace(/^(\.devlog[\\/])?(devlog\.)?lessons\./i, ''));
}

export function findLessonTopic(topics: readonly LessonTopic[], typed: string): LessonTopic | undefined {
  return (
    topics.find(({ topic }) => topic === typed) ?? topics.find(({ topic }) => isSameName(topic, lessonTopicName(typed)))
  );
}

export function requireLessonTopic(topics: readonly LessonTopic[], typed: string): LessonTopic {
  const found = findLessonTopic(topics, typed);
  if (found) return found;
  const names = listSome(
    topics.map(({ topic }) => topic),
    20,
  );
  const cause = names
    ? t`There are no lessons on "${typed}". The topics are: ${names}.`
    : t`There are no lessons on "${typed}", or on anything else.`;
  throw new LeftoffError('bad-input', cause);
}

export async function listLessons({ topic }: { topic?: string }, { project }: Context): Promise<Outcome<Lessons>> {
  const all = readLessonTopics(project);
  const { count, threshold } = readAdvisory(project);
  const state = { enabled: areLessonsOn(project), count, threshold };
  if (topic) {
    const found = requireLessonTopic(all, topic);
    const entries = found.lessons.map(({ at, text }, index) => `## ${index + 1}. ${at}\n${text}`);
    return { data: { ...state, topics: [found] }, text: [`# ${found.topic} (${found.path})`, ...entries].join('\n\n') };
  }
  const lines = [
    ...all.map(({ topic, lessons }) => `${topic} (${lessons.length}): ${firstSentence(lessons.at(-1)?.text ?? '')}`),
    all.length === 0 && t`No lesson is recorded.`,
    state.enabled
      ? t`Reminders are on. Setbacks since the last one: ${count} of ${threshold}.`
      : t`Reminders are off. To turn them on: leftoff log lessons on`,
  ];
  return { data: { ...state, topics: all }, text: lines.filter(Boolean).join('\n') };
}
