import type { Steering } from '../../operation';
import type { Kind, Source } from '../model';
import type { Stored } from './store';

/** The same `stored` if it has these versions already. The kinds that are `unasked` stay as the index has them. */
export async function caughtUp(
  folder: string | undefined,
  stored: Stored,
  listed: Source[],
  unasked: (kind: Kind) => boolean,
  steering: Steering,
): Promise<Stored> {
  const kept = stored.sources.flatMap((source) => (unasked(source.kind) ? { ...source, split: () => [] } : []));
  const sources = [...kept, ...listed];
  const known = new Map(stored.sources.map((source) => [source.kind + source.key, source]));
  const knownAs = ({ kind, key }: Source) => known.get(kind + key);
  if (known.size === sources.length && sources.every((source) => knownAs(source)?.version === source.version))
    return stored;
  const { Update } = await import('./update');
  return new Update(folder, stored, steering).run(sources, knownAs);
}
