/** What a sentence says of itself, whatever heading it stands under. */
import { isImperative, isQuestion, sentencesOf } from './prose';

const NEXT =
  /^(?:next(?: up| steps?| actions?| tasks?)?|up next|to ?do|still to do|remaining(?: work)?|left to do|follow-?ups?)\s*:\s*|^(?:the |my |our )?(?:immediate |very )?next (?:\w+ )?(?:step|task|action|thing(?: to do)?|job) (?:is|will be|would be|should be)(?: to)? |^(?:what(?:['’]s| is) left|what remains|the only thing left|the remaining work) is(?: to)? |^(?:下一步|接下[来來]|待[办辦]|[还還]差)[:：，是]\s*/i;
const STILL_OPEN =
  /\bstill (?:needs?|ha(?:s|ve) to|to be|missing|pending|open|outstanding)\b|\b(?:remains?|yet) to be\b|\bremains? (?:open|pending)\b|\b(?:is|are) outstanding\b|\bbut we need to\b|\bnot yet (?:been )?\w+ed\b|(?:\bnot|n['’]t) (?:been )?(?:\w+ed|done|built|written|run)(?: \w+){0,2} yet\b|^(?:next|then|tomorrow),? (?:we|i|you)(?: (?:need|should|will|must|want)|['’]ll)\b|^(?:i |we )?need to |^明天(?:先|要|[继繼][续續])|\bnext (?:session|agent|person) (?:should|must|needs to|can start)\b|[还還仍](?:需要?|[没沒]有?(?:做|[实實][现現]|完成|[写寫]|接|[测測]))|尚未|有待|接下[来來](?:要|需要|[应應][该該])|下一步(?:要|需要|[应應]|建[议議])/i;
const WANTS_WORK =
  /\b(?:needs? (?:to be|to|an?|\w+ing)|should be \w+ed|must be \w+ed|not (?:implemented|wired|tested|verified|started|done)|unimplemented|untested)\b|^need\b|需要|未(?:[实實][现現作]|完成|[验驗][证證]|接入)|待(?:[实實][现現作]|修|[补補]|[验驗])/i;
const HABIT =
  /^(?:use|read|keep|avoid|prefer|always|never|see|run|open|look|check out)\b|\b(?:always|every|each|whenever|before (?:touching|changing|editing))\b/i;

const DESCRIBES = /\b(?:is|are|was|were|has|have|remains?|may|still)\b|^(?:目前|[当當]前|[现現]在)|可能/i;

const STANDING = /^(?:always |(?:after|before) (?:every|each) |每次|始[终終]|一律)/i;
const FORBIDS = /^(?:(?:do not|don['’]t|never) (?!forget)|不要(?!忘)|禁止|[请請]勿)/i;

const AIM =
  /^(?:the|our|my) (?:goal|aim|objective) (?:here |now )?is to |^(?:we(?: are|['’]re)|i(?: am|['’]m)) (?:currently )?(?:trying to|working on) /i;

const DECIDED =
  /\b(?:we|i|user|owner|team)(?:['’]ve| have| has)? (?:\w+ly |also )?(?:decided (?:to|on|against|not|that)|chosen?|opted (?:for|to|against)|went with|settled on|picked|agreed (?:to|on))\b|(?:^|: )(?:decided (?:to|on|against|not)|chose|opted (?:for|to)|went with|going with|settled on) |\bchosen? (?:\S+ ){0,4}over\b|^use .{2,60} (?:instead of|rather than) |\b(?:was|were) (?:chosen|picked|rejected) (?:over|because|instead|for|as|since)\b|\bdecision (?:was|is) to\b|^decision(?: already made)?: |\bby choice\b|(?:^|[，。]|我[们們]?|用[户戶]|已[经經]?|最[终終后後])[决決]定(?:[采採使改]?用|不|先|保留|把|[将將])|[选選][择擇用]了?.{2,40}而(?:不是|非)|[选選][择擇用]?了.{2,40}因[为為]/i;
const CONTRAST =
  /\b(?:instead of|rather than|deliberately|intentionally|on purpose|switched (?:from \S+ )?to)\b|刻意|故意|有意|而不是|而非|改用/i;
const REASON =
  /\b(?:because|since|so that|so (?:the|we|it|a)|to (?:avoid|keep|prevent))\b|因[为為]|[为為]了|避免|以免/i;
const UNDECIDED =
  /[?？]$|\bnot yet (?:resolved|decided)\W*$|\bbut .{0,120}\bnot (?:yet |fully )?(?:implemented|integrated)\b|(?:^|[:：] ?)(?:consider(?:ing)?|evaluating|exploring|investigating|deciding|determining|potential(?:ly)? |likely |probably |maybe |whether|how to|should we|need to (?:decide|determine|choose|understand)|open(?:$| [-–—(])|tbd|undecided|pending\b|是否|考[虑慮]|待定|待[确確][认認])/i;
const UNSETTLED = /\b(?:if|whether|once|could|might|would|consider|not (?:yet )?decided)\b|如果|是否|考[虑慮]/i;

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
