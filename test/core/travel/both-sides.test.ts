import { chmodSync, cpSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Folder } from '../../support/repository';
import { CART, Machine, twoMachines } from './support';

async function sharedTask() {
  const machines = await twoMachines();
  const { desk, laptop } = machines;
  await desk.run('start', { goal: 'Accept coupons' });
  const { id: step } = await desk.run('addStep', { text: 'Reject expired codes' });
  const { id: decision } = await desk.run('decide', { text: 'Store cents', why: 'Floats lost a cent' });
  await desk.push();
  await laptop.pull();
  const exchange = async () => {
    await desk.push();
    const pulled = await laptop.pull();
    await laptop.push();
    await desk.pull();
    return pulled;
  };
  return { ...machines, step, decision, exchange };
}

/** With the snapshots, which `contents` leaves out. */
function everythingOn(machine: Machine) {
  const store = new Folder();
  cpSync(machine.path('.git/leftoff'), store.root, { recursive: true });
  return JSON.stringify([machine, machine.home, store].map((folder) => folder.contents()));
}

const texts = (items) => items.map(({ text }) => text).sort();

describe('items', () => {
  it('added, ticked and reworded on both sides all arrive', async () => {
    const { desk, laptop, step, exchange } = await sharedTask();
    await desk.run('decide', { text: 'Round once', why: 'Sums differed' });
    await desk.run('tickStep', { id: step });
    await laptop.run('decide', { text: 'Round half up', why: 'The till does' });
    await laptop.run('edit', { id: step, text: 'Reject expired and used codes' });
    await laptop.run('setDoneWhen', { text: 'The till agrees' });
    await exchange();
    for (const machine of [desk, laptop]) {
      const task = await machine.task();
      expect(texts(task.decisions)).toEqual(['Round half up', 'Round once', 'Store cents']);
      expect(task).toMatchObject({ doneWhen: 'The till agrees' });
      expect(task.steps).toMatchObject([{ id: step, text: 'Reject expired and used codes', done: true }]);
    }
  });

  it('typed by hand arrive, with their sub-bullets and sections', async () => {
    const { desk, laptop, exchange } = await sharedTask();
    desk.editState((text) => text.replace(/^(.*Reject expired.*)$/m, '$1\n- [ ] Ask Ann\n  - about old codes'));
    desk.editState((text) => text.replace(/^## /m, '## Scratch\n\nA thought.\n\n## '));
    await exchange();
    expect(laptop.read()).toMatch(/Ask Ann.*\n +- about old codes/);
    expect(laptop.read()).toContain('## Scratch\n\nA thought.');
    expect([(await desk.task()).steps.length, (await laptop.task()).steps.length]).toEqual([2, 2]);
  });

  it('that were forgotten are erased on the other side too, and do not come back', async () => {
    const { desk, laptop, decision, exchange } = await sharedTask();
    await laptop.run('addRisk', { text: 'The till caches prices' });
    await laptop.push();
    await desk.run('forget', { id: decision });
    await desk.pull();
    await exchange();
    for (const machine of [desk, laptop]) {
      expect(everythingOn(machine)).not.toContain('Floats lost a cent');
      expect(texts((await machine.task()).risks)).toEqual(['The till caches prices']);
    }
  });

  it('that were forgotten after the task was finished are erased on the other side too', async () => {
    const { desk, laptop, decision, exchange } = await sharedTask();
    await desk.run('finish');
    await exchange();
    await desk.run('forget', { id: decision, yes: true });
    await exchange();
    expect(everythingOn(laptop)).not.toContain('Floats lost a cent');
  });

  it.each(['fix', 'otherFix'])('reworded on both sides stand side by side until one is kept (%s)', async (choice) => {
    const { desk, laptop, decision, exchange } = await sharedTask();
    await desk.run('edit', { id: decision, text: 'Store whole cents' });
    await laptop.run('edit', { id: decision, text: 'Store tenths of cents' });
    await desk.push();
    const { text, failed } = await laptop.outcome('pull', { yes: true });
    expect([failed, text]).toEqual([true, expect.stringContaining('"Store tenths of cents" here')]);
    expect((await laptop.task()).decisions).toMatchObject([
      { id: decision, text: 'Store tenths of cents' },
      { text: 'Store whole cents' },
    ]);
    const [finding] = await laptop.findings('two-wordings');
    await laptop.run(finding[choice].operation, finding[choice].input);
    await exchange();
    for (const machine of [desk, laptop]) {
      const kept = choice === 'fix' ? 'Store tenths of cents' : 'Store whole cents';
      expect((await machine.task()).decisions).toMatchObject([{ text: kept, why: 'Floats lost a cent' }]);
      expect(await machine.findings('two-wordings')).toEqual([]);
    }
  });

  it('merge the same when one clock is a year behind', async () => {
    const { desk, laptop, step } = await sharedTask();
    const lateClock = laptop.home.write({
      'clock.cjs': `const Real = Date; const now = () => Real.now() - 365 * 864e5;
        globalThis.Date = class extends Real { constructor(...a) { super(...(a.length ? a : [now()])); } static now = now; };`,
    });
    const env = { NODE_OPTIONS: `-r ${JSON.stringify(lateClock.path('clock.cjs'))}` };
    for (const text of ['Reject old codes', 'Reject used codes']) {
      for (const args of [
        ['edit', step, text],
        ['push', '--yes'],
      ])
        expect(laptop.cli(args, { env }).status).toBe(0);
      await desk.pull();
      expect(texts((await desk.task()).steps)).toEqual([text]);
    }
  });

  it('a task that was finished is finished on the other side', async () => {
    const { desk, laptop, exchange } = await sharedTask();
    await desk.run('finish');
    await exchange();
    expect([await desk.task(), await laptop.task()]).toEqual([null, null]);
  });
});

describe('files', () => {
  it('merge three ways, also on top of what has travelled before', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.replace('src/cart.ts', 'line 3\n', 'first\n').push();
    await laptop.pull();
    await desk.replace('src/cart.ts', 'first', 'second').push();
    const { conflicts } = await laptop.replace('src/cart.ts', 'line 15', 'laptop').pull();
    const merged = CART.replace('line 3\n', 'second\n').replace('line 15', 'laptop');
    expect([conflicts, laptop.read('src/cart.ts')]).toEqual([[], merged]);
    await laptop.push();
    await desk.pull();
    expect(desk.read('src/cart.ts')).toBe(merged);
  });

  it.skipIf(process.platform === 'win32').each(['desk', 'laptop'])(
    'that the %s made executable stay so, and take the edit of the other side',
    async (who) => {
      const { desk, laptop } = await twoMachines();
      const [one, other] = who === 'desk' ? [desk, laptop] : [laptop, desk];
      chmodSync(one.path('src/cart.ts'), 0o755);
      other.replace('src/cart.ts', 'line 15', 'edited');
      await desk.push();
      await laptop.pull();
      expect(laptop.read('src/cart.ts')).toContain('edited');
      expect(statSync(laptop.path('src/cart.ts')).mode & 0o100).toBe(0o100);
    },
  );

  it('changed in the same line show both versions', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.replace('src/cart.ts', 'line 3\n', 'desk\n').push();
    const { data, failed } = await laptop.replace('src/cart.ts', 'line 3\n', 'laptop\n').outcome('pull', { yes: true });
    expect([failed, data.conflicts]).toEqual([true, ['src/cart.ts']]);
    expect(laptop.read('src/cart.ts')).toMatch(/<{7} now\nlaptop\n={7}\ndesk\n>{7}/);
  });

  it('do not overwrite what the receiver has since changed and committed', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.replace('src/cart.ts', 'line 3\n', 'desk\n').push();
    laptop.replace('src/cart.ts', 'line 15', 'laptop').commitAll();
    const head = laptop.git('rev-parse', 'HEAD');
    await laptop.pull();
    expect(laptop.read('src/cart.ts')).toBe(CART.replace('line 3\n', 'desk\n').replace('line 15', 'laptop'));
    expect(laptop.git('rev-parse', 'HEAD')).toBe(head);
  });

  it('that were committed on the other side leave a clean tree, and no finding of lost work', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.replace('src/cart.ts', 'line 3\n', 'desk\n').write({ 'new.ts': 'new\n', 'trial.ts': 'no\n' }).push();
    await laptop.pull();
    await laptop.replace('src/cart.ts', 'desk', 'laptop').remove('trial.ts').commitAll().push();
    await desk.pull();
    expect([desk.git('status', '-s'), desk.git('rev-parse', 'HEAD')]).toEqual(['', laptop.git('rev-parse', 'HEAD')]);
    expect(await desk.problems()).toEqual([]);
  });

  it('wait while the commits have diverged, which stay as they are', async () => {
    const { desk, laptop } = await twoMachines();
    const theirs = desk.commit('At the desk', { 'desk.ts': 'desk\n' });
    await desk.write({ 'open.ts': 'open\n' }).push();
    const ours = laptop.commit('On the laptop', { 'laptop.ts': 'laptop\n' });
    const { text, failed } = await laptop.outcome('pull', { yes: true });
    expect([failed, laptop.git('rev-parse', 'HEAD'), laptop.has('open.ts')]).toEqual([true, ours, false]);
    expect(text).toContain(`git merge ${theirs.slice(0, 7)}`);
    const snapshotOf = (report) => /Snapshot (\w+) has/.exec(report)[1];
    expect(snapshotOf((await laptop.outcome('pull', { yes: true })).text)).toBe(snapshotOf(text));
    laptop.git('gc', '--prune=now');
    laptop.git('merge', '--no-edit', theirs);
    await laptop.pull();
    expect(laptop.read('open.ts')).toBe('open\n');
  });

  it.each(['main', 'footer'])('and commits that wait do not pass for lost (pushed from %s)', async (branch) => {
    const { desk, laptop } = await twoMachines();
    desk.commit('At the desk', { 'desk.ts': 'desk\n' });
    await desk.run('start', { goal: 'Accept coupons' });
    if (branch !== 'main') {
      desk.git('switch', '-c', branch, 'origin/main');
      await desk.run('start', { goal: 'Fix the footer' });
    }
    await desk.push();
    laptop.commit('On the laptop', { 'laptop.ts': 'laptop\n' });
    await laptop.pull();
    laptop.git('switch', 'main');
    expect([(await laptop.task()).goal, await laptop.problems()]).toEqual(['Accept coupons', []]);
  });

  it('do not replace an ignored file', async () => {
    const { desk, laptop } = await twoMachines();
    await desk.write({ 'local.txt': 'desk\n' }).push();
    await laptop.write({ '.git/info/exclude': 'local.txt\n', 'local.txt': 'laptop\n' }).pull();
    expect(laptop.read('local.txt')).toBe('laptop\n');
  });
});

