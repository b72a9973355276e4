import { expect, test } from 'vitest';
import { commandsIn, splitCommand } from '../../../src/core/text/shell';

test.each([
  ['npm test 2>&1 | tail -3', ['npm', 'tail']],
  ['git commit -m "a; b && c" || echo \'x | y\'', ['git', 'echo']],
  ['find . -exec wc {} \\; -print && ls', ['find', 'ls']],
  ['grep a\\|b src\nls \\\n  -l', ['grep', 'ls']],
  ['cd web\\; npm test', ['cd', 'npm']],
  ['cat <<EOF && ls\na; b\nEOF', ['cat', 'ls']],
])('%j has the same commands as words and as texts', (line, programs) => {
  const texts = splitCommand(line).filter((_, index) => index % 2 === 0);
  expect(texts.map((text) => text.split(' ')[0])).toEqual(programs);
  expect(commandsIn(line).map(([program]) => program)).toEqual(programs);
});
