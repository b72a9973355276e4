import { t } from '@vscode/l10n';
import { transact } from '../../base/store/transaction';
import type { Context, Outcome } from '../../operation';
import { placeFinder } from '../citations/places';
import { readCard, readFragments, requireFragment, requireTopic } from '../store';
import { changeHeader } from '../write';

interface Move {
  /** The file that cites it. */
  path: string;
  from: string;
  to: string;
}

/** Writes the paths and lines of today into the headers. An anchor goes along, and one that is lacking is added. */
export function relinkTopic(
  { topic, id }: { topic: string; id?: string },
  { project }: Context,
): Promise<Outcome<{ moves: Move[] }>> {
  return transact(project, async (transaction) => {
    const entries = id
      ? [requireFragment(project, topic, id)]
      : [readCard(project, requireTopic(project, topic)), ...readFragments(project, topic)].filter(
          ({ status, problem }) => status === 'active' && !problem,
        );
    const placesOf = placeFinder(project);
    const moves: Move[] = [];
    for (const entry of entries) {
      const places = await placesOf(entry);
      const moved = places.filter(({ written, now }) => written !== now);
      const anchors = places.flatMap((place) => place.anchors);
      const key = 'type' in entry ? 'related_docs' : 'key_docs';
      if (moved.length > 0) changeHeader(transaction, entry.path, { [key]: places.map(({ now }) => now) });
      if (anchors.some((anchor) => !entry.anchors.includes(anchor))) changeHeader(transaction, entry.path, { anchors });
      moves.push(...moved.map(({ written, now }) => ({ path: entry.path, from: written, to: now })));
    }
    const lines = moves.map(({ path, from, to }) => t`${path} now cites ${to}, which was ${from}.`);
    return { data: { moves }, text: lines.join('\n') || t`Nothing that is cited has moved.` };
  });
}
