/** What was last asked of an agent, and what has halted its round. */

import { t } from '@vscode/l10n';
import { ago } from '../../base/time';
import { clip } from '../../brief/part';
import { agentLabel } from '../../clients/clients';
import type { Context } from '../../operation';
import { timeOf } from '../format/reader';
import type { ListedRound } from '../rounds';
import { describeInterruption, IN_FLIGHT, WAITING } from '../sessions/closed-round';
import { readSessions } from '../sessions/read';

/** The caller's own last request, else the latest; then other sessions' rounds that have halted and not been overtaken. */
export function requestLines(context: Context, rounds: ListedRound[]): string[] {
  const sessions = readSessions(context.project);
  // A heading has only seconds, and a late sweep appends an early round.
  const startOf = ({ session: id, number, isOpen, at }: ListedRound): number => {
    const { round, last } = sessions.find((session) => session.id === id) ?? {};
    return Date.parse((isOpen ? round?.at : last?.number === number && last.at) || at);
  };
  const isOwn = ({ session }: ListedRound): boolean => Boolean(session) && session === context.actor.session;
  const byTime = rounds.toSorted((a, b) => startOf(b) - startOf(a) || 0);
  const latest = byTime.find((round) => !(round.isOpen && isOwn(round)));
  const halted = sessions.flatMap(({ id, seenAt, last }) => {
    const round = byTime.find(({ session }) => session === id);
    // A client may be closed long after its round halted, and a killed one's round long after it was last heard.
    const haltedAt = Math.min(Date.parse(seenAt), Date.parse(last?.closedAt ?? seenAt));
    const isNews = round && latest && (round.isOpen || haltedAt >= startOf(latest));
    return isNews && haltLines(round).length > 0 ? round : [];
  });
  // Only the agent that reads both can tell whether that prompt answers the question.
  const promptAfter = (asking: ListedRound): ListedRound | undefined => {
    if (!asking.handoff.state?.includes(WAITING)) return undefined;
    const heldAt = asking.isOpen && sessions.find(({ id }) => id === asking.session)?.round?.heldAt;
    const askedAt = heldAt ? Date.parse(heldAt) : startOf(asking);
    return byTime.findLast((round) => startOf(round) > askedAt && round.status !== 'INTERRUPTED');
  };
  const shown = [byTime.find(isOwn) ?? latest ?? [], halted].flat();
  return [...new Set([...shown, ...shown.flatMap((round) => promptAfter(round) ?? [])])].flatMap((round) => [
    ...askedLines(context, round),
    ...haltLines(round, Boolean(promptAfter(round))),
  ]);
}

function askedLines({ actor, now }: Context, round: ListedRound): string[] {
  const { at, agent, session, isOpen, status, input, segments } = round;
  const time = timeOf(at);
  const when = time === undefined ? '' : `, ${ago(new Date(time), now)}`;
  const isElsewhere = isOpen && session && session !== actor.session && status === 'IN_PROGRESS';
  const answer = segments.findLast(({ kind }) => kind === 'answer')?.text;
  // The budget is in bytes, of which a Chinese character takes three.
  const request = clip(input, Math.floor((500 * input.length) / Buffer.byteLength(input || ' '))) || t`(no prompt)`;
  return [
    t`To ${agentLabel(agent)}${when}${isElsewhere ? t` (still at work on it)` : ''}: ${request}`,
    ...(answer ? [t`The user's last answer: ${clip(answer, 300)}`] : []),
  ];
}

function haltLines({ status, reason, handoff, segments }: ListedRound, hasMovedOn = false): string[] {
  const asking = hasMovedOn
    ? t`Asked before the user went on in another session, and perhaps answered there: `
    : t`Waiting for the user: `;
  const state = handoff.state?.split('\n') ?? [];
  const told = state
    .filter((line) => line.startsWith(IN_FLIGHT) || line.startsWith(WAITING))
    .slice(-4)
    .map((line) => clip(line.replace(IN_FLIGHT, t`In flight: `).replace(WAITING, asking)));
  if (status === 'BLOCKED' && told.length === 0 && handoff.state) return [`**${t`Blocked`}**: ${clip(handoff.state)}`];
  if (status !== 'INTERRUPTED') return told;
  const note = segments.findLast(({ kind }) => !kind)?.text;
  return [
    `**${t`Interrupted`}**. ${clip(describeInterruption(reason))}`,
    ...told,
    ...(handoff.files?.split('\n\n').slice(-3).map(filesLine) ?? []),
    ...(note ? [t`Its last note: ${clip(note, 300)}`] : []),
  ];
}

/** A group is a title, such as `not committed:`, and a line for each kind of change. Older rounds have prose. */
function filesLine(group: string): string {
  const [title = '', ...changes] = group.split('\n');
  if (!/[:：]$/.test(title) || changes.length === 0) return t`Its files: ${clip(group, 300)}`;
  const list = changes.map((line) => line.replace(/: |：/, ' ')).join('; ');
  return t`Its files (${clip(title.slice(0, -1))}): ${clip(list, 300)}`;
}
