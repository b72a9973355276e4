import { expect, test } from 'vitest';
import { firstTellingSentence, sentencesOf } from '../../../src/core/text/sentences';

test.each([
  ['Done! Coupons now expire. Tests pass.', 'Coupons now expire.'],
  ['## Summary\r\n\r\nCoupons now expire.\r\n', 'Coupons now expire.'],
  ["Perfect! ✅ All done. Here's what I changed:\n\n**Changes:**\n- Coupons now expire\n- More", 'Coupons now expire'],
  [
    '```\nnpm test\n```\n| a |\n---\nIt reads `a. B` in v1.2, e.g. Monday. Next.',
    'It reads `a. B` in v1.2, e.g. Monday.',
  ],
  ['The total is rounded\nonce, at the end. More.', 'The total is rounded once, at the end.'],
  ['Make coupons expire.\n\nThey end at midnight.', 'They end at midnight.'],
  ['好的，已完成。優惠券現在會過期。測試通過。', '優惠券現在會過期。'],
  ['Done.\n```js\nconst cut = short', 'Done.'],
  ['Done.', 'Done.'],
  ['', ''],
])('%j comes down to %j', (reply, sentence) => {
  expect(firstTellingSentence(reply, 'make coupons expire')).toBe(sentence);
});

test.each([
  ['fix the total. then test it', ['fix the total.', 'then test it']],
  ['1. Move to version 2. Keep `a. B`, etc. as it is.', ['1. Move to version 2.', 'Keep `a. B`, etc. as it is.']],
  ['It says "stop."  Nothing follows.', ['It says "stop."', 'Nothing follows.']],
  ['先顯示「完成。」再離開。 測試通過。', ['先顯示「完成。」再離開。', '測試通過。']],
  [' ', []],
])('%j has the sentences %j', (text, sentences) => expect(sentencesOf(text)).toEqual(sentences));
