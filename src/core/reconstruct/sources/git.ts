/** What git alone says of the work. */

import { t } from '@vscode/l10n';
import { isMainBranch, readBranches, readUnpushedCommits } from '../../base/git/branches';
import { describeCommit, readCommits, shortId } from '../../base/git/history';
import { readStatus } from '../../base/git/status';
import { pathsOf } from '../../base/paths';
import type { Project } from '../../base/project/project';
import { listSome } from '../../base/text';
import type { Evidence } from '../proposal';

const MOST_COMMITS = 20;
const SAYS_LITTLE = /^(?:merge\b|fixup!|squash!|revert\b|wip\W*$|initial commit|first commit|init$|\S+$)/i;

export async function gitEvidence(project: Project): Promise<Evidence> {
  const [{ branch, files }, { base }, unpushed] = await Promise.all([
    readStatus(project),
    readBranches(project),
    readUnpushedCommits(project),
  ]);
  const isOwnBranch = branch && !isMainBranch(branch) && base?.name !== branch;
  const range = isOwnBranch && base ? ['HEAD', '--not', base.ref] : ['HEAD'];
  const commits = (await readCommits(project, range, { most: MOST_COMMITS })) ?? [];
  const telling = commits.find(({ subject }) => !SAYS_LITTLE.test(subject) || /[\u3400-\u9fff]{4}/.test(subject));
  const changed = listSome(pathsOf(files), 8);
  const ahead = listSome(unpushed.map(describeCommit), 3);
  const topic = isOwnBranch ? branch.replace(/^.*\//, '').replace(/[-_]+/g, ' ') : undefined;
  const fromBranch = topic && { text: telling ? `${topic}: ${telling.subject}` : topic, source: `branch ${branch}` };
  // The one commit of a new repository is no work in hand.
  const hasWork = files.length > 0 || unpushed.length > 0 || commits.length > 1;
  const fromCommit =
    hasWork && telling ? { text: telling.subject, source: `commit ${shortId(telling.id)}` } : undefined;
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
    goal: fromBranch || fromCommit,
    isGoalGuessed: true,
    state: state.flatMap((text) => (text ? { text, source: 'git' } : [])),
  };
}
