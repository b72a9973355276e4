import { chmodSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { placesOf, replaceTrail } from '../../../src/core/task/leave-point';
import { readLastEdits, recordTyping } from '../../../src/core/trail/edits';
import { Agent, connected } from '../../hook/support';
import { Folder } from '../../support/repository';
import { ClaudeTranscript } from '../transcripts/support';
import { CART, Machine, parcelRefs, twoMachines } from './support';

async function leaveAtDesk(desk: Machine) {
  desk.git('switch', '-c', 'coupons');
  await desk.run('start', { goal: 'Accept coupons' });
  desk.commit('Add the table', { 'src/coupon.ts': 'table\n' });
  desk.replace('src/cart.ts', 'line 3\n', 'line three\n').write({ 'src/新 expiry.ts': 'new\n' }).remove('src/old.ts');
  await desk.run('decide', { text: 'Store cents', why: 'Floats lost a cent', file: ['src/cart.ts'] });
  await desk.run('addStep', { text: 'Reject expired codes in isExpired', file: ['src/coupon.ts'] });
  await desk.run('runTests', { command: 'node -e 0', yes: true });
}

const withoutTimes = (brief) => brief.replace(/just now|\d+ \w+ ago/g, '');

describe('the whole state of the work', () => {
  it.each([
    ['an ordinary clone', []],
    ['a shallow clone', ['--depth=1']],
    ['a partial clone', ['--filter=blob:none']],
  ])('arrives in %s, with no false drift', async (_kind, options) => {
    const { desk, laptop, remote } = await twoMachines(...options);
    desk.commit('Round', { 'README.md': 'A round shop\n' });
    desk.git('push');
    await leaveAtDesk(desk);
    await desk.push();
    const pulled = await laptop.pull();
    expect(pulled.files.sort()).toEqual(['src/cart.ts', 'src/old.ts', 'src/新 expiry.ts']);
    for (const query of ['status --porcelain', 'rev-parse HEAD', 'branch --show-current', 'diff'])
      expect(laptop.git(...query.split(' '))).toBe(desk.git(...query.split(' ')));
    expect(await laptop.problems()).toEqual([]);
    expect(withoutTimes(pulled.brief)).toBe(
      withoutTimes((await desk.brief()).replace(desk.root.split(/[\\/]/).at(-1), laptop.root.split(/[\\/]/).at(-1))),
    );
    expect(remote.git('for-each-ref', '--format=%(refname)').split('\n')).toEqual([
      'refs/heads/main',
      ...parcelRefs(remote),
    ]);
  });

  it('takes the line ends of the clone that it arrives in, both ways', async () => {
    const { desk, laptop } = await twoMachines('--config', 'core.autocrlf=true');
    await leaveAtDesk(desk);
    await desk.push();
    const { brief } = await laptop.pull();
    expect(laptop.read('src/cart.ts')).toBe(desk.read('src/cart.ts').replaceAll('\n', '\r\n'));
    expect(brief).toContain('Tests passed with uncommitted edits');
    expect(await laptop.problems()).toEqual([]);
    await laptop.replace('src/cart.ts', 'line 9', 'line nine').push();
    expect((await desk.pull()).files).toEqual(['src/cart.ts']);
    expect(desk.read('src/cart.ts')).toBe(CART.replace('line 3', 'line three').replace('line 9', 'line nine'));
  });

  it.skipIf(process.platform === 'win32')('keeps binary files, modes and links', async () => {
    const { desk, laptop } = await twoMachines();
    desk.write({ 'logo.png': Buffer.of(0, 13, 10, 255), 'run.sh': 'true\n' });
    chmodSync(desk.path('run.sh'), 0o755);
    symlinkSync('src/cart.ts', desk.path('cart'));
    await desk.push();
    await laptop.pull();
    for (const machine of [desk, laptop]) machine.git('add', '--all');
    expect(laptop.git('write-tree')).toBe(desk.git('write-tree'));
    expect(statSync(laptop.path('run.sh')).mode & 0o100).toBeTruthy();
  });

  it('holds the session that the brief quotes, and its turns in the journal, once', async () => {
    const { desk, laptop } = await twoMachines();
    connected(undefined, desk.enter());
    const session = new ClaudeTranscript(desk.root, { at: Date.now() }).prompt('Why do totals drift?');
    session.reply('They are rounded twice, in total and in tax.').prompt('Then round only in total');
    const agent = new Agent(desk, 'claude', session.id);
    agent.prompt('Why do totals drift?');
    agent.stop('They are rounded twice, in total and in tax.');
    agent.prompt('Then round only in total');
    agent.send('StopFailure', { error: 'rate_limit' });
    await desk.push();
    const { brief } = await laptop.pull();
    for (const fact of ['Then round only in total', 'rounded twice', 'usage limit']) expect(brief).toContain(fact);
    expect(brief).not.toContain('claude --resume');
    await desk.write({ 'notes.txt': 'more\n' }).push();
    await laptop.pull();
    await laptop.push();
    await desk.pull();
    for (const machine of [desk, laptop])
      expect((await machine.run('listRounds')).rounds.map(({ number, status }) => [number, status])).toEqual([
        [2, 'INTERRUPTED'],
        [1, 'DONE'],
      ]);
  });

  it('holds a pass that only a transcript shows, although the files are written anew', async () => {
    const { desk, laptop } = await twoMachines();
    desk.enter().replace('src/cart.ts', 'line 3', 'line three');
    utimesSync(desk.path('src/cart.ts'), 1, 1);
    new ClaudeTranscript(desk.root, { at: Date.now() })
      .prompt('Fix it')
      .edit('src/cart.ts')
      .shell('pytest', '3 passed')
      .reply('Fixed.');
    await desk.push();
    expect((await laptop.pull()).brief).toMatch(/Tests passed with uncommitted edits.*nothing changed since/);
  });

  it('holds the open files with their cursors, and the last edits', async () => {
    const { desk, laptop } = await twoMachines();
    const after = CART.replace('line 7', 'line seven');
    const context = await desk.write({ 'src/cart.ts': after }).enter().context();
    const places = [{ path: 'src/cart.ts', line: 7, column: 4 }];
    const at = new Date().toISOString();
    replaceTrail(context.project, undefined, { at, branch: 'main', places });
    recordTyping(context, 'main', { path: 'src/cart.ts', since: at, caret: 7, texts: { before: CART, after } });
    const edits = await readLastEdits(context.project);
    await desk.push();
    await laptop.pull();
    const { project } = await laptop.context();
    expect(placesOf(project, undefined, { branch: 'main' })).toEqual(places);
    expect(await readLastEdits(project)).toEqual(edits);
  });

  it('brings the tasks of other branches with their commits', async () => {
    const { desk, laptop } = await twoMachines();
    await leaveAtDesk(desk);
    desk.commitAll().git('switch', 'main');
    await desk.run('start', { goal: 'Fix the footer' });
    await desk.push();
    await laptop.pull();
    expect((await laptop.task()).goal).toBe('Fix the footer');
    laptop.git('switch', 'coupons');
    expect([(await laptop.task()).goal, laptop.read('src/coupon.ts')]).toEqual(['Accept coupons', 'table\n']);
  });
});

describe('a push', () => {
  it('runs no hook, and leaves the index, the stash, the branches and the work tree alone', async () => {
    const { desk, laptop } = await twoMachines();
    desk.write({ 'README.md': 'stashed\n' }).git('stash');
    await leaveAtDesk(desk);
    desk.git('add', 'src/cart.ts');
    for (const machine of [desk, laptop])
      for (const name of ['pre-push', 'reference-transaction', 'post-checkout', 'post-merge']) {
        machine.write({ [`.git/hooks/${name}`]: '#!/bin/sh\ntouch hook-ran\n' });
        chmodSync(machine.path(`.git/hooks/${name}`), 0o755);
      }
    const state = () =>
      ['for-each-ref', 'ls-files --stage', 'status -s', 'count-objects'].map((query) => desk.git(...query.split(' ')));
    const before = state();
    await desk.push();
    await laptop.pull();
    expect([state(), desk.has('hook-ran'), laptop.has('hook-ran')]).toEqual([before, false, false]);
  });

  it('says the first time where it goes, and sends nothing until that is confirmed', async () => {
    const { desk, remote } = await twoMachines();
    await leaveAtDesk(desk);
    const { status, stderr } = desk.cli(['push']);
    expect([status, parcelRefs(remote)]).toEqual([3, []]);
    expect(stderr).toContain('This sends 1 task, 1 unpushed commit, 3 uncommitted files to file://');
    expect(stderr).toContain('A host keeps deleted objects');
    await desk.push();
    expect(desk.write({ 'more.txt': '' }).cli(['push']).stdout).toMatch(/^Sent 1 task/);
  });

  it('tells both sides that a merge under way stays behind', async () => {
    const { desk, laptop } = await twoMachines();
    desk.git('switch', '-c', 'coupons');
    desk.commit('Add the table', { 'src/coupon.ts': 'table\n' });
    desk.git('switch', 'main');
    desk.git('merge', '--no-ff', '--no-commit', 'coupons');
    expect((await desk.outcome('push', { yes: true })).text).toContain('merge (under way');
    expect((await laptop.pull()).report).toContain('merge (under way');
  });

  it('sends nothing when nothing is new, also after a pull', async () => {
    const { desk, laptop, remote } = await twoMachines();
    await leaveAtDesk(desk);
    await desk.push();
    await laptop.pull();
    await laptop.push();
    await desk.pull();
    await desk.push();
    const refs = remote.git('for-each-ref');
    expect([(await desk.push()).sent, (await laptop.push()).sent]).toEqual([false, false]);
    expect(remote.git('for-each-ref')).toBe(refs);
  });

  it('goes to a private remote that the user names, from then on', async () => {
    const { desk, laptop, remote } = await twoMachines();
    const own = new Folder();
    own.git('init', '--bare');
    await leaveAtDesk(desk);
    await desk.push({ remote: own.root });
    await desk.write({ 'more.txt': 'more\n' }).push();
    expect([parcelRefs(remote), own.git('for-each-ref').split('\n').length]).toEqual([[], 1]);
    await laptop.pull({ remote: own.root });
    expect(laptop.read('more.txt')).toBe('more\n');
  });

  it("with --delete removes only this clone's ref", async () => {
    const { desk, laptop, remote } = await twoMachines();
    await desk.push();
    const { ref } = await laptop.push();
    await desk.push({ delete: true });
    expect(parcelRefs(remote)).toEqual([ref]);
  });
});

describe('a pull', () => {
  it('previews, and changes nothing until that is confirmed', async () => {
    const { desk, laptop } = await twoMachines();
    await leaveAtDesk(desk);
    await desk.push();
    const before = [laptop.contents(), laptop.git('for-each-ref')];
    const { status, stderr } = laptop.cli(['pull']);
    expect([status, laptop.contents(), laptop.git('for-each-ref')]).toEqual([3, ...before]);
    for (const line of [
      /create coupons at \w+\s+switch to coupons/,
      /"Accept coupons" is new here/,
      /write +src.cart.ts/,
      /delete +src.old.ts/,
    ])
      expect(stderr).toMatch(line);
  });

  it('says which files it deletes, and which of this machine go along to the other branch', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.write({ 'trial.ts': 'no\n', 'kept.ts': 'yes\n', 'README.md': 'no\n' }).push();
    await laptop.pull();
    desk.git('checkout', 'README.md');
    desk.git('switch', '--detach');
    await desk.remove('trial.ts').remove('src/old.ts').push();
    const { report } = await laptop.write({ 'hotfix.ts': 'mine\n', 'src/old.ts': 'mine\n' }).pull();
    for (const line of [
      /switch to commit \w+, on no branch/,
      /take along what is uncommitted here: hotfix.ts\n/,
      /restore +README.md/,
      /delete +trial.ts/,
      /src.old.ts \(deleted there, and changed here\)/,
    ])
      expect(report).toMatch(line);
  });

  it('switches to the branch before the first commit too', async () => {
    const { remote } = await twoMachines();
    remote.git('update-ref', '-d', 'refs/heads/main');
    const desk = new Machine(remote);
    const laptop = await new Machine(remote).takeKeyOf(desk);
    desk.git('switch', '-c', 'coupons');
    await desk.run('start', { goal: 'Accept coupons' });
    await desk.push();
    await laptop.pull();
    expect([laptop.git('branch', '--show-current'), (await laptop.task()).goal]).toEqual(['coupons', 'Accept coupons']);
  });

  it('does not call the files the same when this machine has gone on', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.push();
    const { report } = await laptop.write({ 'mine.ts': '' }).pull();
    expect(report).toContain('hold nothing new');
  });

  it('can be undone from its snapshot, and a second one does nothing', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.replace('src/cart.ts', 'line 3', 'desk').push();
    const { undo } = await laptop.replace('src/cart.ts', 'line 15', 'laptop').pull();
    const once = laptop.contents();
    expect([(await laptop.pull()).from, laptop.contents()]).toEqual([[], once]);
    await laptop.run('restoreSnapshot', { id: undo, exact: true, yes: true });
    expect(laptop.read('src/cart.ts')).toBe(CART.replace('line 15', 'laptop'));
  });
});

