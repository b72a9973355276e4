/** `log lessons on`, `off` and `drift`. */
import { t } from '@vscode/l10n';
import { secondsTime } from '../../base/time';
import { wholeNumber } from '../../base/whole-number';
import type { Context, Outcome } from '../../operation';
import { journalPath, requireJournal } from '../folder';
import { type Journal, withJournal } from '../journal';
import { areLessonsOn, LESSONS_SWITCH, readAdvisory, saveAdvisory } from './state';

type Switched = Promise<Outcome<{ enabled: boolean; threshold: number }>>;

async function change(context: Context, text: string, plan: (journal: Journal) => void): Switched {
  const { project } = context;
  requireJournal(project);
  await withJournal(context, (journal) => {
    plan(journal);
    journal.mirror();
  });
  return { data: { enabled: areLessonsOn(project), threshold: readAdvisory(project).threshold }, text };
}

export function turnLessonsOn(_input: object, context: Context): Switched {
  return change(context, t`Lessons are on. Agents and their subagents are reminded to record one.`, (journal) => {
    journal.transaction.write(journalPath(context.project, LESSONS_SWITCH), `${secondsTime(context.now)}\n`);
    saveAdvisory(journal, readAdvisory(context.project));
  });
}

export function turnLessonsOff(_input: object, context: Context): Switched {
  return change(context, t`Lessons are off. Those that were recorded stay.`, ({ transaction }) =>
    transaction.remove(journalPath(context.project, LESSONS_SWITCH)),
  );
}

export async function setLessonsDrift({ times }: { times: string }, context: Context): Switched {
  const threshold = wholeNumber('log lessons drift', times);
  return change(context, t`Setbacks before an agent is reminded of lessons: ${times}.`, (journal) =>
    saveAdvisory(journal, { ...readAdvisory(context.project), threshold }),
  );
}