it('after any edits, pushes and pulls on three machines, the tasks converge and nothing is lost', async () => {
  const action = fc.tuple(
    fc.nat(2),
    fc.constantFrom('add', 'tick', 'reword', 'forget', 'write', 'write', 'push', 'push', 'pull', 'pull'),
    fc.nat(19),
  );
  const play = async (actions) => {
    const { desk, laptop, remote } = await sharedTask();
    const machines = [desk, laptop, await new Machine(remote, '--config', 'core.autocrlf=true').takeKeyOf(desk)];
    await machines[2].pull();
    const [wordings, ticked, lines] = [new Set<string>(), new Set<string>(), []];
    for (const [index, [who, what, which]] of actions.entries()) {
      const machine = machines[who];
      const { steps } = await machine.task();
      const [step, text] = [steps[which % steps.length], `Check case ${index} of cart.ts`];
      if (what === 'push' || what === 'pull') await machine[what]();
      else if (what === 'write') {
        const path = which % 2 ? 'src/cart.ts' : `src/new${which % 4}.ts`;
        const rows = machine.has(path) ? machine.read(path).split(/(?<=\n)/) : [];
        lines.push(`edit ${index}.`);
        machine.write({ [path]: rows.toSpliced(which, 0, `edit ${index}.${who === 2 ? '\r' : ''}\n`).join('') });
      } else if (what === 'add' || !step) await machine.run('addStep', { text }).then(() => wordings.add(text));
      else if (what === 'tick') await machine.run('tickStep', { id: step.id }).then(() => ticked.add(step.id));
      else {
        await machine.run(what === 'forget' ? 'forget' : 'edit', { id: step.id, text });
        wordings.delete(step.text);
        if (what === 'reword') wordings.add(text);
        else ticked.delete(step.id);
      }
    }
    for (const machine of [...machines, ...machines, ...machines]) await machine.pull().then(() => machine.push());
    const tasks = [];
    for (const machine of machines) {
      const { steps } = await machine.task();
      tasks.push([...new Set(texts(steps))]);
      expect(texts(steps)).toEqual(expect.arrayContaining([...wordings]));
      expect(steps.filter(({ id, done }) => ticked.has(id) && !done)).toEqual([]);
      const present = JSON.stringify(Object.entries(machine.contents()).filter(([path]) => path.startsWith('src')));
      expect(lines.filter((line) => !present.includes(line))).toEqual([]);
    }
    expect(tasks.slice(1)).toEqual([tasks[0], tasks[0]]);
  };
  const runs = { seed: 18, numRuns: Number(process.env.VITEST_RUNS ?? 6), endOnFailure: true };
  await fc.assert(fc.asyncProperty(fc.array(action, { minLength: 20, maxLength: 30 }), play), runs);
}, 900_000);
