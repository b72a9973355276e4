/** Moves branches and HEAD to another machine's commits, only ever forward. */
import { t } from '@vscode/l10n';
import { LeftoffError, passOver } from '../base/errors';
import { readBranches, withoutRemote } from '../base/git/branches';
import { checkedOutBranch, gitFoldersOf, isShallow } from '../base/git/layout';
import { readGit } from '../base/git/run';
import { type Head, readHead } from '../base/git/status';
import { gitUnattended } from '../base/git/unattended';
import { readOtherWorktrees } from '../base/git/worktrees';
import { contentHash } from '../base/hash';
import type { Project } from '../base/project/project';
import type { Context } from '../operation';
import type { Commits } from './commits';
import { QUIET_FETCH } from './remote';

const DEEPER = 200;

/** How a branch here stands to the other machine's. */
export interface Meeting {
  branch?: string;
  ours?: string;
  theirs?: string;
  relation: 'same' | 'behind' | 'ahead' | 'diverged';
}

export interface Move extends Meeting {
  from: Head;
  /** The commit that is checked out afterwards. */
  to?: string;
}

async function meet(context: Context, branch?: string, ours?: string, theirs?: string): Promise<Meeting> {
  const { project, signal } = context;
  const meeting = (relation: Meeting['relation']): Meeting => ({ branch, ours, theirs, relation });
  if (!ours || !theirs || ours === theirs) return meeting(ours === theirs ? 'same' : ours ? 'ahead' : 'behind');
  const findBase = async (): Promise<string> =>
    (await readGit(project.root, ['merge-base', ours, theirs], { accept: [1] })).trim();
  let base = await findBase();
  if (!base && isShallow(project.git)) {
    await gitUnattended(project.root, [...QUIET_FETCH, `--deepen=${DEEPER}`], { signal }).catch(passOver);
    base = await findBase();
  }
  return meeting(base === ours ? 'behind' : base === theirs ? 'ahead' : 'diverged');
}

async function tipOf(project: Project, branch: string): Promise<string | undefined> {
  return (await readBranches(project)).all.find(({ ref }) => ref === `refs/heads/${branch}`)?.commit;
}

async function worktreeOn(project: Project, branch: string): Promise<string | undefined> {
  return (await readOtherWorktrees(project)).find((root) => {
    const git = gitFoldersOf(root);
    return git && checkedOutBranch(git) === branch;
  });
}

export async function planMove(context: Context, { branch, head }: Commits): Promise<Move> {
  const { project } = context;
  const from = await readHead(project);
  const elsewhere = branch && branch !== from.branch && (await worktreeOn(project, branch));
  if (elsewhere)
    throw new LeftoffError('refused', t`The work is on ${branch}, which is checked out in ${elsewhere}. Pull there.`);
  const ours = branch ? await tipOf(project, branch) : from.branch ? undefined : from.commit;
  const meeting = await meet(context, branch, ours, head);
  if (branch && !from.branch && from.commit) {
    const loose = [
      'rev-list',
      '-1',
      from.commit,
      '--not',
      '--branches',
      '--remotes',
      '--tags',
      ...(head ? [head] : []),
      '--',
    ];
    if (await readGit(project.root, loose))
      throw new LeftoffError(
        'refused',
        t`HEAD is detached, with commits that no branch holds. Give them a branch first.`,
      );
  }
  return { ...meeting, from, to: meeting.relation === 'behind' ? head : ours };
}

function change({ root }: Project, ...command: string[]): Promise<Buffer> {
  return gitUnattended(root, command, { isPatient: true });
}

/** Git refuses if that would overwrite a file that it does not hold. */
export async function makeMove(project: Project, move: Move): Promise<void> {
  const { branch, from, to } = move;
  if (!to) {
    // Before the first commit, a branch is only a name in HEAD.
    if (branch && !from.commit) await change(project, 'symbolic-ref', 'HEAD', `refs/heads/${branch}`);
    return;
  }
  const careful = ['--quiet', '--no-overwrite-ignore'];
  if (branch !== from.branch) {
    await advance(project, move);
    await change(project, 'switch', ...careful, '--no-guess', ...(branch ? [branch] : ['--detach', to]));
  } else if (to !== from.commit) await change(project, 'merge', ...careful, '--ff-only', '--no-autostash', to);
}

/** For a branch that is not checked out. */
async function advance(project: Project, { branch, ours, theirs, relation }: Meeting): Promise<void> {
  if (!branch || !theirs || relation !== 'behind') return;
  await change(project, 'update-ref', '-m', 'leftoff pull', `refs/heads/${branch}`, theirs, ours ?? '');
  const upstreams = (await readBranches({ ...project })).all.filter(
    (each) => each.isRemote && withoutRemote(each) === branch,
  );
  if (!ours && upstreams.length === 1)
    await change(project, 'branch', `--set-upstream-to=${upstreams[0]?.ref}`, branch).catch(passOver);
}

/** Returns the branches that stay as they are. */
export async function advanceOthers(context: Context, { others }: Commits): Promise<Meeting[]> {
  const { project } = context;
  const staying: Meeting[] = [];
  for (const [branch, theirs] of others) {
    const meeting = await meet(context, branch, await tipOf(project, branch), theirs);
    if (meeting.relation === 'same' || meeting.relation === 'ahead') continue;
    const isInUse = branch === (await readHead(project)).branch || (await worktreeOn(project, branch));
    if (meeting.relation === 'behind' && !isInUse) await advance(project, meeting);
    else {
      await keepCommits(project, meeting);
      staying.push(meeting);
    }
  }
  return staying;
}

/** A hidden ref keeps git from collecting commits that are on no branch. */
export async function keepCommits(project: Project, { branch = '', theirs = '' }: Meeting): Promise<void> {
  await change(project, 'update-ref', `refs/leftoff-received/${contentHash(branch)}`, theirs);
}
