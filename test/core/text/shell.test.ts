import { expect, test } from 'vitest';
import { commandsIn, foldersEntered, splitCommand } from '../../../src/core/text/shell';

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

test.each([
  ['(cd "../my lib" && npm test); pushd docs', ['../my lib', 'docs']],
  ['cd ../my\\ lib', ['../my lib']],
  ['cd C:\\code\\lib; git -C ..\\site status', ['C:/code/lib', '../site']],
  ['bash -lc "cd ../lib && make"', ['../lib']],
  ['git commit -m "Explain why we cd into lib" && cat <<EOF\ncd docs\nEOF', []],
])('finds the folders that %j enters', (line, folders) => {
  expect(foldersEntered(line)).toEqual(folders);
});
