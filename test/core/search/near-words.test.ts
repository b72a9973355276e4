import { expect, it } from 'vitest';
import { repository } from '../../support/repository';
import { fragments, hits, titles } from './support';

it.each([
  ['why did we choose postgresql', 'Use Postgres'],
  ['why did we pick postgers', 'Use Postgres'],
  ['did we pick mongodb', 'Drop Mongo'],
])('finds by "%s" beside texts that have its other words', async (query, title) => {
  const others = { Carrier: 'We pick the cheapest.', Font: 'Choose a serif.', Box: 'Pick and choose.' };
  const shop = repository(fragments({ 'Use Postgres': 'It has row locks.', 'Drop Mongo': 'No joins.', ...others }));
  expect(await titles(shop, query)).toContain(title);
});

it('ends a snippet with a whole word', async () => {
  const shop = repository(fragments({ Long: `A samovar ${'extraordinarily '.repeat(40)}` }));
  expect((await hits(shop, 'samovar'))[0].snippet).toMatch(/ extraordinarily…$/);
});
