/** Tells whether two lines speak of the same work. */
import { FILLER, shareOf, splitWords, wordsOf } from '../text/words';

// A commit says "add" where the step said "implement".
const MAKING = /^(add|implement|creat|writ|wrot|build|built|introduc|support|feat|mak|finish|complet)$/;
const UNDOING = /^(remov|delet|drop|disabl|revert|deprecat)$/;
const UNFINISHED =
  /\b(?:wip|revert|start(?:ed)?|begin|partial(?:ly)?|draft|stub|scaffold|prepare|plan|todo|part \d|groundwork)\b|^(?:fixup|squash)!|初步|部分|[开開]始|[计計][划劃畫]|回[滚滾]/i;

/** The words of choosing, which do not say what was chosen. */
const CHOOSING =
  /\b(?:go(?:ing)?|went|ahead|stick|use|keep|decided?|decision|chose|pick(?:ed)?|instead|rather|than|over|option|approach|plan|way|idea|suggestion|recommend(?:ation|ed)|proposal|proceed|first|second|third|last|latter|former|other|one|old|new|simpler|easier|ll|no|not|your)\b|我[们們]?|[决決]定|[还還]是|[改就选選采採]?用|方案|第?[一二三这這那][个個种種]?|吧|你的|建[议議]/gi;

/** Neither "go with option B" nor a bare command tells a later reader what was decided. */
export function readsAsChoice(text: string): boolean {
  const words = splitWords(text.replace(CHOOSING, ' ')).filter((word) => word.length > 1);
  return words.some((word) => !FILLER.has(word.toLowerCase())) && /\p{L}/u.test(text.replace(/`[^`]*`/g, ''));
}

export function saySame(a: Set<string>, b: Set<string>): boolean {
  return shareOf(a, b) > 0.85 && shareOf(b, a) > 0.85;
}

/** The first of the reports, such as commit subjects, that holds nearly all that the step asks for. */
export function reportFinder<T>(reports: T[], textOf: (report: T) => string): (step: string) => T | undefined {
  const finished = reports
    .filter((report) => !UNFINISHED.test(textOf(report)))
    .map((report) => ({ report, words: wordsOf(textOf(report)) }));
  const has = (words: Set<string>, pattern: RegExp): boolean => [...words].some((word) => pattern.test(word));
  return (step) => {
    const asked = new Set([...wordsOf(step.replace(/\([^()]*\)/g, ''))].filter((word) => !MAKING.test(word)));
    if (asked.size < 2) return undefined;
    // Tests or docs for a thing are not the thing, nor the other way round; and part 2 is not part 1.
    const agrees = (words: Set<string>): boolean =>
      [UNDOING, /^tests?$/, /^(docs?|document|documentation)$/].every(
        (kind) => has(asked, kind) === has(words, kind),
      ) && [...asked].every((word) => !/\d/.test(word) || words.has(word));
    return finished.find(({ words }) => shareOf(asked, words) >= 0.8 && agrees(words))?.report;
  };
}
