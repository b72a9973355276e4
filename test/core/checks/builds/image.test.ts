import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { Folder } from '../../../support/repository';
import { buildFindings, repositoryWith } from './support';

const shop = () => repositoryWith({ image: 'shop/web:latest', sources: ['src'] }, { 'src/cart.ts': 'a' });
const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString().replace('Z', '123456Z');
const inspected = (Created, LastTagTime = '0001-01-01T00:00:00Z') => ({
  stdout: JSON.stringify([{ Id: 'sha256:0a1b', Created, Metadata: { LastTagTime } }]),
});

/** Puts a stand-in for `docker` first on the PATH. It records its arguments in `calls`. */
function docker({ stdout = '[]', stderr = '' }) {
  const script = `#!/bin/sh\ncd "$(dirname "$0")"\necho "$@" >> calls\ncat stdout\ncat stderr >&2\nexit ${stderr ? 1 : 0}\n`;
  const folder = new Folder().write({ docker: script, stdout, stderr });
  chmodSync(folder.path('docker'), 0o755);
  vi.stubEnv('PATH', folder.root + delimiter + process.env.PATH);
  return folder;
}

afterEach(() => vi.unstubAllEnvs());

it('does not run Docker unasked', async () => {
  const program = docker(inspected(inHours(-1)));
  expect(await buildFindings(shop())).toMatchObject([
    { severity: 'info', message: expect.stringContaining('was not checked') },
  ]);
  expect(program.has('calls')).toBe(false);
});

it('warns of an old image, and only inspects it', async () => {
  const program = docker(inspected(inHours(-1)));
  expect(await buildFindings(shop(), { mayRunDocker: true })).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('shop/web:latest is older than 1 source') },
  ]);
  expect(program.read('calls')).toBe('image inspect -- shop/web:latest\n');
});

it.each([
  ['built', inspected(inHours(1))],
  ['built from the cache', inspected(inHours(-1), inHours(1))],
])('accepts an image that was %s after its sources', async (_how, answer) => {
  docker(answer);
  expect(await buildFindings(shop(), { mayRunDocker: true })).toEqual([]);
});

it.each([
  [{ stderr: 'Error response from daemon: No such image: shop/web:latest' }, 'has not been built'],
  [{ stderr: 'Cannot connect to the Docker daemon' }, 'not checked: docker failed: Cannot connect'],
  [{ stdout: 'nonsense' }, 'not the JSON that was expected'],
  [inspected('1970-01-01T00:00:00Z'), 'does not say when it was built'],
])('only informs on %j', async (answer, text) => {
  docker(answer);
  expect(await buildFindings(shop(), { mayRunDocker: true })).toMatchObject([
    { severity: 'info', message: expect.stringContaining(text) },
  ]);
});

it('dismisses what a check said of an image, without asking Docker again', async () => {
  const program = docker(inspected(inHours(-1)));
  const project = shop();
  const [{ key }] = await project.findings('stale-build');
  await project.run('dismiss', { key });
  expect(program.read('calls')).toBe('image inspect -- shop/web:latest\n');
  expect(await project.findings('stale-build')).toEqual([]);
});
