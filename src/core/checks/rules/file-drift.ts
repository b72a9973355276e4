/** What became of the files that were uncommitted at the leave point, and which have changed since. */

import { t } from '@vscode/l10n';
import { type Commit, readCommits, STASH } from '../../base/git/history';
import { splitRecords, tryGit } from '../../base/git/run';
import { stashState } from '../../base/git/stashes';
import type { GitStatus } from '../../base/git/status';
import { pathsOf } from '../../base/paths';
import { fingerprint, MAX_FINGERPRINTS, MISSING } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import { isHandoffPath } from '../../base/project/project';
import { listSome } from '../../base/text';
import { readLostWork } from '../../snapshots/lost';
import type { LeavePoint } from '../../task/records';
import type { Finding } from '../finding';

const messages = (files = '') => ({
  lost: t`Uncommitted work was reverted or lost: ${files}.`,
  stashed: t`Your uncommitted work is in the latest stash: ${files}.`,
  committed: t`Your uncommitted work got committed: ${files}.`,
  overtaken: t`Files that you left uncommitted were committed with other content: ${files}.`,
  changed: t`Files changed since you left: ${files}.`,
});
/** `overtaken`: a later commit has the file with other content, which may or may not hold the work. */
type Fate = keyof ReturnType<typeof messages>;

export async function fileDrift(
  project: Project,
  left: LeavePoint,
  commits: Commit[],
  status: GitStatus,
): Promise<Finding[]> {
  const then = new Map(left.files?.filter(([path]) => !isHandoffPath(path)));
  const { fates, now } = compareFingerprints(project, then, commits, status);
  const withFate = (fate: Fate): string[] => [...fates].filter(([, each]) => each === fate).map(([path]) => path);
  if (withFate('lost').length > 0) {
    for (const path of await stashedSince(project, left)) if (fates.get(path) === 'lost') fates.set(path, 'stashed');
  }
  const doubtful = [...withFate('overtaken'), ...withFate('lost')];
  if (doubtful.length > 0) {
    // Where there is a copy, the snapshots tell whether its work lives on.
    const lost = new Set((await readLostWork(project)).flatMap(({ files }) => pathsOf(files)));
    for (const path of (await import('../../snapshots/find')).findKept(project, hashesOf(doubtful, then))) {
      const livingFate = fates.get(path) === 'overtaken' ? 'committed' : 'changed';
      fates.set(path, lost.has(path) ? 'lost' : livingFate);
    }
  }
  return (Object.keys(messages()) as Fate[]).flatMap((fate) => {
    const paths = withFate(fate);
    if (paths.length === 0) return [];
    const finding: Finding = {
      code: 'workspace-drift',
      severity: 'info',
      message: messages(listSome(paths, 8))[fate],
      path: paths[0],
      evidence: paths,
      basis: [fate, paths, paths.map((path) => now.get(path))].join(),
    };
    if (fate === 'stashed') return { ...finding, command: 'git stash pop' };
    // On another branch, it may well be committed on the one that was left.
    return fate === 'lost' && left.branch === status.branch ? { ...finding, severity: 'warning' } : finding;
  });
}

function hashesOf(paths: readonly string[], prints: Map<string, string>): Map<string, string | undefined> {
  return new Map(paths.map((path) => [path, prints.get(path) === MISSING ? undefined : prints.get(path)]));
}

/** The fates as far as fingerprints tell them, and the fingerprints that the files have now. */
function compareFingerprints(
  project: Project,
  then: Map<string, string>,
  commits: Commit[],
  status: GitStatus,
): { fates: Map<string, Fate>; now: Map<string, string> } {
  const dirty = new Set(pathsOf(status.files));
  const inCommits = new Set(commits.flatMap(({ files }) => files));
  // A leave point that is full does not say which other files were uncommitted.
  const isFull = then.size >= MAX_FINGERPRINTS;
  const appeared = isFull
    ? []
    : [...dirty].filter((path) => !then.has(path) && !isHandoffPath(path)).slice(0, MAX_FINGERPRINTS);
  const now = new Map([...then.keys(), ...appeared].map((path) => [path, fingerprint(project, path)]));
  const prints = new Set(now.values());
  const fates = new Map<string, Fate>(appeared.map((path) => [path, 'changed']));
  for (const [path, print] of then) {
    const isSame = now.get(path) === print;
    // The same bytes under another name were moved, not lost.
    const isMoved = !isSame && print !== MISSING && now.get(path) === MISSING && prints.has(print);
    if (isSame && !dirty.has(path) && inCommits.has(path)) fates.set(path, 'committed');
    else if (isMoved || (!isSame && dirty.has(path))) fates.set(path, 'changed');
    // A nested repository is a folder whatever it holds.
    else if (!isSame || (print === 'folder' && !dirty.has(path)))
      fates.set(path, inCommits.has(path) ? 'overtaken' : 'lost');
  }
  return { fates, now };
}

/** The files of the latest stash, unless it was made before the leave point. */
async function stashedSince(project: Project, left: LeavePoint): Promise<string[]> {
  if (!(await stashState(project))) return [];
  const [stash] = (await readCommits(project, [STASH], { most: 1 })) ?? [];
  // Git keeps whole seconds.
  if (!stash || Date.parse(stash.at) + 1000 <= Date.parse(left.at)) return [];
  const query = ['stash', 'show', '--include-untracked', '--name-only', '--no-renames', '-z'];
  return splitRecords(await tryGit(project.root, query));
}
