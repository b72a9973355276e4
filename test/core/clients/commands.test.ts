import { expect, test } from 'vitest';
import { filesWritten, isCommit, isTestRun, mayWrite, testOutcome } from '../../../src/core/clients/commands';

const shell = (command) => ({ name: 'Bash', kind: 'shell', command, files: [] });

test.each([
  'npm test',
  'cd web && CI=1 pnpm run test:unit 2>&1',
  'npx vitest run "a b"',
  'uv run python -m pytest',
  './gradlew test',
  'go test ./...',
  'node --test',
  'npm.cmd test',
  '.\\gradlew.bat test',
  '.venv\\Scripts\\python.exe -m pytest',
  'py -m pytest',
  'cat <<EOF > a.txt && npm test\nwords\nEOF',
])('%s runs tests', (command) => expect(isTestRun(shell(command))).toBe(true));

test.each([
  'grep -rn test src',
  'cat test.js',
  'git commit -m "fix; npm test"',
  'npm install jest',
  'pytest --collect-only',
  'cat > notes <<EOF\nnpm test\nEOF',
  'echo "npm test"',
])('%s runs none', (command) => expect(isTestRun(shell(command))).toBe(false));

test.each([
  ['npm test', 'succeeded', '3 passed, 1 skipped', 'succeeded'],
  ['npm test && git push', 'succeeded', '', 'succeeded'],
  ['npm test', 'failed', '', 'failed'],
  ['npm test && git push', 'failed', '', 'unknown'],
  ['npm test | tail', 'succeeded', '', 'unknown'],
  ['npm test || true', 'succeeded', '', 'unknown'],
  ['npm test; echo done', 'succeeded', '', 'unknown'],
  ['npm test &', 'succeeded', '', 'unknown'],
  ['pytest', 'succeeded', '=== 4 skipped in 0.1s ===', 'unknown'],
  ['jest', 'succeeded', 'No tests found, exiting with code 0', 'unknown'],
  ['vitest', 'succeeded', '\u001b[2m Tests \u001b[22m \u001b[33m2 skipped\u001b[39m (2)', 'unknown'],
  ['python -m unittest', 'succeeded', 'Ran 2 tests in 0.0s\n\nOK (skipped=2)', 'unknown'],
])('%s, which %s with %j, counts as %s', (command, outcome, output, expected) => {
  expect(testOutcome(command, { outcome, output })).toBe(expected);
});

test('a commit is told from talk of one', () => {
  expect(['git add . && git -C web commit -m x', 'echo "git commit"'].map(shell).map(isCommit)).toEqual([true, false]);
});

test.each([
  "cat > src/a.ts <<'EOF'\nx > y\nEOF",
  "cat <<'EOF' > src/a.ts\nx > y\nEOF",
  'cat <<EOF | tee src/a.ts\nx\nEOF',
])('%j writes its file', (command) => {
  expect([mayWrite(shell(command)), filesWritten(shell(command))]).toEqual([true, ['src/a.ts']]);
});
