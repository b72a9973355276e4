/** The branch that a pull request would come from, and what it adds to its base. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { copiesOf, forkPoint, readBranches } from '../../base/git/branches';
import { readHead } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { type History, historyBetween } from '../../task/history';

interface Proposal {
  branch: string;
  /** As the remote names it. */
  base: string;
  history: History;
}

export async function readProposal(project: Project, givenBase?: string): Promise<Proposal> {
  if (!project.git) throw new LeftoffError('bad-input', t`${project.root} is not a git repository.`);
  const [{ branch, commit }, { all, base: usual }] = await Promise.all([readHead(project), readBranches(project)]);
  if (!branch) throw new LeftoffError('refused', t`HEAD is detached. Switch to the branch of the pull request.`);
  const [base, defaultBranch] = [givenBase ?? usual?.name, usual?.name].map((name) => name?.replace(/^origin\//, ''));
  if (branch === defaultBranch || /^(main|master)$/i.test(branch)) {
    throw new LeftoffError('refused', t`${branch} is the default branch. A pull request comes from another one.`);
  }
  if (!base) throw new LeftoffError('bad-input', t`No default branch was found. Name the target with --base.`);
  if (base === branch) throw new LeftoffError('bad-input', t`${branch} cannot be merged into itself.`);
  const bases = copiesOf(all, base);
  if (bases.length === 0) throw new LeftoffError('bad-input', t`There is no branch named ${base}.`);
  const fork = commit && (await forkPoint(project, commit, bases));
  if (!fork) throw new LeftoffError('bad-input', t`${branch} and ${base} have no commit in common.`);
  return { branch, base, history: await historyBetween(project, fork, commit, base) };
}
