import { expect, test } from 'vitest';
import { filesWritten, isCommit, isTestRun, mayWrite } from '../../../src/core/clients/commands';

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
  'mise exec -- go test ./...',
  'pnpm vitest run',
  'pwsh -NoProfile -Command "Invoke-Pester tests"',
  'cat <<EOF > a.txt && npm test\nwords\nEOF',
])('%s runs tests', (command) => expect(isTestRun(shell(command))).toBe(true));

test.each([
  'grep -rn test src',
  'cat test.js',
  'python scratch/create_test.py',
  'python3 ~/.agent/notes/test_idea.py',
  'node /tmp/test.js',
  'git commit -m "fix; npm test"',
  'npm install jest',
  'pytest --collect-only',
  'cat > notes <<EOF\nnpm test\nEOF',
  'echo "npm test"',
])('%s runs none', (command) => expect(isTestRun(shell(command))).toBe(false));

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
