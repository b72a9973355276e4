/** The unpushed commits as a git pack, and the pushed ones that they need. */
import { t } from '@vscode/l10n';
import { LeftoffError, passOver } from '../base/errors';
import { readBranches } from '../base/git/branches';
import { shortId } from '../base/git/history';
import { gitSucceeds, readGit } from '../base/git/run';
import { readHead } from '../base/git/status';
import { gitUnattended } from '../base/git/unattended';
import type { Project } from '../base/project/project';
import { identifyProject } from '../facts/store/identity';
import type { Context } from '../operation';
import type { Parcel } from './parcel';
import { QUIET_FETCH, remoteNames } from './remote';
import type { Weight } from './size';

export type Commits = Parcel['commits'];

const linesOf = (output: string): string[] => output.split('\n').filter(Boolean);

export function tipsOf({ head, others }: Pick<Commits, 'head' | 'others'>): string[] {
  return [...new Set([...(head ? [head] : []), ...others.map(([, commit]) => commit)])];
}

/** Those of the current branch and of `branches`, still without their pack. */
export async function listCommits(
  project: Project,
  branches: (string | undefined)[],
): Promise<Commits & { unpushed: number }> {
  const [{ branch, commit: head }, { all }] = await Promise.all([readHead(project), readBranches(project)]);
  const others = all
    .filter(({ name, isRemote }) => !isRemote && name !== branch && branches.includes(name))
    .map(({ name, commit }): [string, string] => [name, commit]);
  const tips = tipsOf({ head, others });
  const query = ['rev-list', '--boundary', '--parents', ...tips, '--not', '--remotes', '--'];
  const rows = tips.length > 0 ? linesOf(await readGit(project.root, query)).map((row) => row.split(' ')) : [];
  const own = rows.filter(([id]) => !id?.startsWith('-'));
  const unpushed = new Set(own.map(([id]) => id));
  const needed = [...tips, ...own.flatMap((row) => row.slice(1))];
  const bases = [...new Set(needed.filter((id) => !unpushed.has(id)))];
  const roots = own.filter((row) => row.length === 1).flat();
  return { branch, head, others, bases, roots, unpushed: unpushed.size };
}

function rangeOf(commits: Commits): string {
  return [...tipsOf(commits), ...commits.bases.map((id) => `^${id}`), ''].join('\n');
}

/** What each file of the commits takes in git's own storage, which is about what it takes in a pack. */
export async function weighCommits({ root }: Project, commits: Commits): Promise<Weight[]> {
  const input = await readGit(root, ['rev-list', '--objects', '--missing=allow-any', '--stdin'], {
    input: rangeOf(commits),
  });
  const sizes = await readGit(root, ['cat-file', '--batch-check=%(objectsize:disk) %(rest)'], { input });
  return linesOf(sizes).map((row) => ({
    bytes: Number.parseInt(row, 10) || 0,
    name: t`${row.slice(row.indexOf(' ') + 1) || '.'}, in an unpushed commit`,
  }));
}

export async function packCommits({ project, signal }: Context, commits: Commits): Promise<string> {
  const command = ['pack-objects', '--revs', '--stdout', '--delta-base-offset', '--all-progress'];
  return (await gitUnattended(project.root, command, { input: rangeOf(commits), signal })).toString('base64');
}

async function lacking({ root }: Project, commits: string[]): Promise<string[]> {
  const held = await Promise.all(commits.map((id) => gitSucceeds(root, ['cat-file', '-e', id])));
  return commits.filter((_id, index) => !held[index]);
}

/** Returns those that no remote has either. Only objects arrive, and no ref moves. */
async function fetchBases({ project, signal, progress }: Context, bases: string[]): Promise<string[]> {
  let missing = await lacking(project, bases);
  for (const remote of missing.length > 0 ? await remoteNames(project) : []) {
    const watch = (): void => progress?.({ message: t`Fetching commits from ${remote}` });
    const command = [...QUIET_FETCH, '--refmap=', '--', remote, ...missing];
    await gitUnattended(project.root, command, { signal, watch }).catch(passOver);
    missing = await lacking(project, missing);
    if (missing.length === 0) break;
  }
  return missing;
}

/** One address or one commit in common makes it the same project. With `mayFetch`, the project's remotes count too. */
export async function isOfProject(context: Context, { origin, commits }: Parcel, mayFetch: boolean): Promise<boolean> {
  const { project } = context;
  if (origin && origin === identifyProject(project).origin) return true;
  const { bases, roots } = commits;
  const marks = [...bases, ...roots];
  if ((await lacking(project, marks)).length < marks.length) return true;
  // A clone of an empty remote has nothing to compare.
  if (bases.length === 0) return !(await readHead(project)).commit;
  return mayFetch && (await fetchBases(context, bases)).length < bases.length;
}

export async function receiveCommits(context: Context, { machine, commits }: Parcel): Promise<void> {
  const { project, signal } = context;
  const [missing] = await fetchBases(context, commits.bases);
  if (missing)
    throw new LeftoffError(
      'failed',
      t`The work from ${machine} is built on commit ${shortId(missing)}, which no remote here could supply. If git fetch works here, run git fetch --prune there, and push again.`,
    );
  if (commits.pack && (await lacking(project, tipsOf(commits))).length > 0)
    await gitUnattended(project.root, ['index-pack', '--stdin'], {
      input: Buffer.from(commits.pack, 'base64'),
      signal,
    });
}

/** Commits that the sender knew as pushed would pass for unpushed here until git has fetched. A failure costs only that. */
export async function refreshRemoteBranches({ project, signal }: Context, { bases }: Commits): Promise<void> {
  if (bases.length === 0 || !(await readGit(project.root, ['rev-list', '-1', ...bases, '--not', '--remotes', '--'])))
    return;
  await gitUnattended(project.root, [...QUIET_FETCH, '--all', '--no-prune'], { signal }).catch(passOver);
}
