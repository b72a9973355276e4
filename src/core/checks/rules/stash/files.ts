/** Sets each file of a stash beside the branch's. */

import { t } from '@vscode/l10n';
import type { Change, Version } from '../../../base/git/trees';
import { paced } from '../../../base/pace';
import { readBlobs } from '../../../snapshots/blobs';
import { type Definition, definedIn, newDefinitions } from './definitions';
import { compareEdits, linesOf } from './hunks';

const MOST_FILE_BYTES = 256 * 1024;
const MOST_BYTES = 4 * 1024 * 1024;

export interface StashedFile {
  /** Where it is on the branch, else where the stash puts it. */
  path: string;
  base?: Version;
  stash?: Version;
  branch?: Version;
  /** The stash moves it, and the branch has not. */
  isMoved: boolean;
  isUntracked: boolean;
}

export interface Collision {
  kind: 'conflict' | 'untracked' | 'definition';
  path: string;
  line?: number;
  what: string;
}

export interface Verdict {
  file: StashedFile;
  isContained: boolean;
  collisions: Collision[];
  /** The lines with which the stash defines new names, by name. */
  defines: Map<string, string>;
}

/** Follows renames on both sides, as git would. */
export function pairFiles(
  stashed: readonly Change[],
  untracked: readonly Change[],
  made: readonly Change[],
): StashedFile[] {
  const byOldPath = new Map(made.map((change) => [change.from, change]));
  const byNewPath = new Map(made.map((change) => [change.path, change]));
  const pair = ({ from, path, before, after }: Change, isUntracked: boolean): StashedFile => {
    const other = before ? byOldPath.get(from) : byNewPath.get(path);
    // A branch that rewrote a file while moving it shows a deletion and an addition.
    const counterpart = other && !other.after && from !== path ? (byNewPath.get(path) ?? other) : other;
    const place = counterpart?.path ?? from;
    const branch = counterpart ? counterpart.after : before;
    return { path: place, base: before, stash: after, branch, isMoved: from !== path && place !== path, isUntracked };
  };
  return [...stashed.map((change) => pair(change, false)), ...untracked.map((change) => pair(change, true))];
}

export async function judgeFiles(root: string, files: readonly StashedFile[]): Promise<Verdict[]> {
  const versions = files.flatMap(({ base, stash, branch }) =>
    !stash || stash.object === branch?.object ? [] : [base, stash, branch].filter(isRegularFile),
  );
  let total = 0;
  const blobs = await readBlobs(root, [...new Map(versions.map((v) => [v.object, v])).values()], (_version, bytes) => {
    if (bytes <= MOST_FILE_BYTES) total += bytes;
    return bytes <= MOST_FILE_BYTES && total <= MOST_BYTES;
  });
  const contents = new Map(blobs.map(({ object, data }) => [object, data]));
  const verdicts: Verdict[] = [];
  await paced(files, (file) => verdicts.push(judge(file, contents)));
  return verdicts;
}

function isRegularFile(version: Version | undefined): version is Version {
  return version?.mode.startsWith('100') ?? false;
}

function judge(file: StashedFile, contents: ReadonlyMap<string, Buffer>): Verdict {
  const { path, base, stash, branch, isMoved, isUntracked } = file;
  const verdict: Verdict = { file, isContained: false, collisions: [], defines: new Map() };
  const conflict = (what: string, line?: number): Verdict => {
    if (!isUntracked) verdict.collisions.push({ kind: 'conflict', path, line, what });
    return verdict;
  };
  const isOtherwiseAlike = !isMoved && (stash?.mode === branch?.mode || stash?.mode === base?.mode);
  if (stash?.object === branch?.object) return { ...verdict, isContained: isOtherwiseAlike };
  const isBranchChanged = branch?.object !== base?.object;
  if (!stash) return isBranchChanged ? conflict(t`was changed, and the stash deletes it`) : verdict;
  if (base && !branch) return conflict(t`was deleted, and the stash changes it`);
  if (stash.object === base?.object) return { ...verdict, isContained: isOtherwiseAlike };

  const versions = [base, stash, branch];
  if (versions.some((version) => version && (!isRegularFile(version) || contents.get(version.object)?.includes(0)))) {
    return isBranchChanged ? conflict(t`was changed on both sides`) : verdict;
  }
  const [before, stashed, present] = versions.map((version) => {
    const data = version ? contents.get(version.object) : '';
    return data === undefined ? undefined : linesOf(data.toString());
  });
  const comparison = before && stashed && present && compareEdits(before, stashed, present);
  if (!comparison) return verdict;
  verdict.isContained = comparison.isContained && isOtherwiseAlike && branch !== undefined;
  verdict.defines = newDefinitions(path, comparison.newLines, before);
  for (const line of comparison.conflicts) conflict(t`was changed on both sides`, Math.min(line, present.length || 1));
  verdict.collisions.push(...definedIn(path, present, verdict.defines).map(redefinition));
  return verdict;
}

export function redefinition({ name, path, line }: Definition): Collision {
  return { kind: 'definition', path, line, what: t`already defines ${name}` };
}
