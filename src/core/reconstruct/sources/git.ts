/** What git alone says of the work. */

import { t } from '@vscode/l10n';
import { isMainBranch, readBranches, readUnpushedCommits } from '../../base/git/branches';
import { describeCommit, readCommits } from '../../base/git/history';
import { readStatus } from '../../base/git/status';
import { pathsOf } from '../../base/paths';
import type { Project } from '../../base/project/project';
import { listSome } from '../../base/text';
import type { Evidence } from '../proposal';

const MOST_COMMITS = 20;

export async function gitEvidence(project: Project): Promise<Evidence> {
  const [{ branch, files }, { base }, unpushed] = await Promise.all([
    readStatus(project),
    readBranches(project),
    readUnpushedCommits(project),
  ]);
  const isOwnBranch = branch && !isMainBranch(branch) && base?.name !== branch;
  const range = isOwnBranch && base ? ['HEAD', '--not', base.ref] : ['HEAD'];
  const commits = (await readCommits(project, range, { most: MOST_COMMITS })) ?? [];
  const changed = listSome(pathsOf(files), 8);
  const ahead = listSome(unpushed.map(describeCommit), 3);
  const state = [
    isOwnBranch &&
      base &&
      commits.length > 0 &&
      t`On ${branch}, ahead of ${base.name} by: ${listSome(commits.map(describeCommit), 3)}`,
    ahead && t`Not pushed: ${ahead}`,
    changed && t`Not committed: ${changed}`,
  ];
  return {
    name: 'git',
    at: Date.parse(commits[0]?.at ?? '') || 0,
    state: state.flatMap((text) => (text ? { text, source: 'git' } : [])),
  };
}