describe('a pause', () => {
  it('sends only once the user has asked for that, and never for an agent', async () => {
    const { desk, remote } = await twoMachines();
    desk.write({ '.leftoff.json': '{"onPause": true, "remote": "origin"}' });
    await desk.run('pause');
    await expect(desk.run('startPushingOnPause')).rejects.toThrow('Push once first');
    expect(parcelRefs(remote)).toEqual([]);
    await desk.push();
    expect((await desk.write({ 'a.txt': '' }).run('pause')).pushed).toBeUndefined();
    const asAgent = { env: { CLAUDE_CODE_SESSION_ID: 'session-1' } };
    expect(desk.cli(['push', 'auto', 'on'], asAgent).status).toBe(3);
    await desk.run('startPushingOnPause');
    expect(desk.cli(['pause'], asAgent).stdout).not.toContain('Sent');
    expect((await desk.run('pause')).pushed.sent).toBe(true);
  });

  it('stands although its push fails', async () => {
    const { desk, remote } = await twoMachines();
    await desk.push();
    await desk.run('startPushingOnPause');
    remote.write({ HEAD: 'broken' });
    expect((await desk.run('pause')).warning).toContain('Paused, but not sent');
    expect((await desk.task()).status).toBe('paused');
  });

  it('does not send from a copy of the clone in another home', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.push();
    await desk.run('startPushingOnPause');
    laptop.write({ '.git/leftoff/travel/clone.json': desk.read('.git/leftoff/travel/clone.json') });
    expect((await laptop.run('pause')).pushed).toBeUndefined();
  });
});
