import { t } from '@vscode/l10n';
import { readHead } from '../../base/git/status';
import { count } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { findJournal, isReadFromCopy, journalPath } from '../folder';
import type { Round } from '../format/round';
import { areLessonsOn, readAdvisory } from '../lessons/state';
import { logNameFor } from '../log/names';
import { type Modes, readModes } from '../modes';
import { BranchJournal } from '../rounds';
import { listedSessions, sessionLine } from './list-sessions';
import { describeMinutes } from './switches';

interface LogStatus extends Modes {
  started: boolean;
  /** This branch's log, from the root. */
  file?: string;
  rounds: number;
  roundsSinceCheckpoint: number;
  lastRound?: Pick<Round, 'number' | 'at' | 'status'>;
  /** The ids of the live sessions that have a span open. */
  spans: string[];
}

export async function logStatus(_input: object, context: Context): Promise<Outcome<LogStatus>> {
  const { project, now } = context;
  const folder = findJournal(project);
  const modes = readModes(project);
  if (!folder) {
    const data = { started: false, ...modes, rounds: 0, roundsSinceCheckpoint: 0, spans: [] };
    return { data, text: t`There is no journal here. "leftoff agents install" starts one.` };
  }
  const { name, log } = new BranchJournal(context, folder, logNameFor(project, folder, await readHead(project)));
  const { rounds, sinceCheckpoint } = log.digest;
  const [lastRound] = log.rounds(1).map(({ number, at, status }) => ({ number, at, status }));
  const live = listedSessions(project, now).filter(({ isAlive }) => isAlive);
  const spans = live.filter(({ hasSpan }) => hasSpan).map(({ id }) => id);
  const file = journalPath(project, name);
  const lessons = readAdvisory(project);
  const lines = [
    t`The journal is ${modes.paused ? t`paused` : t`on`}, ${modes.strict ? t`strict` : t`with reminders`}: ${file}, ${count(rounds, 'request')}.`,
    isReadFromCopy(project) && t`Its folder is gone, and this is its copy in the store: leftoff log restore`,
    lastRound && t`Last request: ${lastRound.number}, ${lastRound.status ?? t`no status`}, ${lastRound.at}.`,
    t`Checkpoint: ${sinceCheckpoint} of ${count(modes.checkpointRounds, 'request')}.`,
    t`Segment watch: ${describeMinutes(modes.segmentMinutes)}.`,
    t`Span: ${spans.length > 0 ? t`open in ${spans.join(', ')}` : t`closed`}.`,
    areLessonsOn(project) &&
      t`Lesson reminders are on. Setbacks since the last one: ${lessons.count} of ${lessons.threshold}.`,
    ...live.map((session) => sessionLine({ ...session, request: undefined }, now)),
  ];
  const data = { started: true, ...modes, file, rounds, roundsSinceCheckpoint: sinceCheckpoint, lastRound, spans };
  return { data, text: lines.filter(Boolean).join('\n') };
}
