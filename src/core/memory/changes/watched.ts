/** Looking at thousands of files takes longer than most operations. A process that stays lets the system watch. */
import { entriesIn } from '../../base/store/glance';
import { markOf } from '../../base/store/marks';
import { watchOnce } from '../../base/store/watch';

const looks = new Map<string, { mark: number; value: unknown } | undefined>();

/** What `look` gives. It is called again only if the folder's files may have changed. */
export function whileUnchanged<T>(folder: string, look: () => T): T {
  const mark = markOf(folder);
  const earlier = looks.get(folder);
  if (earlier?.mark === mark) return earlier.value as T;
  if (holdsLink(folder)) return look();
  const current = { mark, value: undefined as T };
  const isWatched = watchOnce(folder, () => looks.get(folder) === current && looks.set(folder, undefined));
  current.value = look();
  looks.set(folder, isWatched ? current : undefined);
  return current.value;
}

/** An edit of the file that a link leads to is no event in the link's folder. */
function holdsLink(folder: string): boolean {
  return entriesIn(folder).some((entry) => entry.isSymbolicLink());
}
