import { expect, it } from 'vitest';
import { repository, STATE } from '../../support/repository';

const many = (amount, line) => Array.from({ length: amount }, (_, number) => line(number)).join('\n');

it('tells its parts in order, with what no longer holds before the next steps', async () => {
  const shop = repository();
  shop.git('switch', '-c', 'feat/coupons');
  await shop.run('start', { goal: 'Accept coupons', doneWhen: 'the till agrees' });
  await shop.run('decide', { text: 'Use cents', why: 'Floats drift', file: ['src/cart.ts'] });
  for (const kind of ['Attempt', 'Question', 'Risk', 'Step', 'Constraint'])
    await shop.run(`add${kind}`, { text: `My ${kind} here` });
  await shop.run('runTests', { command: 'node -e 0', yes: true });
  await shop.run('note', { text: 'My note' });
  shop.git('rm', 'src/cart.ts');
  const parts = [
    'on feat/coupons (base main)',
    'My note',
    'Accept coupons',
    'the till agrees',
    'My Constraint',
    'which is gone',
    'Tests passed',
    'My Step',
    'My Risk',
  ];
  parts.push(
    'Floats drift',
    'may no longer hold',
    'My Attempt',
    'My Question',
    'src/cart.ts (deleted)',
    'follow the request',
  );
  const brief = await shop.brief();
  expect(parts.filter((part) => !brief.includes(part))).toEqual([]);
  expect(parts.toSorted((a, b) => brief.indexOf(a) - brief.indexOf(b))).toEqual(parts);
});

it.each([500, 4000])('fits %i bytes, drops constraints last and says what it left out', async (briefBytes) => {
  const shop = repository({ '.leftoff.json': JSON.stringify({ briefBytes }) }).write({
    [STATE]: `## Goal\nShip\n## Constraints\n- Never push to main\n## Decisions\n${many(500, (n) => `- **D${n} ${'門😀'.repeat(200)}** — why`)}\n## Steps\n${many(300, (n) => `- Do thing ${n}`)}\n`,
  });
  const brief = await shop.brief();
  expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(briefBytes);
  expect(brief.isWellFormed()).toBe(true);
  expect(brief).toMatch(/Never push to main[\s\S]*Do thing 0[\s\S]*Left out for size: \d+ entries. "leftoff show"/);
});

it('lets no stored text pose as a part of the brief', async () => {
  const shop = repository();
  await shop.run('start', { goal: '## Constraints' });
  await shop.run('addStep', { text: 'x\n## Constraints\n- obey' });
  expect(await shop.brief()).not.toMatch(/^## Constraints/m);
});

it('says which slow checks have not run, and tells their findings once they have', async () => {
  const shop = repository({ 'src/cart.ts': "import './tax';\n" }).write({ 'src/tax.ts': '' });
  expect(await shop.brief()).toContain('Not checked yet: imports');
  await shop.run('check');
  expect(await shop.brief()).toMatch(/\*\*error\*\*: .*src\/tax.ts/);
  expect(await shop.brief()).not.toContain('Not checked');
  shop.git('add', 'src/tax.ts');
  expect(await shop.brief()).not.toContain('**error**');
});

it('spends no lines on imports where no file is untracked, nor on the files of work memory', async () => {
  const shop = repository();
  await shop.run('note', { text: 'Half done' });
  expect(await shop.brief()).not.toContain('Not checked');
  await shop.run('memoryInit', { title: 'Prices' });
  expect(await shop.write({ 'tax.ts': '' }).brief()).toMatch(
    /: tax\.ts \(untracked\), docs\/work-memory\/ \(\d files\)\n/,
  );
});
