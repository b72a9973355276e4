/** What a user's message asks for, forbids or decides, in their own words. */
import { scanLines } from '../../base/markdown/lines';
import { shorten } from '../../base/text';
import { readNote } from '../../notes/free-form/note';
import { isImperative, isQuestion } from '../../notes/free-form/prose';
import { wordsOf } from '../wording';
import { MAX_READ, proseIn } from './message';

/** A longer message is mostly something pasted: a review, a specification, a log. */
const MAX_TYPED = 1200;
const PASTED_LINE =
  /^(?:\s{2,}(?![-*] )|\t|[>❯$#|[{<✗✓]|[-=]{3}|(?:FAIL|PASS|ERROR|ok\s{2}|Traceback|\w*Error:|npm (?:ERR|error))|\S+:\d+[:)])/;
const OPENING =
  /^(?:(?:ok(?:ay)?|yes|yeah|yep|great|good|cool|nice|thanks|thank you|perfect|alright|hi|hey|so|and|but|now|next|then|maybe|actually|first|please|pls|one more(?: thing)?|new task)\b[\s,.:!-]*|(?:好的?|嗯|那[么麼]?|[现現]在|接下[来來]|然[后後]|先|[请請]|麻[烦煩]你?)[\s，,。：]*)+/i;
const ASKING =
  /^(?:(?:can|could|would|will) (?:you|we|u)(?: please| maybe)?|(?:i|we)(?:'d| would)? (?:want|need|like|have) (?:you )?to|let'?s|help me(?: to)?|your task is to)(?: first| now)? |^(?:你?能不?能?|可以)?(?:[帮幫][我忙]|我[们們]?(?:想要?|需要|要|[来來]))/i;
const WANTING = /^(?:i|we)(?:'d| would)? (?:want|need|like) (?!th(?:is|at)\b|it\b)|^do an? /i;
// Steps of any piece of work, and so never its subject.
const HOUSEKEEPING =
  /^(?:(?:do|make|create|open|raise|update|write) (?:an? |the )?(?:new |draft )?(?:commit|pr|pull request|mr|branch)\b(?!.{40})|(?:commit|push|amend|rebase|merge|squash|continue|go on|keep going|proceed|stop|explain|understand|tell me|show me|re-?run|run|try again|retry|summari[sz]e)\b|start implementing|(?:implement|execute|follow) (?:the|this|that|your) plan\b(?! (?:for|in|at|to|from)\b)|make sure|(?:check|verify) (?:if|whether|that)|look at the (?:screenshot|image|logs?|error|output)|write (?:an? |the )?(?:hand-?off|summary)|put (?:it|this|that)|fix (?:the )?(?:lint|format|typo|ci\b|build\b)|(?:look at|address|check) (?:the )?(?:\w+ )?comments)|^(?:提交|推送|[继繼][续續]|解[释釋]|[运運]行|跑)/i;
const POINTS_BACK =
  /^(?:also\b|\S+ (?:it|that|them|another|again)\b|(?:check|do|try) this\b|.{0,30} (?:for|with) (?:this|that|these|it)(?: changes?)?\W*$|再|也|把[它这這那])/i;

export const NEW_TOPIC =
  /(?:^|[,.] )(?:next up|next task|new (?:task|topic|feature|bug)|(?:different|another) (?:topic|thing|task|issue)|下一[个個](?:任[务務]|需求))[:：]\s*(.+)/i;
const FIX_IT = /^(?:fix|debug|investigate|look into) (?:it|this|that)\W*$/i;

function ownSentences(message: string): string[] {
  const sentences = proseIn(message, PASTED_LINE);
  return sentences.join('').length > MAX_TYPED ? sentences.slice(0, 2) : sentences;
}

/** The piece of work that a message starts. Nothing for a question, a "yes", pasted output, or "commit this". */
export function requestIn(message: string): string | undefined {
  const plan = /^#{1,2} /m.test(message) && /\bplan\b|[计計][划劃畫]/i.test(message.slice(0, 200));
  const planned = plan
    ? readNote(scanLines(message.slice(message.search(/^#{1,2} /m), MAX_READ)).lines).goal
    : undefined;
  // Cursor's Build button sends the plan's title first.
  const title = planned?.text ?? /^#* ?(.{8,200})\n+Implement the plan as specified$/.exec(message)?.[1];
  if (title) return title;
  const sentences = ownSentences(message);
  const request = sentences.map((sentence, index) => requestInSentence(sentence, sentences[index - 1])).find(Boolean);
  return request && shorten(request.replace(/[?？:：]$/, ''), 300);
}

function requestInSentence(sentence: string, before = ''): string | undefined {
  const topic = NEW_TOPIC.exec(sentence)?.[1];
  if (topic && wordsOf(topic).size >= 2 && !HOUSEKEEPING.test(topic)) return topic;
  const opened = sentence.replace(OPENING, '');
  // "We renamed the repository, can you fix the links?" needs its first half.
  const late = /(?<=[\s,，])(?:(?:can|could) you|please|i'd like to|[帮幫]我|[请請])/i.exec(opened)?.index;
  for (const start of late ? [0, late] : [0]) {
    const rest = opened.slice(start).replace(OPENING, '');
    const asked = rest.replace(ASKING, '');
    if (FIX_IT.test(asked) && !start) return wordsOf(before).size >= 4 ? `${before} ${sentence}` : undefined;
    const isOrder = asked !== rest || (isImperative(asked) && !isQuestion(asked)) || WANTING.test(rest);
    const isChore = HOUSEKEEPING.test(asked) || POINTS_BACK.test(asked) || CHOICE.test(rest);
    const text = start ? opened : asked;
    if (isOrder && (!isChore || FIX_IT.test(asked)) && wordsOf(text).size >= 3) return text;
  }
  return undefined;
}

/** For a session that starts with a bug report or a question. */
export function openingOf(message: string): string | undefined {
  const [first = ''] = proseIn(message, PASTED_LINE);
  const asked = first.replace(OPENING, '').replace(ASKING, '');
  return wordsOf(asked).size >= 3 && !HOUSEKEEPING.test(asked) ? shorten(first, 300) : undefined;
}

const RULE =
  /(?:^|[,;:] |\b(?:but|and|please) )(?:do not|don'?t|dont|never|always|under no circumstances|make sure (?:not to|to never|you (?:don'?t|never)))\s(?!(?:worry|know|think|mind|care|bother|understand|see|remember|have|need|get|like|forget)\b)|\b(?:we|you) (?:should(?: not|n'?t| never| always)|must(?: not|n'?t| never| always)?|may not)\b|\bmust (?:not|never|stay|remain)\b|\bi (?:don'?t|do not|never) want\b|\bfrom now on\b|^no (?:new|more|extra) |不要|不[准许許得]|(?:^|[，,请請万萬])[别別](?![的人])|禁止|切勿|[务務]必|必[须須]|不能(?:改|[动動]|[删刪]|用)/i;

export function rulesIn(message: string): string[] {
  return ownSentences(message).filter(
    (sentence) =>
      RULE.test(sentence.replace(OPENING, '')) &&
      !isQuestion(sentence) &&
      !/要不要|(?:do|change) (?:that|this|it)\W*$/i.test(sentence) &&
      sentence.length < 300,
  );
}

const CHOICE =
  /\b(?:let'?s|we(?:'ll| will)?|i(?:'ll| will)?) (?:go with|stick (?:to|with)|settle on|decided?)\b|^(?:go with|stick (?:to|with)|decision:|change (?:of|in) plans?\b)|(?:^|^no, |let'?s |we'll )(?:use|keep|switch to) .{2,80}(?:instead|rather than| not \w|because)|^i want \S+ to (?:not|only|never) |[决決]定|改用|就用|[还還]是用|[选選]用|[采採]用/i;

export function choicesIn(message: string): string[] {
  return ownSentences(message)
    .map((sentence) => sentence.replace(OPENING, ''))
    .filter((text) => CHOICE.test(text) && !isQuestion(text) && wordsOf(text).size >= 3 && text.length < 300)
    .filter((text) => !/\b(?:if|whether|later|not decided)\b|[还還][没沒]|是否/i.test(text));
}

export function takesBack(message: string): boolean {
  return /\b(?:change (?:of|in) plans?|scratch that|never ?mind|on second thought|changed my mind)\b|^actually\b|算了|改主意/i.test(
    message.slice(0, 200),
  );
}
