import { expect, test, vi } from 'vitest';
import { CAN_WATCH } from '../../src/core/base/store/watch';
import { MINUTE } from '../../src/core/base/time';
import { catalog } from '../../src/core/catalog';
import { Corpus } from '../../src/core/search/index/corpus';
import { indexFolder } from '../../src/core/search/index/folder';
import { loadStored } from '../../src/core/search/index/store';
import { keepIndexWarm } from '../../src/mcp/warm-index';
import { repository } from '../support/repository';

test.skipIf(!CAN_WATCH)('a search after a quiet minute watches again', async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Sell teapots' });
  await shop.run('search', { query: 'teapots' });
  const entries = () => new Corpus(loadStored(indexFolder(shop), undefined, new Set())).liveCount;
  const before = entries();
  vi.useFakeTimers();
  await keepIndexWarm(catalog.search, shop.root);
  vi.advanceTimersByTime(MINUTE);
  vi.useRealTimers();
  await keepIndexWarm(catalog.search, shop.root);
  shop.cli(['step', 'add', 'Glaze the lids']);
  await vi.waitFor(() => expect(entries()).toBeGreaterThan(before), 5000);
});
