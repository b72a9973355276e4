// npm runs in this process's environment, which names its registry. What it installs runs in an emptied one.
import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { expect, it } from 'vitest';
import { version } from '../../package.json';
import { packageExtension } from '../../scripts/editor/vsix';
import { temporaryFolder } from '../../scripts/support/cleanup';
import { onPath, run } from '../../scripts/support/command';
import { createRepository } from '../../scripts/support/repository';

const [npm] = onPath('npm');

function tarball() {
  const { path } = temporaryFolder();
  run(npm, ['pack', '--pack-destination', path]);
  return join(path, `leftoff-${version}.tgz`);
}

/** Of the files as they are now, committed or not. */
function gitUrl() {
  const copy = createRepository('leftoff');
  const isSource = (path) => !['.git', '.tools', '.vscode-test', 'dist', 'node_modules'].includes(basename(path));
  cpSync('.', copy.path, { recursive: true, filter: isSource });
  copy.git('add', '--all');
  copy.git('commit', '--message', 'Leftoff');
  return `git+${pathToFileURL(copy.path)}`;
}

it.each([
  ["npm pack's tarball", tarball],
  ['a git URL', gitUrl],
])('the CLI installs from %s, and does its main job', (_, source) => {
  const prefix = temporaryFolder().path;
  run(npm, ['install', '--global', '--prefix', prefix, source()], { cwd: prefix });
  const bin = ['leftoff.cmd', 'bin/leftoff'].map((name) => join(prefix, name)).find(existsSync);
  const shop = createRepository('shop');
  const leftoff = (...args) => run(bin, args, { cwd: shop.path, env: shop.env });

  shop.commit('Add the cart', { 'cart.ts': 'export const total = 0;\n' });
  leftoff('start', 'Accept coupons');
  leftoff('decide', 'Use cents', '--why', 'Floats drift', '--file', 'cart.ts');
  leftoff('pause', 'lunch');
  shop.git('mv', 'cart.ts', 'basket.ts');
  shop.git('commit', '--message', 'Rename the cart');
  expect(leftoff('resume')).toMatch(/Accept coupons[\s\S]*basket\.ts[\s\S]*Floats drift/);
  expect(run(bin, ['--help'], { env: { ...shop.env, LEFTOFF_LANGUAGE: 'zh-TW' } })).toContain('用法：');
  leftoff('agents', 'install', 'claude');
  expect(leftoff('agents', 'status')).toContain('Claude Code');
});

it('the extension is under 2 MB, and holds no sources, source maps or tests', async () => {
  expect(statSync(packageExtension()).size).toBeLessThan(2_000_000);
  const files = await listFiles({ cwd: resolve('.'), packageManager: PackageManager.None });
  expect(files).toContain('dist/extension.js');
  expect(
    readFileSync(
      files.find((path) => path.includes('third-party')),
      'utf8',
    ),
  ).toMatch(/^lunr .*\n\nCopyright/m);
  expect(files.filter((path) => /\.(map|ts)$|\.test\.|^(src|test|scripts)\//.test(path))).toEqual([]);
});
