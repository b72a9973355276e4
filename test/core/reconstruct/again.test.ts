import { expect, it } from 'vitest';
import { repository, STATE } from '../../support/repository';

const NOTE = `# Handoff
## Goal
Accept coupons
## Next steps
- Validate coupon codes
- Paint the shed
## Decisions
- Keep cents, because floats drift
`;

it('remembers what was rejected, and takes it only by its id', async () => {
  const shop = repository().write({ 'HANDOFF.md': NOTE });
  const [kept, passed] = (await shop.run('reconstruct')).steps;
  await shop.run('reconstruct', { accept: true, keep: [kept.id] });
  shop.write({ 'HANDOFF.md': NOTE.replace('- Paint', '- Weigh the parcels\n- Paint') });
  const again = await shop.run('reconstruct');
  expect([again.isGoalRejected, ...again.steps.map(({ fate }) => fate)]).toEqual([
    true,
    'accepted',
    undefined,
    'rejected',
  ]);
  expect(shop.cli(['reconstruct']).stdout).toMatch(/Paint the shed .*rejected before/);

  await shop.run('reconstruct', { accept: true });
  expect(await shop.task()).toMatchObject({
    goal: null,
    steps: [{ id: kept.id }, { text: 'Weigh the parcels' }],
    decisions: [],
  });
  await shop.run('reconstruct', { accept: true, keep: [passed.id] });
  expect((await shop.task()).steps.at(-1).text).toBe('Paint the shed');
});

it('remembers that everything was rejected', async () => {
  const shop = repository().write({ 'HANDOFF.md': NOTE });
  await shop.run('start', { goal: 'Ship' });
  await shop.run('reconstruct', { accept: true, keep: ['none'] });
  expect((await shop.run('reconstruct', { accept: true })).accepted.added).toBe(0);
});

it.each([
  ['reconstruct', { accept: true }],
  ['resumeHandoff', { source: 'HANDOFF.md' }],
])('gives a why once: %s', async (operation, input) => {
  const shop = repository().write({ 'HANDOFF.md': NOTE });
  for (let times = 0; times < 2; times++) await shop.run(operation, input);
  expect((await shop.task()).decisions).toMatchObject([{ text: 'Keep cents', why: 'because floats drift' }]);
  expect(shop.read(STATE).match(/floats drift/g)).toHaveLength(1);
});
