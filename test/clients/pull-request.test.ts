// `log pr` with the real GitHub CLI, and a stand-in for GitHub on loopback.
import { execFile } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { repository } from '../support/repository';
import { GitHub } from './support/github';

async function onBranch({ isPushed = true } = {}) {
  const github = await new GitHub().start();
  onTestFinished(() => github.stop());
  const shop = repository();
  shop.publish();
  shop.git('switch', '-c', 'feat/pickup');
  await shop.run('start', { goal: '--help 門市 "pick-up" $(id)' });
  shop.commit('Add the stores', { 'db/stores.sql': 'create table stores;\n' });
  if (isPushed) shop.git('push', '-u', 'origin', 'HEAD');
  shop.git('remote', 'set-url', 'origin', github.remote);
  const send = (args = [], variables = {}) =>
    new Promise<{ status: number; output: string }>((resolve) => {
      const PATH = dirname(inject('gh')) + delimiter + process.env.PATH;
      const options = { cwd: shop.root, env: { ...process.env, ...github.env, PATH, ...variables } };
      execFile(process.execPath, [inject('cli'), 'log', 'pr', '--send', '--yes', ...args], options, (error, out, err) =>
        resolve({ status: Number(error?.code ?? 0), output: out + err }),
      );
    });
  return { github, shop, send };
}

test('opens a pull request, then changes only its description, and opens another once it is closed', async () => {
  const { github, shop, send } = await onBranch();
  expect([await send(['--draft']), github.unknown]).toEqual([
    { status: 0, output: expect.stringMatching(/^Opened .*pull\/1\n/) },
    [],
  ]);
  const title = '--help 門市 "pick-up" $(id)';
  expect(github.pulls).toMatchObject([
    { title, baseRefName: 'main', headRefName: 'feat/pickup', draft: true, body: shop.readLog('pr-body.md') },
  ]);

  github.pulls[0].title = 'Reworded by a reviewer';
  await shop.run('decide', { text: 'Cache the stores', why: 'Rate limits' });
  expect([await send(), github.unknown]).toEqual([
    { status: 0, output: expect.stringMatching(/^Updated .*pull\/1\n/) },
    [],
  ]);
  expect(github.pulls).toMatchObject([
    { title: 'Reworded by a reviewer', body: expect.stringContaining('Rate limits') },
  ]);

  github.pulls[0].state = 'CLOSED';
  expect((await send()).output).toMatch(/^Opened .*pull\/2\n/);
});

test('a branch that was never pushed, and a token that is refused, are named and open nothing', async () => {
  const { github, send } = await onBranch({ isPushed: false });
  expect(await send()).toMatchObject({ status: 1, output: expect.stringContaining('push the current branch') });
  expect(await send([], { GH_TOKEN: 'another' })).toMatchObject({ status: 1, output: expect.stringContaining('401') });
  expect([github.pulls, github.unknown]).toEqual([[], []]);
});
