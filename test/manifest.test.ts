import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles, manifest } from '../scripts/manifest/files';
import { readmeOptions } from '../scripts/package/readme-links';
import { createRepository } from '../scripts/support/repository';
import { catalog, operations } from '../src/core/catalog';
import { COMMANDS } from '../src/extension/commands/definitions';
import { addGroups, moreGroups, PALETTE_AT_FIRST } from '../src/extension/commands/offers';
import { textsIn } from './support/shown-texts';

const packageJson = readFileSync('package.json', 'utf8');
const { icon, contributes } = JSON.parse(packageJson);

test.each(Object.entries(generatedFiles(packageJson)))('%s is what "npm run manifest" writes', (path, text) => {
  const content = path.endsWith('.json') ? JSON.parse : String;
  expect(content(readFileSync(path, 'utf8'))).toEqual(content(text));
});

const conditionOf = ({ command }) => contributes.menus.commandPalette.find((entry) => entry.command === command)?.when;
const inPalette = contributes.commands.filter((command) => conditionOf(command) !== 'false');
const titlesOf = (commands) => commands.map(({ title }) => title.slice(1, -1));

test('the palette offers at most 40 commands, and at most 12 before anything is recorded', () => {
  // VS Code adds one that focuses each view.
  const views = new Set(contributes.views.leftoff.map(({ name }) => name));
  expect(inPalette.length + views.size).toBeLessThanOrEqual(40);
  expect(titlesOf(inPalette)).toEqual(expect.arrayContaining(['Open Task File', 'Write Handoff', 'Add…']));
  const conditions = inPalette.map(conditionOf);
  expect(conditions.filter((when) => !when).length).toBeLessThanOrEqual(12);
  for (const when of conditions.filter(Boolean)) expect(when).toMatch(/^(leftoff\.has\w+( && | \|\| |$))+$/);
});

test('every operation for a person is in the first palette or in one of its lists, under a title of its own', () => {
  const offered = [...PALETTE_AT_FIRST, ...[...addGroups(), ...moreGroups()].flatMap(([, names]) => names)];
  const missing = Object.keys(catalog).filter((name) => !offered.some((each) => each === name));
  expect(missing).toEqual(['setSpan', 'addLogSegment', 'closeLogRound']);
  expect(new Set(offered.map((name) => COMMANDS[name].title)).size).toBe(offered.length);
});

test("no title, welcome text, question or row has one of Leftoff's inner words, or an option", () => {
  const questions = Object.values(COMMANDS).flatMap(({ operation }) =>
    Object.values(operations[operation]?.fields ?? {}).flatMap(({ prompt }) => prompt ?? []),
  );
  const inCode = ['src/extension', 'src/core/checks/rules'].flatMap(textsIn);
  const shown = [...manifest.texts, ...questions, ...inCode].map((text) => text.replace(/\(command:.*?\)/g, ''));
  expect(shown.length).toBeGreaterThan(400);
  expect(shown.filter((text) => /\b(vault|adopt\w*|rounds?|slugs?|ids?)\b|(^|\s)--[a-z]/i.test(text))).toEqual([]);
});

test.each([
  ['git@github.com:acme/leftoff.git', 'https://github.com/acme/leftoff/'],
  ['https://me:token@github.com/acme/leftoff/', 'https://github.com/acme/leftoff/'],
  ['ssh://git@gitlab.com:22/acme/tools/leftoff.git', 'https://gitlab.com/acme/tools/leftoff/-/'],
  ['/srv/git/leftoff.git', undefined],
  [undefined, undefined],
])("packaging points the README's links at the origin %s", (origin, base) => {
  const checkout = createRepository('leftoff');
  if (origin) checkout.git('remote', 'add', 'origin', origin);
  expect(readmeOptions(checkout.path)).toEqual(
    base
      ? ['--baseContentUrl', `${base}blob/HEAD`, '--baseImagesUrl', `${base}raw/HEAD`]
      : ['--no-rewrite-relative-links'],
  );
});

test('menus, keys and welcome links name only commands that exist', () => {
  const declared = contributes.commands.map(({ command }) => command);
  const used = JSON.stringify(contributes).match(/(?<="command":"|command:)leftoff\.\w+/g);
  expect(used.filter((command) => !declared.includes(command))).toEqual([]);
});

test('the files that the manifest names exist', () => {
  const { viewsContainers, grammars, jsonValidation, walkthroughs } = contributes;
  const paths = [icon, viewsContainers.activitybar[0].icon, grammars[0].path, jsonValidation[0].url];
  paths.push(...walkthroughs[0].steps.map(({ media }) => media.svg));
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});
