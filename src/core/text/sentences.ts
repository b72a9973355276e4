/** Splits prose into sentences, and picks the one that gives the gist of an agent's reply. */
import { scanLines } from './markdown/lines';
import { splitWords } from './words';

const READ_CHARACTERS = 4000;
const NOT_PROSE = /^(#{1,6} |\||[-*_=\s]{3,}$|<\/?\w+>$)/;
const SENTENCE_END = new RegExp(
  [
    /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|cf|\d)\.|\.\.)\s+/,
    // After a number, unless it numbers a list item.
    /(?<=\d\.)\s+(?=[A-Z])(?<!^\d+\.\s+)/,
    // After a closing quote, bracket or emphasis.
    /(?<=[.!?][*_"”)]{1,4}) (?=[^a-z])/,
    /(?<=[。！？])(?![*」）])/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const CODE = /`[^`]*`/g;
/** A sentence with only these words tells nothing of the work. */
const EMPTY_WORDS = new Set(
  `a absolutely again agreed ah all alright and are awesome been below catch changed changes choice clear complete completed
  correct course did do done everything excellent finished fixed found full good got great has have here i implemented is issue it
  ll made makes my no now of ok okay overview perfect picture point problem question quick re ready recap result results right s see sense set sorry
  success successfully summary sure thank thanks that the thing this tl dr understand understood updated ve was what work yep yes you`.split(
    /\s+/,
  ),
);
const EMPTY_PHRASES =
  /好的?|(已[经經]?|全部|都)?(完成|搞定)了?|[没沒][问問][题題]|是的|明白了?|收到|[总總][结結]|摘要|如下|以下是|(完了|了解|承知)(です|しました)?|はい/g;
const ONLY_INTRODUCES = /^\W*(here(['’]s| is| are)\b.*[:.]$|let me\b|you (said|asked|wrote)\b)|^以下.*[:：]$/i;

function saysSomething(sentence: string): boolean {
  const words = splitWords(sentence.toLowerCase().replace(EMPTY_PHRASES, ''));
  const isLabel = /^\*\*[^*.!。]{1,30}\*\*:?$|^\S+( \S+){0,2}:\**$/.test(sentence);
  return words.some((word) => !EMPTY_WORDS.has(word)) && !isLabel && !ONLY_INTRODUCES.test(sentence);
}

export function sentencesOf(text: string): string[] {
  let rest = text.trim();
  // Code is blanked to the same length, so that a full stop in it ends nothing.
  const blanked = rest.replace(CODE, (code) => '`'.repeat(code.length));
  return blanked.split(SENTENCE_END).flatMap((piece) => {
    const sentence = rest.slice(0, piece.trim().length);
    rest = rest.slice(sentence.length).trimStart();
    return sentence || [];
  });
}

/** A code block that is left open runs to the end, as it does in a text that was cut short. */
function withoutCodeBlocks(markdown: string): string {
  const { lines, problems } = scanLines(markdown);
  const end = problems.find(({ cause }) => cause === 'unclosed-fence')?.line;
  return lines
    .slice(0, end)
    .map(({ kind, text }) => (kind === 'code' ? '' : text))
    .join('\n');
}

/**
 * The first sentence that says something, whole: not "Done!", a heading, "Here's what changed:" or the request said
 * again. A reply with no such sentence gives its first one.
 */
export function firstTellingSentence(reply: string, request = ''): string {
  const lines = withoutCodeBlocks(reply.slice(0, READ_CHARACTERS))
    // A line that goes on in lower case was only wrapped.
    .replace(/(?<=^[^#\n]*[\p{L},]) *\n *(?=\p{Ll})/gmu, ' ')
    .split('\n')
    .map((line) => line.trim().replace(/^([-*+•>]|\d+[.)]) +/, ''));
  const sentences = lines
    .filter((line) => line && !NOT_PROSE.test(line))
    .flatMap(sentencesOf)
    // Bold text may span several sentences.
    .map((sentence) => (sentence.split('**').length % 2 ? sentence : sentence.replaceAll('**', '').trim()));
  const bare = (text: string): string => splitWords(text.toLowerCase()).join('');
  const asked = bare(request);
  const telling = sentences.find((sentence) => saysSomething(sentence) && bare(sentence) !== asked);
  return telling ?? sentences[0] ?? lines.find(Boolean)?.replace(/^#+ /, '') ?? '';
}
