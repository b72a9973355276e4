import { expect, test } from 'vitest';
import { openProject } from '../../../src/core/base/project/project';
import { Folder, repository } from '../../support/repository';
import { decide, Home, texts } from '../facts/support';

const read = async (text) => (await openProject(new Folder().write({ '.leftoff.json': text }).root)).settings;

test('another letter case and a quoted value are read as meant', async () => {
  const settings = await read(
    '\ufeff{ "$schema": "x", "sharefacts": "False", "BRIEFBYTES": " 6000", "language": "zh-tw", "retroFolder": "false",\r\n' +
      '"handoffFolder": "2026", "builds": [{ "Output": "dist", "Sources": ["src"] }] }',
  );
  expect(settings).toMatchObject({ shareFacts: false, briefBytes: 6000, language: 'zh-TW', retroFolder: false });
  expect(settings).toMatchObject({ handoffFolder: '2026', builds: [{ output: 'dist', sources: ['src'] }] });
  expect(settings.mistakes).toBeUndefined();
});

test.each([
  ['{\n"shareFact": false }', 'there is no setting "shareFact"', 2],
  ['{ "shareFacts": "never" }', 'shareFacts must be true or false', 1],
  ['{ "shareFacts": true, "sharefacts": false }', 'shareFacts is set twice', 1],
  ['{\n\n"taskFolder": "../x" }', 'taskFolder must be a path inside', 3],
  ['{\n"language" "en" }', 'it is not valid JSON', 2],
  ['['.repeat(201), 'NestedOver200Deep', 1],
  ['[]', 'it must be a JSON object', 1],
  [Buffer.from('\ufeff{}', 'utf16le'), 'is not UTF-8 text', null],
])(
  'a mistake is a finding, and until it is mended recording goes on and sharing stops: %#',
  async (text, said, line) => {
    new Home().enter();
    const shop = repository();
    await decide(shop, 'Store cents');
    await decide(shop.write({ '.leftoff.json': text }), 'Round late');
    expect((await shop.findings('bad-setting'))[0]).toMatchObject({ message: expect.stringContaining(said), line });
    expect((await shop.task()).decisions).toHaveLength(2);
    expect(texts()).toEqual(['Store cents']);

    await shop.write({ '.leftoff.json': '{}' }).run('save');
    expect(await shop.findings('bad-setting')).toEqual([]);
    expect(texts()).toEqual(['Round late', 'Store cents']);
  },
);

test('the right settings beside a mistake hold', async () => {
  expect(await read('{ "briefBytes": "lots", "handoffFolder": false }')).toMatchObject({
    briefBytes: 4000,
    handoffFolder: false,
  });
});
