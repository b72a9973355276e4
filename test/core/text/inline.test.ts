import { expect, test } from 'vitest';
import { escapeLine, unescapeLine } from '../../../src/core/text/markdown/inline';

test('a link that could run something is written as text, and a web link as it is', () => {
  const text = 'See [this](command:leftoff.finish) and [that](https://example.com)';
  expect(escapeLine(text)).toBe('See [this\\](command:leftoff.finish) and [that](https://example.com)');
  expect(unescapeLine(escapeLine(text))).toBe(text);
});
