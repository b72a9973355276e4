import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { readHead } from '../../base/git/status';
import { ORIGINAL_JOURNAL } from '../../base/project/project';
import type { Language } from '../../base/project/settings';
import { savedName } from '../../base/store/spelling';
import { listSome } from '../../base/text';
import { secondsTime } from '../../base/time';
import type { Context, Outcome } from '../../operation';
import { escapeLine } from '../../text/markdown/inline';
import { journalFile, journalPath, requireJournal } from '../folder';
import { prose } from '../format/text';
import { readLogBytes } from '../log/bytes';
import { logNameFor } from '../log/names';
import { languageOfLog, newLog, readJournalPieces, rewriteFile, rewriteJournal } from '../upkeep/change';
import { changeIndex } from '../upkeep/index-block';
import { firstSentence } from '../upkeep/names';
import { cutAtIndexes, joinPieces, pieceOf } from '../upkeep/pieces';
import { findLessonTopic, type LessonTopic, lessonTopicName, readLessonTopics } from './read';

/** So many lessons on one topic are a pattern. */
const WORTH_A_PITFALL = 3;

export async function addLesson(
  { topic: typed, text }: { topic: string; text: string },
  context: Context,
): Promise<Outcome<{ topic: string; path: string; count: number }>> {
  const { project, now } = context;
  requireJournal(project);
  const head = await readHead(project);
  const { own, others } = await rewriteJournal(context, (journal, folder) => {
    const topics = readLessonTopics(project);
    const known = findLessonTopic(topics, typed);
    const topic = known?.topic ?? lessonTopicName(typed);
    const logName = logNameFor(project, folder, head);
    const file = readJournalPieces(project, folder, savedName(folder, `devlog.lessons.${topic}.md`));
    const header = `# Lessons: ${topic}\n\n- source: \`${ORIGINAL_JOURNAL}/${logName}\`\n`;
    const above = file.bytes?.length ? [file.opening, ...file.pieces] : [pieceOf('opening', header, file.eol)];
    const at = secondsTime(now);
    // devlog-tracker finds a correction by the bracket that it starts with.
    const entry = `## ${at}\n${prose(text).replace(/^\\(?=\[[^\]\n]*\][^:(])/, '')}\n`;
    rewriteFile(journal, file, joinPieces([...above, pieceOf('other', entry, file.eol)], file.eol));

    const own = {
      topic,
      path: journalPath(project, file.name),
      lessons: [...(known?.lessons ?? []), { at, text, line: 0 }],
    };
    const others = topics.filter((each) => each !== known && each.lessons.length > 0);
    const rows = new Map([...others, own].map((each) => [posix.basename(each.path), rowOf(each)]));
    const stored = readLogBytes(journalFile(project, folder, logName));
    const log = stored ? cutAtIndexes(logName, stored, 'lessons') : newLog(project, logName, head);
    const addsIn = languageOfLog(project, folder, log);
    const pieces = changeIndex(log, { kind: 'lessons', rows, addsIn });
    rewriteFile(journal, log, joinPieces([log.opening, ...pieces], log.eol), { isDispensable: true });
    return { own, others };
  });
  const { topic, path, lessons } = own;
  const lines = [
    t`Added the lesson to ${path}.`,
    lessons.length === 1 &&
      others.length > 0 &&
      t`That is a new topic. The others are: ${listSome(
        others.map((each) => each.topic),
        20,
      )}.`,
    lessons.length % WORTH_A_PITFALL === 0 &&
      t`This keeps coming up. To share it through work memory: leftoff log lessons pitfall ${topic}`,
  ];
  return { data: { topic, path, count: lessons.length }, text: lines.filter(Boolean).join('\n') };
}

function rowOf({ lessons }: LessonTopic): (language: Language) => string {
  const { at = '', text = '' } = lessons.at(-1) ?? {};
  const [latest, time] = [firstSentence(text), at].map(escapeLine);
  return (language) =>
    language === 'en'
      ? `${lessons.length} in all, the latest "${latest}" (updated_at ${time})`
      : `${lessons.length} 則，最新一則「${latest}」（updated_at ${time}）`;
}
