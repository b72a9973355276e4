import { t } from '@vscode/l10n';
import type { Commit } from '../../../base/git/history';
import { readGit, splitRecords } from '../../../base/git/run';
import { type Change, parseChanges, RAW_CHANGES, readChanges, readUntracked } from '../../../base/git/trees';
import { WorkTree } from '../../../snapshots/work-tree';
import { definedElsewhere } from './definitions';
import { type Collision, judgeFiles, pairFiles, redefinition, type StashedFile, type Verdict } from './files';

const MOST_FILES = 200;
const MOST_COMMITS = 500;

export type Examination = { contained: string[] } | { collisions: Collision[] };

/** What is too large to examine counts as neither contained nor colliding. */
export async function examineStash(root: string, { id, parents }: Commit, head: string): Promise<Examination> {
  const [base = id, index = id, untrackedCommit] = parents;
  const [stashed, untracked, made] = await Promise.all([
    readChanges(root, base, id),
    readUntracked(root, untrackedCommit),
    base === head ? [] : readChanges(root, base, head),
  ]);
  const all = pairFiles(stashed, untracked, made);
  // Files that the branch has touched are the ones that can collide.
  const isTouched = ({ base, branch }: StashedFile): number => Number(base?.object !== branch?.object);
  const files = all.sort((a, b) => isTouched(b) - isTouched(a)).slice(0, MOST_FILES);
  const verdicts = await judgeFiles(root, files);
  const paths = files.map(({ path }) => path);

  if (all.length > 0 && all.length <= MOST_FILES && (await areContained(root, verdicts, `${base}..${head}`))) {
    return (await hasOwnStagedVersion(root, base, index, [...stashed, ...made]))
      ? { collisions: [] }
      : { contained: paths };
  }
  const defines = new Map(verdicts.flatMap((verdict) => [...verdict.defines]));
  const otherPaths = made.flatMap(({ path, after }) => (after && !paths.includes(path) ? path : []));
  const elsewhere = await definedElsewhere(root, { base, head }, defines, otherPaths);
  const inFiles = verdicts.flatMap((verdict) => verdict.collisions);
  const unmerged = await withoutDriverMerges(root, inFiles);
  return { collisions: [...untrackedInTheWay(root, files), ...unmerged, ...elsewhere.map(redefinition)] };
}

/** A file also counts if it was committed just as it is in the stash, and has moved on since. */
async function areContained(root: string, verdicts: readonly Verdict[], range: string): Promise<boolean> {
  const rest = verdicts.filter(({ isContained }) => !isContained);
  if (rest.length === 0) return true;
  const hasMovedOn = ({ file, collisions }: Verdict): boolean =>
    file.stash !== undefined && (collisions.length > 0 || (file.isUntracked && file.branch !== undefined));
  if (!rest.every(hasMovedOn)) return false;
  const options = [...RAW_CHANGES, '--no-renames', '--format=', `--max-count=${MOST_COMMITS}`];
  const history = await readGit(root, ['log', ...options, range, '--', ...rest.map(({ file }) => file.path)]);
  const committed = new Set(parseChanges(history).map(({ after }) => after?.object));
  return rest.every(({ file }) => committed.has(file.stash?.object));
}

/** Dropping the stash would lose a version that was staged and then changed again. */
async function hasOwnStagedVersion(
  root: string,
  base: string,
  index: string,
  known: readonly Change[],
): Promise<boolean> {
  const objects = new Set(known.map(({ after }) => after?.object));
  const staged = await readChanges(root, base, index);
  return staged.some(({ before, after }) => after && after.object !== before?.object && !objects.has(after.object));
}

/** Git restores no untracked file over an existing one, even an equal one. */
function untrackedInTheWay(root: string, files: readonly StashedFile[]): Collision[] {
  const tree = new WorkTree(root);
  return files.flatMap(({ path, branch, isUntracked }): Collision[] => {
    const isInTheWay = isUntracked && (branch || (tree.stat(path) ?? tree.blockerOf(path)));
    const what = branch
      ? t`is tracked now, and is untracked in the stash`
      : t`exists now, and is untracked in the stash`;
    return isInTheWay ? [{ kind: 'untracked', path, what }] : [];
  });
}

/** A file with a merge driver of its own, such as a changelog with `merge=union`, need not conflict. */
async function withoutDriverMerges(root: string, collisions: Collision[]): Promise<Collision[]> {
  const conflicts = collisions.filter(({ kind }) => kind === 'conflict');
  if (conflicts.length === 0) return collisions;
  const input = [...new Set(conflicts.map(({ path }) => `${path}\0`))].join('');
  const fields = splitRecords(await readGit(root, ['check-attr', '-z', '--stdin', 'merge'], { input }));
  const driven = fields.filter(
    (_path, position) =>
      position % 3 === 0 && !/^(unspecified|unset|set|text|binary)$/.test(fields[position + 2] ?? ''),
  );
  return collisions.filter(({ kind, path }) => kind !== 'conflict' || !driven.includes(path));
}
