import { expect, test } from 'vitest';
import { rewriteMarkOf, withEdits } from '../../../src/core/base/store/rewrite';

test("a dead writer's dispensable rewrite is carried out only if nobody has edited the file", () => {
  const before = Buffer.from('## Round 1\nCups\n');
  const after = Buffer.from('## Round 1\nCups\n\n## Lessons index\n');
  const edited = Buffer.from('## Round 1\nLids\n');
  const mark = JSON.parse(JSON.stringify(rewriteMarkOf({ path: 'log', before, after, isDispensable: true })));
  expect(withEdits(after, Buffer.from(before), mark)).toBe(after);
  expect(withEdits(after, edited, mark)).toEqual(edited);
});
