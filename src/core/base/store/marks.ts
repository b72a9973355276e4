/** Tells that files have changed, without reading them. */
import { sep } from 'node:path';
import { crc32 } from 'node:zlib';
import { namesIn, statsOf } from './glance';

export interface Listing {
  names: string[];
  marks: Float64Array;
  /** Changes with any name or mark. */
  version: string;
}

/** A number that changes with any edit, checkout or pull. It is 0 for what is missing or out of reach. */
export function markOf(path: string): number {
  const stats = statsOf(path);
  return stats ? stats.ctimeMs + (stats.mtimeMs % 1e6) + stats.size * Math.PI : 0;
}

/** `prefix` and a name make a path. */
export function listingOf(names: string[], prefix = ''): Listing {
  const marks = new Float64Array(names.length);
  for (let at = 0; at < names.length; at++) marks[at] = markOf(prefix + names[at]);
  return { names, marks, version: `${crc32(names.join('\n'))} ${crc32(marks)}` };
}

export function lookInto(folder: string, accepts: (name: string) => boolean): Listing {
  return listingOf(namesIn(folder).filter(accepts), folder + sep);
}
