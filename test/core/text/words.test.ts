import { expect, test } from 'vitest';
import { wordsIn as reportWords } from '../../../src/core/journal/report/words';
import { wordsIn as searchWords } from '../../../src/core/search/analysis/words';
import { splitWords, wordsOf } from '../../../src/core/text/words';

test.each([
  ['Round `tax_rate` _once_, 2×3', ['Round', 'tax_rate', 'once', '2', '3']],
  ['修正coupon的到期日。好', ['修正', 'coupon', '的到期日', '好']],
  ['Größe, купон; कूपन।', ['Größe', 'купон', 'कूपन']],
])('splits %j', (text, words) => {
  expect(splitWords(text)).toEqual(words);
});

test('a script without spaces is compared by pairs of whole characters', () => {
  expect([...wordsOf('𠮷野家')]).toEqual(['𠮷野', '野家']);
  expect(wordsOf('แก้คูปอง')).toContain('ปอ');
});

test.each(['coupon', 'купон', 'कूपन', 'ကူပွန်'])('comparing, reports and search all take %s for one word', (word) => {
  const text = `(${word})`;
  expect([[...wordsOf(text)], reportWords(text), searchWords(text).map(({ spelling }) => spelling)]).toEqual([
    [word],
    [word],
    [word],
  ]);
});
