/** A session as requests, each with what the agent said about it. */

import { termsOf } from '../../text/words';
import type { PastSession, Turn } from '../model';

export interface Exchange {
  request: Turn;
  /** In order. The last one is the reply, unless the turn was cut off. */
  said: Turn[];
}

/** A failure or a to-do list from more requests ago is long past. */
export const RECENT_REQUESTS = 3;

const USERS = new Set<Turn['role']>(['prompt', 'refusal', 'answer']);
const FOR_THE_CLIENT = /^(?:!|\/(?:compact|compress|model|context|login|resume)\b)/;
const FAREWELL = /^\/?(?:exit|quit|thanks?(?: you)?|bye|[谢謝]{2})\W*$/i;
const CONTINUE =
  /\b(?:continue|go on|carry on|keep going|resume|pick (?:it )?up|left off|where were we)\b|[继繼][续續]|接[着著]|続[きけ]/i;
const FEW_TERMS = 1.3;

export function exchangesOf({ turns }: Pick<PastSession, 'turns'>): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const [index, turn] of turns.entries()) {
    const { role, text } = turn;
    // A slash command that no reply follows is the client's own too.
    const isSkill = role === 'command' && turns[index + 1]?.role === 'reply' && !FOR_THE_CLIENT.test(text);
    const answer = turn.isLate ? (exchanges.at(-1)?.said.splice(-1) ?? []) : [];
    if (USERS.has(role) || isSkill) exchanges.push({ request: turn, said: answer });
    else if (role === 'reply') exchanges.at(-1)?.said.push(turn);
  }
  return exchanges;
}

/** Such as "yes" or "do c": it may make sense only with the reply before it. */
export function isTerse({ text }: Turn): boolean {
  return text.length < 80 && termsOf(text).amount <= FEW_TERMS;
}

/** Such as "continue" or "hello": it does not say what the work is. */
export function namesNoWork(request: Turn): boolean {
  const { amount } = termsOf(request.text.slice(0, 200));
  return (
    amount === 0 ||
    (request.text.length < 60 && CONTINUE.test(request.text)) ||
    /^(?:hi|hello|hey)\W*$/i.test(request.text)
  );
}

/** Among the first few, as a session may begin with a greeting. */
export function openingOf(exchanges: Exchange[]): Exchange | undefined {
  return exchanges.slice(0, 3).find(({ request }) => !namesNoWork(request));
}

export function withoutFarewell(exchanges: Exchange[]): Exchange[] {
  return exchanges.length > 1 && FAREWELL.test(exchanges.at(-1)?.request.text ?? '')
    ? exchanges.slice(0, -1)
    : exchanges;
}
