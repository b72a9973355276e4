import { expect, test } from 'vitest';
import { testVerdict } from '../../../src/core/clients/test-verdict';

test.each([
  ['bun test', ' 9 pass\n 1 skip\n 0 fail\nRan 10 tests across 2 files. [8.00ms]', ' 8 pass\n 1 fail\nRan 9 tests'],
  ['go test ./...', '?   \tshop\t[no test files]\nok  \tshop/cart\t0.3s', 'ok  \tshop/cart\t0.3s\nFAIL'],
  ['cargo test', 'test result: ok. 4 passed; 0 failed', 'test result: FAILED. 3 passed; 1 failed'],
  ['cargo nextest run', 'Summary [0.1s] 4 tests run: 4 passed', 'Summary [0.1s] 4 tests run: 3 passed, 1 failed'],
  ['pytest', '==== 4 passed, 1 xfailed in 0.12s ====', '==== 4 passed, 1 error in 0.12s ===='],
  ['pytest -q', '4 passed in 0.12s', '1 failed, 3 passed in 0.12s'],
  ['python -m unittest', 'Ran 2 tests in 0.0s\n\nOK', 'Ran 2 tests in 0.0s\n\nFAILED (errors=1)'],
  ['jest', 'Tests:       1 skipped, 4 passed, 5 total', 'Test Suites: 1 failed, 1 total\nTests: 4 passed, 4 total'],
  ['vitest run', '\u001b[2m Tests \u001b[22m 4 passed (4)', ' Tests  4 passed (4)\n Errors  1 error'],
  ['pnpm -r test', 'web test:  Tests  4 passed (4)', 'web test:  Tests  1 failed | 3 passed (4)'],
  ['mocha', '  12 passing (40ms)', '  11 passing (40ms)\n  1 failing'],
  ['node --test', 'ℹ pass 3\nℹ fail 0\nℹ cancelled 0', '# pass 2\n# fail 1'],
  ['deno test', 'ok | 3 passed | 0 failed (9ms)', 'FAILED | 2 passed | 1 failed (9ms)'],
  ['npx playwright test', '  3 passed (4.1s)', '  1 failed\n    cart.spec.ts:3:1\n  2 passed (4.1s)'],
  ['dotnet test', 'Passed!  - Failed:     0, Passed:     5', 'Failed!  - Failed:     1, Passed:     4'],
  ['./gradlew test', 'BUILD SUCCESSFUL in 4s', '5 tests completed, 1 failed\nBUILD FAILED in 4s'],
  ['mvn test', '[INFO] BUILD SUCCESS', '[ERROR] Tests run: 5, Failures: 0, Errors: 1, Skipped: 0'],
  ['bundle exec rspec', '5 examples, 0 failures, 1 pending', '5 examples, 1 failure'],
  ['rails test', '5 runs, 9 assertions, 0 failures, 0 errors', '5 runs, 9 assertions, 0 failures, 1 errors'],
  ['vendor/bin/phpunit', 'OK (5 tests, 9 assertions)', 'FAILURES!\nTests: 5, Assertions: 9, Failures: 1.'],
  ['Invoke-Pester', 'Tests Passed: 5, Failed: 0, Skipped: 0\r\n', 'Tests Passed: 4, Failed: 1, Skipped: 0\r\n'],
])('behind a pipe, %s is judged by its summary', (command, passing, failing) => {
  const verdict = (output) => testVerdict(`${command} 2>&1 | tail -20`, { outcome: 'succeeded', output });
  expect([passing, failing, 'Compiling'].map(verdict)).toEqual(['passed', 'failed', 'unknown']);
});

test.each([
  ['npm test', 'succeeded', '3 passed, 1 skipped', 'passed'],
  ['npm test && git push', 'succeeded', '', 'passed'],
  ['npm test', 'succeeded', 'FAILED to connect, as the test expects', 'passed'],
  ['set -o pipefail; npm test | tail', 'succeeded', '', 'passed'],
  ['npm test && git push', 'failed', 'Tests  4 passed (4)\nfatal: no upstream', 'passed'],
  ['npm test', 'unknown', 'Tests  4 passed (4)\nDuration 1s', 'passed'],
  ['go test ./... | grep -E "^(ok|FAIL)"', 'succeeded', 'ok  \tshop\t0.3s', 'passed'],
  ['npm test', 'failed', '', 'failed'],
  ['cd web && npm test', 'failed', '', 'failed'],
  ['npm test', 'failed', 'Tests  4 passed (4)\nERROR: Coverage for lines is too low', 'failed'],
  ['npm test', 'succeeded', 'Tests  1 failed | 3 passed (4)', 'failed'],
  ['npm test && git push', 'failed', '', 'unknown'],
  ['npm run lint && npm test', 'failed', '', 'unknown'],
  ['npm test || true', 'succeeded', '', 'unknown'],
  ['npm test; echo done', 'succeeded', '', 'unknown'],
  ['npm test &', 'succeeded', '', 'unknown'],
  ['npm test | tail', 'succeeded', 'Tests  4 passed (4)\nnpm error Lifecycle script `test` failed', 'failed'],
  ['make test | tail', 'succeeded', '4 passed in 0.1s\nmake: *** [test] Error 2', 'unknown'],
  ['npm test | grep passing', 'succeeded', '11 passing (40ms)', 'unknown'],
  ['go test ./...', 'unknown', 'ok  \tshop\t0.3s', 'unknown'],
  ['git stash; npm test; git stash pop', 'succeeded', 'Tests  1 failed (1)', 'unknown'],
  ['npm test', 'failed', 'npm error Missing script: "test"', 'unknown'],
  ['pytest', 'failed', 'bash: pytest: command not found', 'unknown'],
  ['pytest', 'succeeded', '=== 4 skipped in 0.1s ===', 'unknown'],
  ['jest', 'succeeded', 'No tests found, exiting with code 0', 'unknown'],
  ['vitest', 'succeeded', '\u001b[2m Tests \u001b[22m \u001b[33m2 skipped\u001b[39m (2)', 'unknown'],
  ['python -m unittest', 'succeeded', 'Ran 2 tests in 0.0s\n\nOK (skipped=2)', 'unknown'],
])('%s, which %s with %j, counts as %s', (command, outcome, output, expected) => {
  expect(testVerdict(command, { outcome, output })).toBe(expected);
});
