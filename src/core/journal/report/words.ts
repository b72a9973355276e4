/** The words that say what a text is about, in any script. */
import { memoized } from '../../base/memoized';
import { FILLER, isUnspaced, splitWords } from '../../text/words';

const COMMON = new Set(
  `were has have had not any did done been only still than they them their there when which while what why how your
  out off one two new more each both because instead after before about over under add added adds fix fixed fixes
  use used uses using make made makes update updated change changed work works worked pass passes passed test tests
  file files code commit committed finished exists implemented created removed left next sure here masked prompt
  index main src lib app core spec docs utils may might must got gets way such same other every through against
  without where whose
  已經 完成 可以 沒有 還沒 這個 一個 我們 因為 所以 使用 新增 修改 修正 問題 測試 已经 没有 这个 一个 问题 测试 好了 不能`.split(
    /\s+/,
  ),
);

const MAX_LENGTH = 24;
const MAX_REMEMBERED = 20_000;

let segmenter: Intl.Segmenter | undefined;
/** Splitting Chinese is slow, and a log says the same things again and again. Its rounds then share the strings too. */
const wordsOf = memoized((run) => split(run).filter((word) => !FILLER.has(word) && !COMMON.has(word)), MAX_REMEMBERED);

export function wordsIn(text: string): string[] {
  // Numbers and underscores part words, and name no subject.
  const runs = splitWords(text.toLowerCase().replace(/[\d_]+/g, ' '));
  const words: string[] = [];
  for (const run of runs) words.push(...wordsOf(run));
  return words;
}

/** A report shows its words, so a run without spaces is cut into real ones, not into pairs. */
function split(run: string): string[] {
  if (!isUnspaced(run)) return run.length > 2 ? [run.slice(0, MAX_LENGTH)] : [];
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  return [...segmenter.segment(run.slice(0, 200))].map(({ segment }) => segment).filter((word) => word.length > 1);
}

/** `coupon` for `coupons`. */
export function singular(word: string): string {
  return word.replace(/(?<=...[^s])s$/, '');
}
