import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, inject, it, onTestFinished } from 'vitest';
import { fullDiskAt, killedAt } from '../../support/preload';
import { Folder } from '../../support/repository';
import { CART, parcelRefs, twoMachines } from './support';

/** Returns its address. */
async function serve(remote, handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/${encodeURIComponent(basename(remote.root))}`;
}

/** Git's own HTTP server, which is a CGI program. */
const backendOf = (remote) => async (request, response) => {
  const { pathname, search } = new URL(request.url, 'http://127.0.0.1');
  const env = {
    ...process.env,
    GIT_PROJECT_ROOT: dirname(remote.root),
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: request.headers['git-protocol'],
    REMOTE_USER: 'test',
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers['content-type'],
    PATH_INFO: decodeURIComponent(pathname),
    QUERY_STRING: search.slice(1),
  };
  const backend = spawn('git', ['http-backend'], { env });
  request.pipe(backend.stdin);
  const output = Buffer.concat(await backend.stdout.toArray());
  const end = output.indexOf('\r\n\r\n');
  const headers = String(output.subarray(0, end)).split('\r\n');
  response.writeHead(200, Object.fromEntries(headers.map((line) => line.split(': ')))).end(output.subarray(end + 4));
};

function hook(remote, name, script) {
  chmodSync(remote.write({ [`hooks/${name}`]: `#!/bin/sh\n${script}\n` }).path(`hooks/${name}`), 0o755);
}

it("works over git's HTTP protocol, and shows no credentials", async () => {
  const { desk, laptop, remote } = await twoMachines('--depth=1');
  const address = (await serve(remote, backendOf(remote))).replace('//', '//ann:swordfish@');
  for (const machine of [desk, laptop]) machine.git('remote', 'set-url', 'origin', address);
  desk.commit('Add the table', { 'src/coupon.ts': 'table\n' });
  const { text } = await desk.write({ 'new.ts': 'new\n' }).outcome('push', { yes: true });
  await laptop.pull();
  expect([laptop.read('src/coupon.ts'), laptop.read('new.ts')]).toEqual(['table\n', 'new\n']);
  expect(text).not.toMatch(/ann|swordfish/);
});

describe('a clear error, and then a clean retry', () => {
  it('with no network', async () => {
    const { desk, laptop, remote } = await twoMachines();
    const address = await serve(remote, (request) => request.socket.destroy());
    for (const attempt of [() => desk.push({ remote: address }), () => laptop.pull({ remote: address })])
      await expect(attempt()).rejects.toThrow(`Cannot use ${address}`);
    expect((await desk.push()).sent).toBe(true);
  });

  it('with a prompt for credentials', async () => {
    const { desk, remote } = await twoMachines();
    const address = await serve(remote, (_, response) =>
      response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end(),
    );
    await expect(desk.push({ remote: address })).rejects.toThrow('Leftoff asks for no credentials');
  });

  it('with a host that never answers, whether it is cancelled or left to wait', async () => {
    const { desk, remote } = await twoMachines();
    const input = { yes: true, remote: await serve(remote, () => {}) };
    await expect(desk.outcome('push', input, { signal: AbortSignal.timeout(1000) })).rejects.toThrow();
    await expect(desk.push(input)).rejects.toThrow('no answer for 20 s');
  });

  it('with a host that refuses the ref', async () => {
    const { desk, remote } = await twoMachines();
    hook(remote, 'pre-receive', 'echo only branches here; exit 1');
    await expect(desk.push()).rejects.toThrow(/only branches here.*name a private remote/s);
    rmSync(remote.path('hooks/pre-receive'));
    expect((await desk.push()).sent).toBe(true);
  });

  it('after a lost race', async () => {
    const { desk, laptop, remote } = await twoMachines();
    const { ref } = await desk.push();
    hook(remote, 'update', `rm hooks/update; git update-ref ${ref} main`);
    await expect(desk.write({ 'new.ts': '' }).push()).rejects.toThrow(`Something else changed ${ref} meanwhile`);
    await desk.push();
    expect((await laptop.pull()).files).toEqual(['new.ts']);
  });

  it('after the ref was deleted', async () => {
    const { desk, laptop, remote } = await twoMachines();
    const { ref } = await desk.write({ 'new.ts': '' }).push();
    remote.git('update-ref', '-d', ref);
    expect((await laptop.pull()).report).toContain('Nothing new');
    expect([(await desk.push()).sent, parcelRefs(remote)]).toEqual([true, [ref]]);
  });

  it('when two pushes of one clone run at once', async () => {
    const { desk, remote } = await twoMachines();
    const options = { cwd: desk.root, env: { ...process.env, ...desk.variables } };
    await Promise.all(
      [1, 2].map(() => promisify(execFile)(process.execPath, [inject('cli'), 'push', '--yes'], options)),
    );
    expect(parcelRefs(remote)).toHaveLength(1);
  });
});

describe.each([
  ['kill -9', killedAt],
  ['a full disk', fullDiskAt],
])('after %s at any write', (_cause, failingAt) => {
  it.each(['push', 'pull'])(
    'a second %s ends as one alone would',
    async (command) => {
      const { desk, laptop, remote } = await twoMachines();
      await desk.run('start', { goal: 'Accept coupons' });
      await desk.replace('src/cart.ts', 'line 1\n', 'first\n').push();
      await laptop.pull();
      await desk.commitAll().run('addStep', { text: 'Reject expired codes' });
      desk.replace('src/cart.ts', 'line 8', 'desk').write({ 'new.ts': 'new\n' });
      await laptop.replace('src/cart.ts', 'line 15', 'laptop').run('addStep', { text: 'Show the discount' });
      if (command === 'pull') await desk.push();
      const folders = [remote, desk, desk.home, laptop, laptop.home].map(({ root }) => [root, new Folder().root]);
      for (const [root, copy] of folders) cpSync(root, copy, { recursive: true });
      const machine = command === 'push' ? desk : laptop;
      for (let nth = 1; ; nth++) {
        const { NODE_OPTIONS } = failingAt(nth).env;
        const { status, stderr } = machine.cli([command, '--yes'], { env: { NODE_OPTIONS } });
        if (status) expect(stderr).toMatch(/^leftoff: .*(disk is full|no space)/is);
        await desk.push();
        await laptop.pull();
        expect([nth, laptop.read('src/cart.ts'), laptop.read('new.ts'), laptop.git('status', '-s')]).toEqual([
          nth,
          CART.replace('line 1\n', 'first\n').replace('line 8', 'desk').replace('line 15', 'laptop'),
          'new\n',
          ' M src/cart.ts\n?? new.ts',
        ]);
        expect((await laptop.task()).steps).toHaveLength(2);
        if (status === 0 && nth > 5) break;
        for (const [root, copy] of folders) {
          rmSync(root, { recursive: true });
          cpSync(copy, root, { recursive: true });
        }
      }
    },
    600_000,
  );
});
