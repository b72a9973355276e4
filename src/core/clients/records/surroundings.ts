/** What the files round a transcript say about it, for the clients whose records do not name their folder. */

import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statsOf } from '../../base/store/glance';

const MAX_NOTE_BYTES = 1024 * 1024;

export function noteIn(...path: string[]): string | undefined {
  const stats = statsOf(join(...path));
  return stats?.isFile() && stats.size < MAX_NOTE_BYTES ? readFileSync(join(...path), 'utf8').trim() : undefined;
}

/** The folder that holds the folder `name` above the file. */
export function holderOf(path: string, name: string): string | undefined {
  const folders = [dirname(path), dirname(dirname(path))];
  return folders.filter((folder) => basename(folder) === name).map(dirname)[0];
}
