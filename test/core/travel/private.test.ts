import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findKey } from '../../../src/core/travel/key';
import { closeParcel, openParcel } from '../../../src/core/travel/parcel';
import { Folder, repository } from '../../support/repository';
import { Machine, parcelRefs, plant, twoMachines } from './support';

const sealedOn = (remote, ref) => execFileSync('git', ['cat-file', 'blob', `${ref}:parcel`], { cwd: remote.root });

async function pushed() {
  const machines = await twoMachines();
  machines.desk.git('switch', '-c', 'coupons');
  await machines.desk.run('start', { goal: 'Accept coupons' });
  const { ref } = await machines.desk.write({ 'coupons.ts': 'Accept coupons\n' }).push();
  return { ...machines, ref };
}

async function expectRefusal(machine, cause, input = {}) {
  const state = () => [machine.contents(), machine.git('for-each-ref')];
  const before = state();
  await expect(machine.pull(input)).rejects.toThrow(cause);
  expect(state()).toEqual(before);
}

it('the remote learns nothing of the work, the author or the time', async () => {
  const { remote, ref } = await pushed();
  expect(ref).toMatch(/^refs\/leftoff\/[\da-f]{32}$/);
  expect(remote.git('log', '--format=%an %ae %at %cn %ct %s', ref)).toBe(
    'Leftoff leftoff@leftoff.invalid 946684800 Leftoff 946684800 Leftoff',
  );
  expect(remote.git('ls-tree', '-r', '--name-only', ref)).toBe('parcel');
  expect(sealedOn(remote, ref).toString('latin1')).not.toMatch(/coupons/i);
});

describe('a parcel is refused, and nothing changes, if it', () => {
  it('was altered', async () => {
    const { remote, ref, laptop } = await pushed();
    const sealed = sealedOn(remote, ref);
    sealed[100] ^= 1;
    for (const bytes of [sealed, sealed.subarray(0, 30), '']) {
      plant(remote, ref, bytes);
      await expectRefusal(laptop, 'it was altered');
    }
  });

  it("was moved to another clone's ref", async () => {
    const { remote, ref, desk, laptop } = await pushed();
    const { ref: other } = await (await new Machine(remote).takeKeyOf(desk)).push();
    remote.git('update-ref', other, ref);
    remote.git('update-ref', '-d', ref);
    await expectRefusal(laptop, 'it was altered');
  });

  it('is older than what this clone has taken', async () => {
    const { remote, ref, desk, laptop } = await pushed();
    const old = remote.git('rev-parse', ref);
    await desk.write({ 'coupons.ts': 'Later\n' }).push();
    await laptop.pull();
    remote.git('update-ref', ref, old);
    await expectRefusal(laptop, 'it is older than what this clone has taken');
  });

  it('comes from another project', async () => {
    const { remote, desk } = await pushed();
    const other = await new Machine(repository({ 'other.md': 'Another project\n' }).publish()).takeKeyOf(desk);
    await expectRefusal(other, 'it comes from another project', { remote: remote.root });
  });

  it('was made with another key', async () => {
    const colleague = new Machine((await pushed()).remote);
    await expectRefusal(colleague, 'This machine has no key yet');
    await colleague.run('key');
    for (const input of [{}, { from: 'desk' }])
      await expectRefusal(colleague, /it was made with another key.*leftoff key --set/, input);
  });

  it('has a newer format', async () => {
    const { remote, ref, laptop } = await pushed();
    plant(remote, ref, 'leftoff parcel 2\n');
    await expectRefusal(laptop, 'it has format 2, from a newer Leftoff');
  });

  it.each([
    [{ path: '../outside.txt' }, 'names a place outside the project'],
    [{ path: '.git/hooks/post-checkout' }, 'names a place outside the project'],
    [{ path: 'up', mode: 'link', data: btoa('..') }, 'a link that leads out of the project'],
    [{ path: '.env' }, 'such files hold secrets'],
  ])('holds %j', async (file, cause) => {
    const { remote, ref, laptop } = await pushed();
    const parcel = openParcel(findKey(), ref, sealedOn(remote, ref));
    Object.assign(parcel.files[0], file);
    plant(remote, ref, closeParcel(findKey(), ref, parcel));
    await expectRefusal(laptop, cause);
  });
});

