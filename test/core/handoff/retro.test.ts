import { describe, expect, it } from 'vitest';
import { repository } from '../../support/repository';
import { authorAtWork, GOAL, section } from './support';

describe('finish --retro', () => {
  it('writes what happened, with superseded decisions marked', async () => {
    const { author, decision } = await authorAtWork();
    await author.run('decide', { text: 'Store mills', why: 'Tax needs them', supersedes: decision });
    await author.run('addAttempt', { text: 'Rounding late' });
    await author.run('addRisk', { text: 'No test card' });
    await author.run('resolve', await author.run('addRisk', { text: 'Settled long ago' }));
    const { retro } = await author.run('finish', { retro: true });
    const text = author.read(retro);
    expect(retro).toMatch(/^docs\/retros\/\d{4}-\d\d-\d\d-accept-a-coupon-at-checkout\.md$/);
    expect(section(text, 'Goal')).toContain(GOAL);
    expect(section(text, 'Commits')).toContain('Add the table');
    expect(section(text, 'Not Done')).toContain('Reject expired codes');
    expect(section(text, 'Decisions')).toMatch(/Store cents[\s\S]*superseded[\s\S]*Store mills/);
    expect(section(text, 'Failed Attempts')).toContain('Rounding late');
    expect(section(text, 'Insights')).toContain('Nothing was recorded.');
    expect(section(text, 'Open Risks')).toMatch(/^\n- No test card.*\n$/);
    expect(await author.task()).toBeNull();
  });

  it('takes the next free name, and never that of a handoff', async () => {
    const folder = repository();
    await folder.run('start', { goal: 'Fix the handoff' });
    const first = (await folder.run('finish', { retro: true })).retro;
    await folder.write({ [first]: 'mine' }).run('start', { goal: 'Fix the handoff' });
    expect((await folder.run('finish', { retro: true })).retro).toMatch(/fix-the-handoff-2-retro\.md$/);
    expect(folder.read(first)).toBe('mine');
    expect((await folder.run('listHandoffs')).handoffs).toEqual([]);
  });

  it.each([
    [{ '.leftoff.json': '{"retroFolder": false}' }, 'retroFolder is false'],
    [{ 'docs/retros': 'a file' }, 'retros'],
  ])('keeps the task open when the retro cannot be written', async (files, cause) => {
    const folder = repository(files);
    await folder.run('start', { goal: GOAL });
    await expect(folder.run('finish', { retro: true })).rejects.toThrow(cause);
    expect((await folder.task()).goal).toBe(GOAL);
  });
});

it('forgetting a task leaves its retro and handoff, and names them before and after', async () => {
  const { author } = await authorAtWork();
  const { path } = await author.run('handoff');
  const { id, retro } = await author.run('finish', { retro: true });
  for (const said of [author.cli(['forget', id]).stderr, author.cli(['forget', id, '--yes']).stdout]) {
    expect(said).toContain(retro);
    expect(said).toContain(path);
  }
  expect([retro, path].every((file) => author.has(file))).toBe(true);
});
