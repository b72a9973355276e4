/** `DEVLOG.MD` is `devlog.md` on Windows and macOS, and so it is to Leftoff everywhere. */
import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { namesIn } from './glance';

const FIXED_PARTS =
  /^(devlog(\.archive|\.lessons)?|handoff|_topic|_index|_tombstones|dev-task-state|interruption_log)(?=[.@])|\.md$/gi;

/** As Leftoff would write it. The part that names a branch or a topic stays as it is. */
export function usualName(name: string): string {
  return name.replace(FIXED_PARTS, (part) => part.toLowerCase());
}

/** The name under which the file is in the folder, or is to be made. Two branches that differ in case keep a log each. */
export function savedName(folder: string, name: string): string {
  if (existsSync(join(folder, name))) return name;
  const isIt = (other: string): boolean =>
    other.length === name.length && other.toLowerCase() === name.toLowerCase() && usualName(other) !== other;
  return namesIn(folder).find(isIt) ?? name;
}

/** The same, from the project's root. */
export function savedPath({ root }: { root: string }, folder: string, name: string): string {
  return posix.join(folder, savedName(resolve(root, folder), name));
}

/** For a Markdown file that comes to a folder where its name may be taken. */
export function freeName(path: string, isTaken: (path: string) => boolean): string {
  let free = path;
  for (let attempt = 1; isTaken(free); attempt++) free = path.replace(/(\.md)?$/i, `.restored-${attempt}$1`);
  return free;
}