it('an unknown machine is answered with those that have pushed', async () => {
  const { laptop, ref } = await pushed();
  await expectRefusal(laptop, `(${ref.split('/')[2].slice(0, 8)})`, { from: 'no-such-machine' });
});

it("a colleague's parcel on the same remote is passed over", async () => {
  const { remote, laptop } = await pushed();
  await new Machine(remote).write({ 'theirs.ts': '' }).push();
  expect((await laptop.pull()).files).toEqual(['coupons.ts']);
});

it.skipIf(process.platform === 'win32')('nothing is written through a link that the receiver has', async () => {
  const { desk, laptop } = await twoMachines();
  const outside = new Folder();
  symlinkSync(outside.root, laptop.path('docs'));
  await desk.write({ 'docs/page.md': 'page\n' }).push();
  expect([(await laptop.pull()).conflicts, outside.contents()]).toEqual([['docs/page.md'], {}]);
});

it('ignored files and files of secrets stay behind, and both sides name them', async () => {
  const { desk, laptop } = await twoMachines();
  const privateKey = `-----BEGIN PRIVATE KEY-----\\n${randomBytes(300).toString('base64')}\\n-----END PRIVATE KEY-----`;
  desk.write({ '.env': 'A=1\n', 'build/out.js': '', 'account.json': `{"private_key":"${privateKey}"}`, 'new.ts': '' });
  const { text } = await desk.outcome('push', { yes: true });
  for (const name of ['.env (such files hold secrets)', 'build/ (ignored)', 'account.json (it holds a private key)'])
    expect(text).toContain(name);
  const { files, report } = await laptop.pull();
  expect([files, report]).toEqual([['new.ts'], expect.stringContaining('.env')]);
});

it('work over the limit is refused, with its largest files', async () => {
  const { desk, remote } = await twoMachines();
  desk.commit('Add a film', { 'film.bin': randomBytes(6_000_000) });
  desk.write({ 'dump.bin': randomBytes(5_000_000), 'small.ts': '' });
  await expect(desk.push()).rejects.toThrow(/limit is 10 MB.*film\.bin, in an unpushed commit \(5\.7 MB\).*dump\.bin/s);
  expect(parcelRefs(remote)).toEqual([]);
});

describe('the key', () => {
  it('is explained only while there is something to do', async () => {
    const { remote, desk, laptop } = await twoMachines();
    expect((await desk.outcome('push', { yes: true })).text).toContain('key --set');
    await laptop.pull();
    expect((await laptop.outcome('push', { yes: true })).text).not.toContain('key --set');
    const third = new Machine(remote);
    await expect(third.push({ yes: false })).rejects.toThrow('enter that here first');
    expect((await third.outcome('push', { yes: true })).text).not.toContain('enter that here first');
  });

  it("is its owner's alone, and is taken from standard input or the environment", async () => {
    const { desk, remote } = await pushed();
    const { key } = JSON.parse(desk.cli(['key', '--json']).stdout);
    const path = desk.home.path('leftoff/data/travel/user.key');
    expect(readFileSync(path, 'utf8').trim()).toBe(key);
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o077).toBe(0);
    const [typed, given] = [new Machine(remote), new Machine(remote)];
    const slip = typed.cli(['key', '--set'], { input: key.slice(0, -1) });
    expect([slip.status, slip.stderr.includes(key.slice(20, 40))]).toEqual([2, false]);
    expect(typed.cli(['key', '--set'], { input: `\ufeff${key}\r\n` }).status).toBe(0);
    typed.cli(['pull', '--yes']);
    given.cli(['pull', '--yes'], { env: { LEFTOFF_KEY: key } });
    expect([typed.has('coupons.ts'), given.has('coupons.ts')]).toEqual([true, true]);
  });

  it.each(['CLAUDE_CODE_SESSION_ID', 'CLAUDECODE', 'CODEX_THREAD_ID', 'GEMINI_CLI'])(
    'is not shown under %s',
    async (variable) => {
      const { desk } = await pushed();
      expect(desk.cli(['key'], { env: { [variable]: 'session-1' } })).toMatchObject({ status: 3, stdout: '' });
    },
  );

  it('is masked like any secret', async () => {
    const { desk } = await pushed();
    await desk.run('note', { text: `Use ${(await desk.run('key')).key} there` });
    expect(desk.read()).toContain('Use [masked] there');
  });
});
