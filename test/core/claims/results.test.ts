import { expect, it } from 'vitest';
import { standingResults } from '../../../src/core/claims/standing-results';

const standing = (...commands) =>
  standingResults(
    commands.map((command) => ({ command })),
    '/work/shop',
  ).map(({ command }) => command);

it.each([
  ['npm test', 'npm test 2>&1 | tail -20'],
  ['npm test > out.log 2>&1', 'CI=1 npm run test'],
  ['cd /work/shop && npm test', 'npm run build && npm test -- --reporter dot'],
  ['npm test -- cart', 'npm test'],
  ['npx vitest run test/cart.test.ts -t "adds tax"', 'npm test'],
  ['uv run pytest tests/test_cart.py::test_tax -q', 'python -m pytest tests/'],
  ['pytest -k "tax and not vat"', 'pytest -x'],
  ['go test ./cart/ -run TestTax -count=1', 'go test -race ./...'],
  ['cd cart && go test', 'go test ./...'],
  ['cargo test -p cart', 'cargo test --workspace'],
  ['bun test a.test.ts', 'bun test a.test.ts b.test.ts'],
  ['./check.sh', './check.sh | tail'],
])('%s is replaced by %s', (earlier, later) => expect(standing(earlier, later)).toEqual([later]));

it.each([
  ['npm test', 'npm test -- cart'],
  ['npm test', 'npx vitest run test/cart.test.ts'],
  ['npm test', 'npm run test:unit'],
  ['npm run test:e2e', 'npm test'],
  ['npx playwright test', 'npm test'],
  ['pytest', 'npm test'],
  ['pytest', 'pytest -k tax'],
  ['pytest -k "a tax"', 'pytest -k "no tax"'],
  ['pytest tests/cart_more', 'pytest tests/cart'],
  ['cd web && npm test', 'npm test'],
  ['npm test', 'npm --workspace web test'],
  ['go test ./...', 'go test'],
  ['go test -tags=slow ./...', 'go test ./...'],
  ['cargo test --workspace', 'cargo test'],
  ['node tests/a_test.js', 'node tests/b_test.js'],
  ['./unit/run_tests.sh', './e2e/run_tests.sh'],
  ['npm test && pytest', 'npm test'],
])('%s still stands after %s', (earlier, later) => expect(standing(earlier, later)).toEqual([later, earlier]));

it('replaces a command with two runs once each has run again', () => {
  expect(standing('npm test && pytest', 'pytest', 'npm test')).toEqual(['npm test', 'pytest']);
});
