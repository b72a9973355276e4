/** A small request that finishes off the work before it is a step of that work, and no new goal. */
import { isQuestion } from '../../notes/free-form/prose';
import type { Turn } from '../../sessions/model';
import { shareOf, wordsOf } from '../wording';
import { MAX_READ } from './message';
import { NEW_TOPIC, openingOf, requestIn } from './prompts';

type Said = Pick<Turn, 'role' | 'text'>;

/** Of an edit; a touch-up may have twice as many. A name or a path counts as one. */
const MOST_WORDS = 7;
const TOUCH_UP =
  /^(?:rename|reword|rephrase|inline|tweak|tidy|(?:add|write|update|fix|remove|drop|delete) (?:\S+ ){0,3}(?:doc ?strings?|jsdoc|(?:code|doc) comments?|log lines?|type hints?|typos?|imports|changelog)\b|add an? comment (?:to|on|above|about|explaining|that|why)\b)|重命名|改名|注释|註[解釋]|[错錯][别別]?字/i;
const EDIT =
  /^(?:remove|delete|drop|move|change|make|use|put|replace|extract|adjust|simplify|(?:add|write|update|fix) (?:\S+ ){0,2}(?:tests?|docs|readme))\b|^(?:把|[删刪]|去掉|改成|[补補加写寫].{0,4}[测測][试試])/i;
const CARRIES_OUT =
  /^(?:implement|apply|make|do) (?:the|your) (?:fix|change|suggestion)(?:e?s)?(?:\W*$|,| (?:in an?|on an?|and|you) )/i;
const SWEEPING =
  /\b(?:everywhere|across|throughout|whole|entire|repo(?:sitory)?|codebase|project|package)\b|整[个個]|所有|全部/i;

/** The request that began the latest piece of work. Nothing if that began with none, as with a bug report. */
export function startOfWork<T extends Said>(turns: T[]): T | undefined {
  let start: T | undefined;
  let subject: string | undefined;
  let reply = '';
  for (const turn of turns) {
    if (turn.role === 'reply') reply = turn.text;
    if (turn.role !== 'prompt' && turn.role !== 'refusal') continue;
    const request = requestIn(turn.text);
    if (!request) subject ??= isQuestion(turn.text) ? undefined : openingOf(turn.text);
    else if (!subject || NEW_TOPIC.test(turn.text) || !followsUp(request, `${subject} ${reply.slice(0, MAX_READ)}`))
      [start, subject] = [turn, request];
  }
  return start;
}

function followsUp(request: string, work: string): boolean {
  if (CARRIES_OUT.test(request)) return true;
  const { size } = wordsOf(request.replace(/(?<=\w)[_./-](?=\w)/g, ''));
  if (SWEEPING.test(request) || size > 2 * MOST_WORDS) return false;
  if (TOUCH_UP.test(request)) return true;
  // Such an edit may as well be new work, unless it is of something that was just spoken of.
  const object = request.replace(EDIT, '');
  return object !== request && size <= MOST_WORDS && shareOf(wordsOf(object), wordsOf(work)) >= 0.5;
}
