import { expect, test } from 'vitest';
import { operations } from '../../../src/core/catalog';
import { invoke } from '../../../src/core/invoke';
import { searchTool } from '../../../src/core/search/operations';
import { repository } from '../../support/repository';
import { decide, Home } from './support';

test('an agent sees only its own project, until the user opens the others', async () => {
  const home = new Home().enter();
  const [shop, bank] = [repository(), repository()];
  await decide(shop, 'Round prices to cents');
  await bank.run('start', { goal: 'Audit the store' });
  const id = await decide(bank, 'Round interest down in the store');
  const asAgent = async (operation, input = {}) =>
    (await invoke(operation, input, { folder: shop.root, surface: 'mcp', actor: { name: 'any', isAgent: true } })).text;
  const seen = async () => [
    await asAgent(searchTool, { query: 'round', kind: 'fact' }),
    await asAgent(operations.search, { query: 'round', allProjects: true }),
    await asAgent(operations.listFacts),
    await asAgent(operations.recentTasks),
  ];

  expect((await shop.run('search', { query: 'round', kind: 'fact' })).hits).toHaveLength(2);
  shop.write({ 'settings.json': '{ "agentsSeeAllProjects": true }' });
  const confined = await seen();
  for (const text of confined) expect(text).not.toContain('the store');
  expect(confined[0]).toContain('Round prices to cents');
  await expect(asAgent(operations.forgetFact, { id })).rejects.toThrow('No fact has the id');

  home.write({ 'data/settings.json': '{ "agentsSeeAllProjects": true }' });
  for (const text of await seen()) expect(text).toContain('the store');
});
