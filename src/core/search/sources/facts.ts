import { listingOf } from '../../base/store/marks';
import type { Scope } from '../../facts/store/scope';
import { shelfPaths } from '../../facts/store/shelves';
import type { Source } from '../model';

export const UNKNOWN_LINE = 0;

/** Which version of a fact counts depends on all the store's files, so they are one source. */
export async function factSources(scope: Scope): Promise<Source[]> {
  const files = shelfPaths();
  const { version } = listingOf(files);
  const split = async () => (await import('../readers/facts')).factParts(scope);
  return files[0] ? [{ kind: 'fact', key: 'all', version, split }] : [];
}
