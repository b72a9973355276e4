/** A task knows files by fingerprints of their bytes, which other line ends change. So each is swapped for this clone's. */
import { join } from 'node:path';
import { attempt } from '../../base/attempt';
import { contentHash } from '../../base/hash';
import { fingerprint } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import { statsOf } from '../../base/store/glance';
import { isEntry, MEGABYTE } from '../../snapshots/manifest';
import { WorkTree } from '../../snapshots/work-tree';
import { MOST_MEGABYTES, type Parcel } from '../parcel';
import { withLf } from './line-ends';

/** A path and its fingerprint, in JSON. */
const PAIR = /\["(?:[^"\\\n]|\\.)*","[\da-f]{16}"\]/g;

function plainHash({ root }: Project, path: string): string | undefined {
  if (!isEntry({ path }) || (statsOf(join(root, path))?.size ?? 0) > MOST_MEGABYTES * MEGABYTE) return undefined;
  const copy = attempt(() => new WorkTree(root).read(path));
  return copy && contentHash(withLf(copy.data));
}

/** Those in the texts that hold here now. */
export function printsIn(project: Project, texts: string[]): Parcel['prints'] {
  return [...new Set(texts.flatMap((text) => text.match(PAIR) ?? []))].flatMap((pair) => {
    const [path = '', print = ''] = attempt((): string[] => JSON.parse(pair)) ?? [];
    const plain = fingerprint(project, path) === print && plainHash(project, path);
    return plain ? [[path, print, plain]] : [];
  });
}

export function printSwapper(project: Project, prints: Parcel['prints']): (text: string) => string {
  const own = new Map<string, string>();
  for (const [path, print, plain] of prints) {
    const here = fingerprint(project, path);
    if (here !== print && plainHash(project, path) === plain)
      own.set(JSON.stringify([path, print]), JSON.stringify([path, here]));
  }
  return (text) => (own.size > 0 ? text.replace(PAIR, (pair) => own.get(pair) ?? pair) : text);
}
