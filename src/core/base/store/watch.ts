import { watch } from 'node:fs';
import { IS_WINDOWS } from '../programs';
import { MINUTE } from '../time';

/** A watch expires, as some file systems never report a change. */
const WATCH_FOR = MINUTE;

/** On Windows, a watch would stop the user from moving or renaming the folders above it. */
export const CAN_WATCH = !IS_WINDOWS;

const waiting: (() => void)[] = [];

/** Calls back once, when any watched folder changes. */
export function onNextChange(listener: () => void): void {
  waiting.push(listener);
}

/** Until the folder's first change, or for a minute. It keeps no process alive. False if it cannot watch. */
export function watchOnce(folder: string, onEnd: (hasChanged: boolean) => void): boolean {
  try {
    const end = (hasChanged: boolean): void => {
      watcher.close();
      clearTimeout(timer);
      onEnd(hasChanged);
      if (hasChanged) for (const listener of waiting.splice(0)) listener();
    };
    const watcher = watch(folder, { persistent: false }, () => end(true)).on('error', () => end(false));
    const timer = setTimeout(() => end(false), WATCH_FOR).unref();
    return true;
  } catch {
    // The folder is gone, or the system has no watches left.
    return false;
  }
}
