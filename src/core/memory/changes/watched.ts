/** Looking at thousands of files takes longer than most operations. A process that stays lets the system watch. */
import { watch } from 'node:fs';
import { markOf } from '../../base/store/marks';
import { MINUTE } from '../../base/time';

/** Some file systems report nothing. */
const WATCH_FOR = MINUTE;

const looks = new Map<string, { mark: number; value: unknown } | undefined>();

/** What `look` gives. It is called again only if the folder's files may have changed. */
export function whileUnchanged<T>(folder: string, look: () => T): T {
  const mark = markOf(folder);
  const earlier = looks.get(folder);
  if (earlier?.mark === mark) return earlier.value as T;
  const current = { mark, value: undefined as T };
  const isWatched = watchOnce(folder, () => looks.get(folder) === current && looks.set(folder, undefined));
  current.value = look();
  looks.set(folder, isWatched ? current : undefined);
  return current.value;
}

function watchOnce(folder: string, onEnd: () => void): boolean {
  try {
    const end = (): void => {
      watcher.close();
      clearTimeout(timer);
      onEnd();
    };
    const watcher = watch(folder, { persistent: false }, end).on('error', end);
    const timer = setTimeout(end, WATCH_FOR).unref();
    return true;
  } catch {
    // The folder is gone, or the system has no watches left.
    return false;
  }
}
