import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { bundle } from '../scripts/bundle';
import { assertLoadable, loaderProblems } from '../scripts/bundle-chunks';
import { AGENT_NAMES } from '../src/core/clients/clients';

const { inputs } = await bundle();
const imports = Object.entries(inputs).flatMap(([from, { imports }]) =>
  imports.map(({ path, kind }) => ({ from, to: path, kind })),
);

it('keeps the adapters out of the core and of each other, and vscode in the extension', () => {
  const partOf = (path) => (path === 'vscode' ? 'extension' : /^src\/([\w-]+)/.exec(path)?.[1]);
  const own = imports.filter(({ from, to }) => partOf(from) && partOf(to) && !to.endsWith('/protocol.ts'));
  const mayImport = (part) => [part, 'core', part === 'cli' && 'mcp'];
  expect(own.length).toBeGreaterThan(50);
  expect(own.filter(({ from, to }) => !mayImport(partOf(from)).includes(partOf(to)))).toEqual([]);
});

it("keeps the core's folders in the order that the manual gives", () => {
  const section = readFileSync('docs/architecture.md', 'utf8').split(/^## /m)[1] ?? '';
  const places = [...section.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell], row) =>
    cell.split(', ').map((name) => ({ path: `src/core/${name.slice(1, -1)}`, row })),
  );
  const folders = readdirSync('src/core').filter((name) => !name.includes('.'));
  expect(places.map(({ path }) => path)).toEqual(expect.arrayContaining(folders.map((name) => `src/core/${name}`)));
  expect(places.filter(({ path }) => !existsSync(path))).toEqual([]);

  const deepestFirst = places.toSorted((a, b) => b.path.length - a.path.length);
  const rowOf = (file) => deepestFirst.find(({ path }) => `${file}/`.startsWith(`${path}/`))?.row ?? -1;
  const isLoad = ({ from, kind }) => kind === 'dynamic-import' && from.endsWith('/operations.ts');
  const own = imports.filter((each) => rowOf(each.from) >= 0 && !isLoad(each));
  expect(own.length).toBeGreaterThan(50);
  expect(own.filter(({ from, to }) => rowOf(to) > rowOf(from))).toEqual([]);
});

it('loads the catalog without loading anything that reads it', () => {
  const reached = new Set(['src/core/catalog.ts']);
  const eager = imports.filter(({ kind }) => kind === 'import-statement');
  for (const file of reached) for (const { from, to } of eager) if (from === file) reached.add(to);
  expect(reached.size).toBeGreaterThan(20);
  expect(imports.filter(({ from, to }) => reached.has(from) && to === 'src/core/catalog.ts')).toEqual([]);
});

it('names every cache in the table that erasing goes through', () => {
  const asksForCacheFolder = (path) =>
    /^src\/.*\.ts$/.test(path) && readFileSync(path, 'utf8').includes("userFolder('cache')");
  // Compiled code, and the path at which a session began, hold none of the user's words.
  expect(Object.keys(inputs).filter(asksForCacheFolder).sort()).toEqual([
    'src/core/base/code-cache.ts',
    'src/core/base/project/folders.ts',
    'src/core/clients/session-root.ts',
  ]);
});

it('builds no module that the joined script would load wrongly', () => {
  const wrong = ['export let count = 0;', 'let count = 0;\nexport { count as total };', "import './patch';"];
  expect(wrong.map((source) => loaderProblems(source).length)).toEqual([1, 1, 1]);
  expect(loaderProblems('let count = 0;\nexport const next = () => count++;')).toEqual([]);
  expect(() => assertLoadable(inputs)).not.toThrow();
});

it("keeps a client's name in its own folder and in the list of clients", () => {
  const exceptions = [
    /^clients\/clients\.ts/,
    // Other clients run Claude Code's hooks too.
    /^clients\/claude\/hooks/,
    // Antigravity lives in Gemini CLI's folder, and Cline also runs in Cursor.
    /^clients\/(antigravity|gemini|cline)\/client/,
    // What the original systems wrote, and where.
    /^(journal\/(format|upkeep\/clean)|facts\/(commands\/import|operations)|task\/format\/placeholders)/,
    // Other tools' notes, and tags that turn up in any client's prompts.
    /^(notes|clients\/records\/typed-text)/,
    // The choice between CLAUDE.md and AGENTS.md.
    /^journal\/(promote\/promote|upkeep\/keep\/evidence)/,
  ];
  const files = readdirSync('src/core', { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.ts') && !exceptions.some((each) => each.test(path)));
  const mentions = files.flatMap((path) => {
    // A comment may say which client is the reason for a rule.
    const code = readFileSync(`src/core/${path}`, 'utf8').replace(
      /^\s*(\/\/|\/?\*).*|Math\.PI|CLAUDE\.md|CLAUDE_CODE_GIT_BASH/gm,
      '',
    );
    const words = code
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .split(/[^a-z]+/);
    return AGENT_NAMES.filter((name) => words.includes(name) && !path.startsWith(`clients/${name}/`)).map(
      (name) => `${path}: ${name}`,
    );
  });
  expect(files.length).toBeGreaterThan(50);
  expect(mentions).toEqual([]);
});
