import { readCommitted } from '../../base/git/objects';
import { readStatus } from '../../base/git/status';
import { contentHash } from '../../base/hash';
import { MISSING } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import { sampleOf, sourceOf } from '../../task/anchors';
import { isInsideProject } from '../../task/citations';
import { findFormerFiles, findRename } from '../../task/missing-files';
import { citationsIn, presentPath } from './citations';
import type { Digest } from './digests';
import { knownRenames } from './known-renames';

/** What git is asked about at once. */
const BATCH = 100;
const MAX_FOLLOWED = 500;

interface CitedPaths {
  /** By the path as it is cited, for each file or folder that is there. */
  present: Map<string, string>;
  /** The same for those that were renamed. */
  renamed: Map<string, string>;
}

export async function followPaths(project: Project, digests: readonly Digest[]): Promise<CitedPaths> {
  const present = new Map<string, string>();
  const missing: string[] = [];
  for (const path of new Set(citationsIn(digests, { withCards: true }).map((citation) => citation.path))) {
    const found = presentPath(project, path);
    if (found) present.set(path, found);
    else if (isInsideProject(path) && project.git) missing.push(path);
  }
  const { commit, files = [] } = missing.length > 0 ? await readStatus(project) : {};
  const moves = files.flatMap(({ path, code }) => (/[?ADR]/.test(code) ? path : []));
  const basis = contentHash(JSON.stringify([missing, commit, moves]));
  const cache = knownRenames(project);
  const known = cache.read();
  if (known?.basis === basis) return { present, renamed: new Map(known.renames) };
  const renames = await findRenames(project, missing.slice(0, MAX_FOLLOWED));
  if (project.git) cache.keep({ basis, renames });
  return { present, renamed: new Map(renames) };
}

async function findRenames(project: Project, missing: string[]): Promise<[string, string][]> {
  const renames: [string, string][] = [];
  for (let start = 0; start < missing.length; start += BATCH) {
    const paths = missing.slice(start, start + BATCH);
    const { former } = await findFormerFiles(project, paths);
    for (const known of paths.flatMap((path) => former.get(path) ?? [])) {
      const text = (known.commit && (await readCommitted(project, known.commit, known.path))) ?? '';
      const anchor = { citation: known.path, sample: sampleOf(sourceOf(text).lines) };
      // With a fingerprint, a file that only has the same name is not taken for it.
      const target = await findRename(project, { ...known, anchor, fingerprint: MISSING });
      if (target) renames.push([known.path, target]);
    }
  }
  return renames;
}
