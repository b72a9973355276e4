import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { openSettings } from '../../../../src/core/agents/install/documents/settings-file';
import { Folder } from '../../../support/repository';

const folder = new Folder();
const open = (name, text, receipt) => openSettings(folder.write({ [name]: text }).path(name), receipt);

const hook = fc.record({ command: fc.string({ unit: 'grapheme' }) });
const settings = fc.record(
  {
    before: fc.jsonValue({ maxDepth: 1 }).map((value) => JSON.parse(JSON.stringify(value))),
    hooks: fc.record({ Stop: fc.array(hook, { maxLength: 2 }), Start: fc.array(hook) }, { requiredKeys: [] }),
    after: fc.constantFrom('one\ntwo\n', 1),
  },
  { requiredKeys: [] },
);
const PRINTERS = [
  ['a.json', (data) => JSON.stringify(data)],
  ['a.json', (data) => JSON.stringify(data, null, 4).replace(/$/gm, ' // note')],
  ['a.yaml', (data) => stringify(data)],
  ['a.yaml', (data) => stringify(data, { indentSeq: false, indent: 4 }).replace(/\n/g, '\r\n')],
  ['a.yaml', (data) => stringify(data, { collectionStyle: 'flow' })],
];

test('an entry can be added to any layout, and taken back with or without the receipt for the bytes', async () => {
  const property = fc.asyncProperty(settings, fc.constantFrom(...PRINTERS), async (data, [name, print]) => {
    const text = print(data);
    const file = await open(name, text);
    const original = file.data;
    const path = ['hooks', 'Stop', data.hooks?.Stop?.length ?? 0];
    file.append(['hooks', 'Stop'], { command: `'a b' "c" #d` });

    const untouched = await open(name, file.after, file.receipt);
    expect(untouched.get([...path, 'command'])).toBe(`'a b' "c" #d`);
    untouched.restore();
    expect(untouched.after).toBe(text);

    const edited = await open(name, file.after, { ...file.receipt, undo: undefined });
    edited.remove(path);
    expect(edited.data).toEqual(original);
    expect(edited.after.split('// note').length).toBe(text.split('// note').length);
  });
  await fc.assert(property, { numRuns: 300 });
});

test('a header inside a TOML string is text', async () => {
  const text = 'notes = """\n[mcp_servers.leftoff]\nkeep = 1\n"""\nlist = [\n  ["a"],\n]\n';
  const file = await open('a.toml', `${text}\n[mcp_servers.'leftoff'] # ours\nargs = [\n  "mcp",\n]\n`);
  file.remove(['mcp_servers', 'leftoff']);
  expect(file.after).toBe(text);
});

test('a YAML key without a value, or a file of comments, takes entries', async () => {
  for (const text of ['hooks:\nmodel: big # mine\n', '# mine']) {
    const file = await open('a.yaml', text);
    file.append(['hooks', 'stop'], { command: 'x' });
    expect(file.after).toContain('hooks:\n  stop:\n    - command: x\n');
    expect(file.after).toContain('# mine');
  }
});

test.each([
  ['hooks: {} # mine\nz: 1\n', 'hooks: # mine\n  stop:\n    - command: x\nz: 1\n'],
  ['hooks:\n  stop: []', 'hooks:\n  stop:\n    - command: x\n'],
  ['hooks: # mine\n  # stop: later\n', 'hooks: # mine\n  stop:\n    - command: x\n  # stop: later\n'],
  ['hooks: null # mine\r\n', 'hooks: # mine\r\n  stop:\r\n    - command: x\r\n'],
  ['hooks: {\n  a: {mode: 0755}, # mine\n}\n', 'hooks: {\n  a: {mode: 0755}, "stop": [{"command":"x"}], # mine\n}\n'],
  ['hooks:\n  stop: [{strict: yes}]\n', 'hooks:\n  stop: [{strict: yes}, {"command":"x"}]\n'],
])('YAML %j keeps its comments and its spelling, also when the entry goes again', async (text, expected) => {
  const file = await open('a.yaml', text);
  file.append(['hooks', 'stop'], { command: 'x' });
  expect(file.after).toBe(expected);
  file.remove(['hooks', 'stop', file.get(['hooks', 'stop']).length - 1]);
  expect(file.after.trim()).toBe(text.replace(/^hooks:( null)? #/, 'hooks: {} #').trim());
});

test('a YAML entry that a formatter has put first in braces can be changed and removed', async () => {
  const file = await open('a.yaml', 'servers: { ours: { a: 1 }, theirs: { on: no } }\n');
  file.set(['servers', 'ours'], { a: 2 });
  file.remove(['servers', 'ours']);
  expect(file.after).toBe('servers: { theirs: { on: no } }\n');
});

test('of a JSON key that is there twice, the last takes the entry', async () => {
  const file = await open('a.json', '{"hooks": {"Stop": [1]}, "hooks": {"Stop": [2]}}');
  file.append(['hooks', 'Stop'], 3);
  expect(JSON.parse(file.after)).toEqual({ hooks: { Stop: [2, 3] } });
  expect(file.after).toContain('{"Stop": [1]}');
});
