/** Which fragments in force cite which files and lines. */
import { posix } from 'node:path';
import { unlessUnreadable } from '../../base/errors';
import { memoized } from '../../base/memoized';
import type { Project } from '../../base/project/project';
import type { Citation } from '../../task/citations';
import { parseReference, resolveReference } from '../references';
import { fragmentFiles, readCard, readFragmentsIn } from '../store';
import { type Digest, digestOf, inForce } from './digests';

export interface FragmentCitation extends Citation {
  fragment: Digest;
  /** As the fragment spells it. */
  text: string;
}

export function citationsIn(digests: readonly Digest[], { withCards = false } = {}): FragmentCitation[] {
  const referenceIn = memoized(parseReference);
  return inForce(digests).flatMap((fragment) =>
    (fragment.type || withCards ? fragment.docs : []).flatMap((text) => {
      const reference = referenceIn(text);
      if (reference.kind !== 'file') return [];
      const { path, line, endLine } = reference;
      return { fragment, text, path: path.replace(/\/$/, ''), line, endLine };
    }),
  );
}

/** The path from the root of what is cited, if it is there. */
export function presentPath(project: Project, path: string): string | undefined {
  const target = resolveReference(project, { kind: 'file', path });
  return target.kind === 'file' ? target.path : undefined;
}

export type PitfallPaths = [cited: string, fragment: string][];

/** Returns a function that lists one topic's pitfalls, and gives nothing once it has read `mostFiles` files. */
export function pitfallLister(project: Project, mostFiles: number): (folder: string) => PitfallPaths | undefined {
  // A file that is yet to be written keeps the path as it is cited.
  const pathOf = memoized((path) => presentPath(project, path) ?? path);
  let filesRead = 0;
  const list = (folder: string): PitfallPaths => {
    const fragments = readFragmentsIn(project, folder, fragmentFiles(project, folder));
    filesRead += fragments.length;
    const pitfalls = fragments.filter(({ type, relatedDocs }) => type === 'pitfall' && relatedDocs.length > 0);
    const citations = citationsIn([readCard(project, folder), ...pitfalls].map(digestOf));
    return citations.map(({ path, fragment }) => [pathOf(path), posix.basename(fragment.path)]);
  };
  // A folder may lead through a link that is not followed. `check` reports that.
  return (folder) => (filesRead < mostFiles ? (unlessUnreadable(() => list(folder)) ?? []) : undefined);
}
