import { describe, expect, it } from 'vitest';
import { contentHash } from '../../../../src/core/base/hash';
import { standingResults } from '../../../../src/core/task/claims/standing-results';
import { repository } from '../../../support/repository';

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
  ['pnpm --filter=web exec vitest run cart.test.ts', 'pnpm --filter=web exec vitest run'],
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
  ['pnpm --filter=web exec vitest run', 'pnpm --filter=web exec vitest run cart.test.ts'],
  ['pnpm --filter web exec jest', 'pnpm --filter api exec jest'],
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

/** `node test.js` fails while broken.txt is there, and `node test.js cart` never does. */
function shop() {
  const script = "process.exit(process.argv[2] || !require('fs').existsSync('broken.txt') ? 0 : 1)";
  return repository({ 'test.js': script, 'src/cart.ts': '' });
}
const runTests = (folder, command = 'node test.js') => folder.run('runTests', { command, yes: true });
const errors = async (folder) =>
  (await folder.run('check', { ship: true })).findings.filter(({ severity }) => severity === 'error');
const messages = async (folder) => (await errors(folder)).map(({ message }) => message);

describe('a result', () => {
  it('says that a failure was in uncommitted edits', async () => {
    const folder = shop().write({ 'broken.txt': '' });
    await runTests(folder);
    expect(await folder.brief()).toContain('Tests failed with uncommitted edits on top of');
  });

  it('is ticked in a pull request only while its files are unchanged', async () => {
    const folder = shop();
    folder.git('switch', '-c', 'tax');
    folder.commit('Add tax', { 'tax.ts': '' });
    const drafted = async () => (await folder.run('draftPullRequest', { fresh: true })).body;
    await runTests(folder);
    expect(await drafted()).toContain('- [x] `node test.js`: passed at');
    folder.commit('Break it', { 'tax.ts': '{' });
    expect(await drafted()).toContain('- [ ] `node test.js`: passed before these files changed: tax.ts');
  });

  it('is not kept where the exit code was hidden', async () => {
    const folder = shop().write({ 'broken.txt': '' });
    expect(await runTests(folder, 'node test.js || exit 0')).toMatchObject({ passed: false });
    expect(await folder.brief()).not.toMatch(/Tests (passed|failed)/);
  });

  it('of 0.1.0 is read, and as a failure leaves the brief once it is long past', async () => {
    const folder = shop();
    const at = new Date(Date.now() - 3 * 86_400_000).toISOString();
    const result = { at, command: 'npm test', passed: false, commit: folder.git('rev-parse', 'HEAD'), files: [] };
    folder.write({
      '.leftoff/.gitignore': '*',
      [`.leftoff/tests/${contentHash('main')}.json`]: JSON.stringify(result),
    });
    expect(await folder.brief()).toContain('Tests failed at');
    folder.commit('Go on', { 'tax.ts': '' });
    expect(await folder.brief()).not.toContain('Tests failed');
  });
});

describe('check --ship', () => {
  it("keeps a failure through a claim's narrower pass, until its own command passes", async () => {
    const folder = shop();
    folder.commit('Break it', { 'broken.txt': '' });
    await runTests(folder);
    const claim = await folder.run('addClaim', { text: 'The cart works', run: 'node test.js cart' });
    await folder.run('verifyClaim', { ...claim, yes: true });
    await folder.run('dismiss', (await errors(folder))[0]);
    expect(await errors(folder)).toMatchObject([{ code: 'failed-tests', next: "leftoff test 'node test.js'" }]);
    folder.git('rm', 'broken.txt');
    folder.git('commit', '-m', 'Mend it');
    await runTests(folder);
    expect((await errors(folder)).map(({ code }) => code)).not.toContain('failed-tests');
  });

  it('lets the failure of a command that is gone be dismissed', async () => {
    const folder = shop();
    await runTests(folder, 'exit 1');
    folder.commit('Go on', { 'tax.ts': '' });
    await folder.run('dismiss', (await errors(folder))[0]);
    expect(await errors(folder)).toEqual([]);
  });

  it('names a pass that is older than the code, also after a narrower one', async () => {
    const folder = shop();
    await runTests(folder);
    folder.commit('Explain', { 'README.md': 'A shop' });
    expect(await errors(folder)).toEqual([]);
    folder.commit('Add tax', { 'tax.ts': '' });
    await runTests(folder, 'node test.js cart');
    expect(await messages(folder)).toEqual([expect.stringMatching(/passed before these files changed: .*tax.ts/)]);
  });

  it.each([
    ['src/cart.ts', "import './tax';\n", 'src/tax.ts'],
    ['shop/cart.py', 'from .tax import rate, total\n', 'shop/tax.py'],
  ])('names the broken import of %s when it is dismissed, staged or deleted', async (path, text, target) => {
    const folder = shop();
    folder.commit('Import tax', { [path]: text });
    const named = async () => (await errors(folder)).filter((each) => each.path === path).map(({ code }) => code);
    await folder.run('dismiss', (await folder.write({ [target]: '' }).findings('untracked-import'))[0]);
    expect(await named()).toEqual(['untracked-import']);
    folder.git('add', target);
    expect(await named()).toEqual(['missing-import']);
    folder.git('rm', '-f', target);
    expect(await named()).toEqual(['missing-import']);
    folder.commit('Add tax', { [target]: '' });
    expect(await named()).toEqual([]);
  });

  it('names the import of a file that the branch removed, and none that a build or a framework supplies', async () => {
    const folder = repository({ 'a.ts': "import './b';\nimport './old';\n", 'b.ts': '', '.gitignore': 'local.ts\n' });
    folder.git('switch', '-c', 'tidy');
    folder.git('rm', 'b.ts');
    const imports = ['./local', './dist/index.js', './$types', './button', 'left-pad'];
    folder.commit('Tidy', { 'c.ts': imports.map((name) => `import '${name}';\n`).join(''), 'button.ios.js': '' });
    expect(await messages(folder)).toEqual(['As committed, a.ts imports ./b, which the commit does not have.']);
  });
});
