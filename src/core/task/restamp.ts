/** What an item's stamp says of its cited files after the item is changed. No change hides that another has gone stale. */
import { MISSING } from '../base/project/fingerprint';
import type { Project } from '../base/project/project';
import { movedCitation } from './anchors';
import { citedPaths, parseCitation } from './citations';
import type { ItemContent } from './item';
import type { Stamp } from './records';

type Sketch = Pick<Stamp, 'commit' | 'files' | 'anchors'>;

function orNothing<T>(list: T[] = []): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** Of a file that a hand-written item cites and that is not there, only git can tell whether it ever was. */
export function firstStamp(item: ItemContent, fresh: Stamp): Stamp {
  const cited = citedPaths(item);
  return {
    ...fresh,
    files: orNothing(fresh.files?.filter(([path, print]) => print !== MISSING || !cited.includes(path))),
  };
}

/**
 * Whoever rewords a fact vouches for it as of now, but not for a file that is gone or a line that has moved,
 * unless they name it anew in `retyped`.
 */
export function reworded(
  project: Project,
  item: ItemContent,
  old: Stamp,
  fresh: Stamp,
  retyped: string[] = [],
): Sketch {
  const named = retyped.map((citation) => parseCitation(citation).path);
  const untouched = citedPaths(item).filter((path) => !named.includes(path));
  const gone = untouched.filter((path) => fresh.files?.some(([name, print]) => name === path && print === MISSING));
  const moved = (old.anchors ?? []).filter(
    (anchor) => fresh.anchors?.some(({ citation }) => citation === anchor.citation) && movedCitation(project, anchor),
  );
  const stale = untouched.filter(
    (path) => gone.includes(path) || moved.some(({ citation }) => pathOf(citation) === path),
  );
  const pick = <T>(pathIn: (each: T) => string, before: T[] = [], now: T[] = []): T[] | undefined =>
    orNothing([
      ...now.filter((each) => !stale.includes(pathIn(each))),
      ...before.filter((each) => stale.includes(pathIn(each))),
    ]);
  return {
    commit: gone.length > 0 ? old.commit : fresh.commit,
    files: pick(([path]) => path, old.files, fresh.files),
    anchors: pick(({ citation }) => pathOf(citation), old.anchors, fresh.anchors),
  };
}

/** One citation of `item`, which now reads `to`, is followed. What is known of the others stays. */
export function relinked(
  item: ItemContent,
  old: Stamp,
  fresh: Stamp,
  from: string,
  to: string,
  isSameCode: boolean,
): Sketch {
  const before = old.anchors?.find(({ citation }) => citation === from);
  const now = fresh.anchors?.find(({ citation }) => citation === to);
  // Whether the code still says what the item was about is judged by what it said then.
  const anchor = isSameCode && before ? { ...before, citation: to, sample: now?.sample ?? before.sample } : now;
  const prints = new Map(old.files);
  const earlier = anchor === now ? undefined : prints.get(pathOf(from));
  const print = earlier ?? prints.get(pathOf(to)) ?? new Map(fresh.files).get(pathOf(to));
  if (print) prints.set(pathOf(to), print);
  const others = old.anchors?.filter(({ citation }) => citation !== from && citation !== to) ?? [];
  const cited = citedPaths(item);
  return {
    commit: old.commit,
    files: orNothing([...prints].filter(([path]) => cited.includes(path))),
    anchors: orNothing(anchor ? [...others, anchor] : others),
  };
}

function pathOf(citation: string): string {
  return parseCitation(citation).path;
}
