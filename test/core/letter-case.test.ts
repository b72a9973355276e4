import { renameSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, it } from 'vitest';
import { Folder, repository } from '../support/repository';
import { Agent } from './journal/support';

const SPELLINGS: Record<string, (name: string) => string> = {
  ending: (name) => name.replace(/md$/, 'MD'),
  capitals: (name) =>
    name.replace(/^(devlog(\.archive|\.lessons)?|handoff|_[a-z]+|dev-task-state|interruption_log)|md$/g, (part) =>
      part.toUpperCase(),
    ),
};
const COMMANDS = [
  'resume --peek',
  'check',
  'log status',
  'log report --all-branches',
  'log lessons',
  'handoff list',
  'memory topics',
  'memory read --topic coupons --all',
  'search coupons --limit 50',
];

function furnished(spell = (name: string) => name) {
  const shop = new Folder(new Folder().path('shop'));
  for (const fixture of ['task-state/en', 'devlog/en', 'workmemory/en']) shop.copyFixture(fixture);
  for (const path of Object.keys(shop.contents()).map((each) => each.replaceAll('\\', '/'))) {
    const name = posix.basename(path);
    if (/^[^.].*\.md$/.test(name)) renameSync(shop.path(path), shop.path(`${posix.dirname(path)}/${spell(name)}`));
  }
  return shop;
}

function answers(shop: Folder) {
  return COMMANDS.map((command) => {
    const { stdout, stderr } = shop.cli(command.split(' '));
    // A finding's key comes from its path.
    return (stdout + stderr)
      .replaceAll(shop.root, '')
      .replace(/ \w{8}\]/g, '')
      .toLowerCase()
      .split('\n')
      .sort();
  });
}

async function namesAfterWork(shop: Folder) {
  await new Agent(shop).turn('Add expiry');
  for (const command of [
    'pause lunch',
    'log compact',
    'memory index --topic coupons',
    'memory archive --topic gift-wrap',
  ])
    expect(shop.cli(command.split(' ')).status, command).toBe(0);
  return Object.keys(shop.contents())
    .filter((path) => /^[^.]*\.md$|^\.devlog.*\.md$/i.test(path))
    .map((path) => path.toLowerCase())
    .sort();
}

it.each(Object.keys(SPELLINGS))('files saved in another letter case (%s) are read, and get no twin', async (name) => {
  const [usual, other] = [furnished(), furnished(SPELLINGS[name])];
  expect(answers(other)).toEqual(answers(usual));
  expect(await namesAfterWork(other)).toEqual(await namesAfterWork(usual));
});

it.each(['Dev-Task-State.MD', 'docs/_meta/Dev-Task-State.MD'])('%s is the task, and stays private', async (path) => {
  const shop = repository().write({ [path]: '# Task\n\n## Goal\n\nAccept coupons\n' });
  await shop.run('addStep', { text: 'Round' });
  expect(shop.read(path)).toContain('Round');
  expect((await shop.run('listTasks')).tasks).toHaveLength(1);
  expect(shop.git('status', '--porcelain')).toBe('');
});
