import type { Project } from '../project/project';
import { CachedAnswer } from '../store/cache';
import { type Branch, copiesOf, forkPoint, readBranches, readLocalCommits, withoutRemote } from './branches';
import { splitRecords, tryGit } from './run';

interface Merge {
  into: string;
  how: 'merged' | 'squashed' | 'rebased';
}

const MAX_COMMITS = 300;
const MAX_PATHS = 50;

/** How the branch's own work reached the base, here or on the remote, if it has. */
export async function findMerge(project: Project, branch: Branch): Promise<Merge | undefined> {
  const { all, base } = await readBranches(project);
  const name = base && withoutRemote(base);
  const bases = name === branch.name ? [] : copiesOf(all, name);
  const local = await readLocalCommits(project);
  // The usual case, which needs no further question to git: the base has not moved since the branch left it.
  const isBehind = ({ commit }: Branch): boolean =>
    local[0]?.id === branch.commit && local.some(({ parents }) => parents.includes(commit));
  if (bases.every(isBehind)) return undefined;
  const cached = new CachedAnswer<Merge[]>(project, `merged ${branch.name}`, [branch.commit, bases]);
  const distinct = bases.filter(({ commit }, index) => index === 0 || commit !== bases[0]?.commit);
  const look = async (target: Branch): Promise<Merge[]> => {
    const how = await howMerged(project, branch, target);
    return how ? [{ into: target.name, how }] : [];
  };
  return (cached.read() ?? cached.keep((await Promise.all(distinct.map(look))).flat()))[0];
}

async function howMerged(project: Project, branch: Branch, base: Branch): Promise<Merge['how'] | undefined> {
  const { root } = project;
  const fork = await forkPoint(project, branch.commit, [base]);
  if (fork === branch.commit) {
    // A branch with no commit of its own is also contained in its base.
    const moves = await tryGit(root, ['reflog', 'show', '--format=%gs', '-n', '200', branch.ref, '--']);
    return /^(commit|cherry-pick|am)\b/m.test(moves ?? '') ? 'merged' : undefined;
  }
  if (!fork || fork === base.commit) return undefined;
  const paths = splitRecords(await tryGit(root, ['diff-tree', '-r', '-z', '--name-only', fork, branch.commit, '--']));
  if (paths.length === 0) return undefined;
  // Without context lines a patch keeps its id when the base has changed around it.
  const patch = ['-p', '-U0', '--no-prefix', '--no-renames', '--no-ext-diff', '--no-textconv'];
  const log = ['log', ...patch, '--no-merges', '--format=commit %H', `-n${MAX_COMMITS}`];
  const idsOf = async (command: string[]): Promise<string[]> => {
    const input = await tryGit(root, [...command, '--', ...paths.slice(0, MAX_PATHS)]);
    return (input && (await tryGit(root, ['patch-id', '--stable'], { input }))?.match(/^\w+/gm)) || [];
  };
  const inBase = await idsOf([...log, `${fork}..${base.commit}`]);
  if (inBase.length === 0) return undefined;
  const [[whole = ''], each] = await Promise.all([
    idsOf(['diff-tree', '-r', ...patch, fork, branch.commit]),
    idsOf([...log, `${fork}..${branch.commit}`]),
  ]);
  if (inBase.includes(whole)) return 'squashed';
  return each.length > 0 && each.every((id) => inBase.includes(id)) ? 'rebased' : undefined;
}
