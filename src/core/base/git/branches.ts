import { oncePerProject, type Project } from '../project/project';
import { type Commit, readCommits, readRecentCommits } from './history';
import { looseHead } from './layout';
import { askAboutHistory } from './remembered';

export interface Branch {
  /** `main`, or `origin/main`. */
  name: string;
  /** `refs/heads/main`: the form to pass to git, as it is never read as an option or a tag. */
  ref: string;
  commit: string;
  isRemote: boolean;
}

interface Branches {
  all: Branch[];
  /** The branch that work is merged into: the remote's default, else a customary name. */
  base?: Branch;
}

const CUSTOMARY_BASES = ['main', 'master', 'trunk', 'develop'];

export const readBranches = oncePerProject(async (project): Promise<Branches> => {
  const query = ['for-each-ref', '--format=%(objectname) %(refname) %(symref)', 'refs/heads', 'refs/remotes'];
  // A commit moves only its own branch, whose file says where to.
  const head = project.git && looseHead(project.git);
  const output = await askAboutHistory(project, query, { except: head?.branch });
  const all: Branch[] = [];
  const defaults: string[] = [];
  for (const row of output?.split('\n') ?? []) {
    const [listed = '', ref = '', pointsAt] = row.split(' ');
    const commit = head && ref === `refs/heads/${head.branch}` ? head.commit : listed;
    if (pointsAt) defaults.push(pointsAt.replace(/^refs\/remotes\/[^/]+\//, ''));
    else if (ref)
      all.push({ name: ref.replace(/^refs\/\w+\//, ''), ref, commit, isRemote: ref.startsWith('refs/remotes/') });
  }
  const candidates = [...defaults, ...CUSTOMARY_BASES].flatMap((name) => [name, `origin/${name}`]);
  const base = candidates.map((name) => all.find((branch) => branch.name === name)).find(Boolean);
  return { all, base };
});

/** The latest commits of the current branch that no remote has. */
export const readLocalCommits = oncePerProject(
  async (project) => (await readCommits(project, ['HEAD', '--not', '--remotes'], { most: 200 })) ?? [],
);

/** A repository with no remote has nowhere to push. */
export const readUnpushedCommits = oncePerProject(async (project): Promise<Commit[]> => {
  const [{ all }, commits] = await Promise.all([readBranches(project), readLocalCommits(project)]);
  return all.some(({ isRemote }) => isRemote) ? commits : [];
});

/** HEAD's. Git is not asked again where the unpushed commits start with it. */
export async function readLastCommit(project: Project): Promise<Commit | undefined> {
  const [local] = readLocalCommits.isStarted(project) ? await readLocalCommits(project) : [];
  return local ?? (await readRecentCommits(project))[0];
}

export function isMainBranch(branch: string): boolean {
  return /^(main|master|trunk|develop|dev)$/i.test(branch);
}

/** `main` for `origin/main`, and for `main` itself. */
export function withoutRemote({ name, isRemote }: Branch): string {
  return isRemote ? name.slice(name.indexOf('/') + 1) : name;
}

/** The local branch of this name and `origin`'s, as either may lag behind the other. */
export function copiesOf(all: readonly Branch[], name: string | undefined): Branch[] {
  return all.filter((branch) => branch.name === name || branch.name === `origin/${name}`);
}

/** Where the history of `tip` last met that of the others. */
export async function forkPoint(
  project: Project,
  tip: string,
  others: Pick<Branch, 'commit'>[],
): Promise<string | undefined> {
  if (others.length === 0) return undefined;
  return (await askAboutHistory(project, ['merge-base', tip, ...others.map(({ commit }) => commit)]))?.trim();
}
