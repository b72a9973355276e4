/** What a sentence says of itself, whatever heading it stands under. */

import { isQuestion } from '../../text/prose';
import { sentencesOf } from '../../text/sentences';
import { isImperative } from './imperative';
import { anyOf } from './phrases';

const NEXT = anyOf([
  /^next( up| steps?| actions?| tasks?)?\s*:\s*/,
  /^(up next|to ?do|still to do)\s*:\s*/,
  /^remaining( work)?\s*:\s*/,
  /^(left to do|follow-?ups?)\s*:\s*/,
  /^(the |my |our )?(immediate |very )?next (\w+ )?(step|task|action|job) (is|(will|would|should) be)( to)? /,
  /^(the |my |our )?(immediate |very )?next (\w+ )?thing( to do)? (is|(will|would|should) be)( to)? /,
  /^(what(['’]s| is) left|what remains|the only thing left|the remaining work) is( to)? /,
  /^(下一步|接下来|待办|还差)[:：，是]\s*/,
]);
const STILL_OPEN = anyOf([
  /\bstill (needs?|ha(s|ve) to|to be|missing|pending|open|outstanding)\b/,
  /\b(remains?|yet) to be\b/,
  /\bremains? (open|pending)\b/,
  /\b(is|are) outstanding\b/,
  /\bbut we need to\b/,
  /\bnot yet (been )?\w+ed\b/,
  /(\bnot|n['’]t) (been )?(\w+ed|done|built|written|run)( \w+){0,2} yet\b/,
  /^(next|then|tomorrow),? (we|i|you)( (need|should|will|must|want)|['’]ll)\b/,
  /^(i |we )?need to /,
  /^明天(先|要|继续)/,
  /\bnext (session|agent|person) (should|must|needs to|can start)\b/,
  /[还仍](需要?|没有?(做|实现|完成|写|接|测))/,
  /尚未|有待/,
  /接下来(要|需要|应该)/,
  /下一步(要|需要|应|建议)/,
]);
const WANTS_WORK = anyOf([
  /\bneeds? (to be|to|an?|\w+ing)\b/,
  /\b(should be \w+ed|must be \w+ed)\b/,
  /\bnot (implemented|wired|tested|verified|started|done)\b/,
  /\b(unimplemented|untested)\b/,
  /^need\b/,
  /需要/,
  /未(实[现作]|完成|验证|接入)/,
  /待(实[现作]|修|补|验)/,
]);
const HABIT = anyOf([
  /^(use|read|keep|avoid|prefer|always|never|see|run|open|look|check out)\b/,
  /\b(always|every|each|whenever|before (touching|changing|editing))\b/,
]);

const DESCRIBES = anyOf([/\b(is|are|was|were|has|have|remains?|may|still)\b|^(目前|当前|现在)|可能/]);

const STANDING = anyOf([/^(always |(after|before) (every|each) |每次|始终|一律)/]);
const FORBIDS = anyOf([/^((do not|don['’]t|never) (?!forget)|不要(?!忘)|禁止|请勿)/]);

const AIM = anyOf([
  /^(the|our|my) (goal|aim|objective) (here |now )?is to /,
  /^(we( are|['’]re)|i( am|['’]m)) (currently )?(trying to|working on) /,
]);

const DECIDED = anyOf([
  /\b(we|i|user|owner|team)(['’]ve| have| has)? (\w+ly |also )?<chose>\b/,
  /(^|: )decided (to|on|against|not) /,
  /(^|: )chose /,
  /(^|: )opted (for|to) /,
  /(^|: )(went with|going with|settled on) /,
  /\bchosen? (\S+ ){0,4}over\b/,
  /^use .{2,60} (instead of|rather than) /,
  /\b(was|were) (chosen|picked|rejected) (over|because|instead|for|as|since)\b/,
  /\bdecision (was|is) to\b/,
  /^decision( already made)?: /,
  /\bby choice\b/,
  /(^|[，。]|我们?|用户|已经?|最[终后])决定([采使改]?用|不|先|保留|把|将)/,
  /选[择用]了?.{2,40}而(不是|非)/,
  /选[择用]?了.{2,40}因为/,
]);
const CONTRAST =
  /\b(?:instead of|rather than|deliberately|intentionally|on purpose|switched (?:from \S+ )?to)\b|刻意|故意|有意|而不是|而非|改用/i;
const REASON = anyOf([/\b(because|since|so that|so (the|we|it|a)|to (avoid|keep|prevent))\b/, /因为|为了|避免|以免/]);
const UNDECIDED = anyOf([
  /[?？]$/,
  /\bnot yet (resolved|decided)\W*$/,
  /\bbut .{0,120}\bnot (yet |fully )?(implemented|integrated)\b/,
  /(^|[:：] ?)consider(ing)?/,
  /(^|[:：] ?)(evaluating|exploring|investigating|deciding|determining)/,
  /(^|[:：] ?)potential(ly)? /,
  /(^|[:：] ?)(likely |probably |maybe |whether|how to|should we)/,
  /(^|[:：] ?)need to (decide|determine|choose|understand)/,
  /(^|[:：] ?)open($| [-–—(])/,
  /(^|[:：] ?)(tbd|undecided|pending\b|是否|考虑|待定|待确认)/,
]);
const UNSETTLED = anyOf([/\b(if|whether|once|could|might|would|consider|not (yet )?decided)\b|如果|是否|考虑/]);

/** What follows "Next:" or "The next step is to". */
export function announcedStep(sentence: string): string | undefined {
  const lead = NEXT.exec(sentence)?.[0];
  return lead ? sentence.slice(lead.length) : undefined;
}

export function statesAim(sentence: string): boolean {
  return AIM.test(sentence);
}

export function saysStillOpen(sentence: string): boolean {
  return STILL_OPEN.test(sentence) && !isQuestion(sentence);
}

/** Among known issues or notes for the next session, it asks for one piece of work and is no standing advice. */
export function asksForWork(sentence: string): boolean {
  return (isImperative(sentence) || WANTS_WORK.test(sentence)) && !HABIT.test(sentence);
}

/** Some part of it asks for work, or says that some is left. */
export function namesWork(text: string): boolean {
  const clauses = sentencesOf(text).flatMap((sentence) => sentence.split(/[:：;；] ?| [-–—] /));
  return clauses.some((clause) => asksForWork(clause) || saysStillOpen(clause));
}

/** "The till is slow" tells how things are, where "Refunds" or "Speed up the till" names work. */
export function onlyDescribes(text: string): boolean {
  const [topic = ''] = text.split(/[:：(（]| [-–—] /);
  return DESCRIBES.test(topic) && !isImperative(text) && !namesWork(text);
}

/** It says that something was chosen, or names both the other way and the reason. */
export function statesChoice(sentence: string): boolean {
  const isChoice = DECIDED.test(sentence) || (CONTRAST.test(sentence) && REASON.test(sentence));
  return isChoice && !UNSETTLED.test(sentence) && !isQuestion(sentence);
}

/** It stands among decisions, and is none yet. */
export function isUndecided(text: string): boolean {
  return UNDECIDED.test(text);
}

export function forbids(sentence: string): boolean {
  return FORBIDS.test(sentence);
}

/** "Do not…" and "Always…" hold for good, so nobody can tick them off. */
export function isRule(sentence: string): boolean {
  return forbids(sentence) || STANDING.test(sentence);
}
