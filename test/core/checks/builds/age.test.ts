import { expect, it } from 'vitest';
import { buildFindings, repositoryWith, touch } from './support';

const FILES = { 'src/cart.ts': 'a', 'src/cart.test.ts': 'a', 'src/cart.css': 'a', 'notes.md': 'a' };
const built = (sources = ['src']) =>
  repositoryWith({ output: 'dist', sources }, FILES).write({ 'dist/js/app.js': 'a' });

function edit(repo, path, text = 'b') {
  touch(repo.write({ [path]: text }), path, 5);
}

it('says nothing of a fresh build', async () => {
  expect(await buildFindings(built())).toEqual([]);
});

it.each(['src/cart.ts', 'src/new.ts'])('warns when %s is written after the build, until the next', async (path) => {
  const repo = built();
  edit(repo, path);
  expect(await buildFindings(repo)).toMatchObject([
    { code: 'stale-build', severity: 'warning', path, evidence: [path] },
  ]);
  touch(repo, 'dist/js/app.js', 6);
  expect(await buildFindings(repo)).toEqual([]);
});

it('warns of an output from before the last commit', async () => {
  const repo = built();
  repo.commit('Change the cart', { 'src/cart.ts': 'b' });
  touch(repo, 'dist/js/app.js', -60);
  expect(await buildFindings(repo)).toMatchObject([{ severity: 'warning' }]);
});

it('passes over tests, and files that its glob does not match', async () => {
  const repo = built(['src/**/*.ts']);
  for (const path of ['src/cart.test.ts', 'src/cart.css', 'notes.md']) edit(repo, path);
  expect(await buildFindings(repo)).toEqual([]);
  edit(repo, 'src/cart.ts');
  expect(await buildFindings(repo)).toMatchObject([{ evidence: ['src/cart.ts'] }]);
});

it('tells a branch with other sources from a return to the one that was built', async () => {
  const repo = built();
  await buildFindings(repo);
  repo.git('switch', '-c', 'other');
  repo.commit('Change the cart', { 'src/cart.ts': 'b' });
  touch(repo, 'src/cart.ts', 5);
  expect(await buildFindings(repo)).toMatchObject([{ severity: 'warning' }]);
  repo.git('switch', 'main');
  touch(repo, 'src/cart.ts', 5);
  expect(await buildFindings(repo)).toEqual([]);
});

it('knows from the reflog that a file was only touched', async () => {
  const repo = built();
  touch(repo, 'src/cart.ts', 5);
  expect(await buildFindings(repo)).toEqual([]);
});

it('remembers the uncommitted text that was built', async () => {
  const repo = built().write({ 'src/cart.ts': 'b' });
  touch(repo, 'dist/js/app.js', 1);
  await buildFindings(repo);
  edit(repo, 'src/cart.ts', 'b');
  expect(await buildFindings(repo)).toEqual([]);
  edit(repo, 'src/cart.ts', 'a');
  expect(await buildFindings(repo)).toMatchObject([{ severity: 'warning' }]);
});

it('judges a committed output by its commit', async () => {
  const repo = repositoryWith({ output: 'app.js', sources: ['src'] }, { ...FILES, 'app.js': 'a' }).clone();
  touch(repo, 'app.js', -60);
  expect(await buildFindings(repo)).toEqual([]);
  repo.commit('Change the cart', { 'src/cart.ts': 'b' });
  expect(await buildFindings(repo)).toMatchObject([{ evidence: ['src/cart.ts'] }]);
});

it.each([
  [['src'], 'dist has not been built'],
  [['source'], 'its sources (source) match no file'],
])('only informs when there is nothing to compare: %j', async (sources, text) => {
  expect(await buildFindings(repositoryWith({ output: 'dist', sources }, FILES))).toMatchObject([
    { severity: 'info', message: expect.stringContaining(text) },
  ]);
});

it.each([
  [{ sources: ['src'] }, 'builds.0 must have either'],
  [{ output: 'dist', image: 'shop', sources: ['src'] }, 'builds.0 must have either'],
  [{ output: 'dist', sources: [] }, 'builds.0.sources must list'],
  [{ output: '../dist', sources: ['src'] }, 'builds.0.output must be a path inside'],
  [{ image: '--help', sources: ['src'] }, 'builds.0.image must be an image name'],
  [{ image: 'shop web', sources: ['src'] }, 'builds.0.image must be an image name'],
])('rejects the setting %j', async (build, message) => {
  const shop = repositoryWith(build, FILES);
  expect(await buildFindings(shop)).toEqual([]);
  expect((await shop.findings('bad-setting'))[0].message).toContain(message);
});
