/** `log start`, `log pause`, the thresholds, and whether agents get the brief. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { SESSION_CONTEXT_FILE } from '../../base/project/project';
import { transact } from '../../base/store/transaction';
import { count } from '../../base/text';
import { wholeNumber } from '../../base/whole-number';
import { CLIENT_NAMES } from '../../clients/clients';
import { isConnected } from '../../clients/connection';
import type { Context, Outcome } from '../../operation';
import { journalPath, requireJournal, worktreeInJournal } from '../folder';
import { type Journal, withJournal } from '../journal';
import { readSessions } from '../live-sessions/read';
import { type Modes, modesFile, readModes, readOwnModes } from '../modes';

type Switched = Promise<Outcome<Modes>>;

async function setModes(context: Context, change: Partial<Modes>, alsoDo?: (journal: Journal) => void): Promise<Modes> {
  await withJournal(context, (journal) => {
    const path = journalPath(context.project, modesFile(worktreeInJournal(context.project)));
    journal.transaction.read(path);
    journal.transaction.write(path, JSON.stringify({ ...readOwnModes(context.project), ...change }));
    journal.mirror();
    alsoDo?.(journal);
  });
  return readModes(context.project);
}

export async function startLog(_input: object, context: Context): Switched {
  const modes = await setModes(context, { paused: false }, (journal) => journal.sweep());
  const hasAgent = CLIENT_NAMES.some((client) => isConnected(context.project.root, client));
  const advice = hasAgent ? '' : t` No agent is connected yet: leftoff agents install`;
  return { data: modes, text: t`The journal is on, in ${journalPath(context.project)}/.${advice}` };
}

export async function pauseLog(_input: object, context: Context): Switched {
  requireJournal(context.project);
  // No hook will see these turns end.
  const modes = await setModes(context, { paused: true }, (journal) => {
    journal.sweep();
    const open = readSessions(context.project).filter(({ round }) => round);
    for (const stored of open.reverse()) {
      const session = journal.load(stored);
      if (session.round && !session.round.isHeld) session.round.facts.status = 'IN_PROGRESS';
      journal.closeRound(session);
      if (session.state === 'running') session.state = 'waiting';
    }
  });
  return {
    data: modes,
    text: t`The journal is paused in this work tree, and its history stays. To go on: leftoff log start`,
  };
}

export async function setCheckpointRounds({ rounds }: { rounds: string }, context: Context): Switched {
  const checkpointRounds = wholeNumber('log checkpoint', rounds);
  requireJournal(context.project);
  const modes = await setModes(context, { checkpointRounds });
  return { data: modes, text: t`A checkpoint is written after ${count(modes.checkpointRounds, 'request')}.` };
}

const SECONDS_BY_UNIT = [
  [/^(s|secs?|seconds?|秒鐘?)$/, 1],
  [/^(m|mins?|minutes?|分鐘?)$/, 60],
  [/^(h|hours?|小時)$/, 3600],
] as const;

export async function setSegmentWatch({ duration }: { duration: string }, context: Context): Switched {
  const [, amount, unit = ''] = /^(\d{1,6}(?:\.\d+)?)\s*(\D*)$/.exec(duration.toLowerCase()) ?? [];
  // devlog-tracker's script takes seconds, and nobody means ten hours by 600.
  const meant = unit || (Number(amount) > 120 ? 's' : 'm');
  const seconds = Number(amount) * (SECONDS_BY_UNIT.find(([pattern]) => pattern.test(meant))?.[1] ?? 0);
  if (!(seconds >= 1))
    throw new LeftoffError('bad-input', t`"${duration}" is not a length of time. Give one such as 10m, 90s or 1h.`);
  requireJournal(context.project);
  const modes = await setModes(context, { segmentMinutes: seconds / 60 });
  return {
    data: modes,
    text: t`An agent is asked for a note after ${describeMinutes(modes.segmentMinutes)} of silence.`,
  };
}

export function describeMinutes(minutes: number): string {
  return Number.isInteger(minutes) ? count(minutes, 'minute') : count(Math.round(minutes * 60), 'second');
}

/** Agents are then told nothing in this work tree. The switch is devlog-tracker's file. */
export async function turnContextOff(_input: object, { project }: Context): Promise<Outcome<{ inject: boolean }>> {
  await transact(project, (transaction) => transaction.write(SESSION_CONTEXT_FILE, 'off'));
  return {
    data: { inject: false },
    text: t`Agents get no brief here while ${SESSION_CONTEXT_FILE} is there. Their work is still recorded.`,
  };
}

export async function turnContextOn(_input: object, { project }: Context): Promise<Outcome<{ inject: boolean }>> {
  await transact(project, (transaction) => transaction.remove(SESSION_CONTEXT_FILE));
  const inject = project.settings.inject !== false;
  return {
    data: { inject },
    text: inject ? t`Agents get the brief again.` : t`The brief stays off, as .leftoff.json has "inject": false.`,
  };
}
