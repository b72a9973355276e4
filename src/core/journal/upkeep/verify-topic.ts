/** Which of a topic's facts the repository no longer supports. */
import { t } from '@vscode/l10n';
import { changesSince, commitsSince, MAX_COMMITS } from '../../base/git/changes';
import { describeCommit, readCommits } from '../../base/git/history';
import { readStatus } from '../../base/git/status';
import { fingerprint, MISSING } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import { listSome } from '../../base/text';
import type { Finding, Severity } from '../../checks/finding';
import type { Round } from '../format/round';
import { readFiles, readWorkspace } from '../format/workspace';
import { stateOfBranch } from './branch-states';
import { stateWord } from './keep/describe';

const MAX_FILES = 200;

export async function verifyTopic(project: Project, rounds: readonly Round[]): Promise<Finding[]> {
  const left = rounds.map(({ handoff }) => readWorkspace(handoff.workspace)).findLast(Boolean);
  const [status, changes, commits, ahead] = await Promise.all([
    readStatus(project),
    left?.commit ? changesSince(project, left.commit) : undefined,
    left?.commit ? commitsSince(project, left.commit) : undefined,
    left?.commit ? readCommits(project, [`HEAD..${left.commit}`], { most: 1 }) : undefined,
  ]);
  const findings: Finding[] = [];
  const note = (severity: Severity, message: string): void =>
    void findings.push({ code: 'workspace-drift', severity, message });
  const files = filesLeftBy(rounds);
  const renames = new Map(changes?.map(({ path, renamedTo }) => [path, renamedTo]));
  const gone = files.filter((path) => fingerprint(project, path) === MISSING);
  for (const path of gone) {
    const renamedTo = renames.get(path);
    const message = renamedTo ? t`${path} was renamed to ${renamedTo}.` : t`${path} is not in the work tree.`;
    findings.push({ code: 'stale-reference', severity: 'warning', message, path });
  }
  if (!left || !status.isKnown) {
    note(
      'info',
      left ? t`Nothing was checked against git.` : t`No request names its commit, so only the files were checked.`,
    );
    return findings;
  }
  if (left.branch && left.branch !== status.branch) {
    const state = stateWord(await stateOfBranch(project, left.branch));
    note('warning', t`It was left on ${left.branch} (${state}), and this is ${status.branch ?? 'HEAD'}.`);
  }
  if (left.commit && !changes) note('warning', t`Its last commit, ${left.commit}, is not in this repository.`);
  if (ahead?.[0]) note('warning', t`This branch lacks its last commit, ${describeCommit(ahead[0])}.`);
  if (commits?.[0]) {
    const amount = commits.length < MAX_COMMITS ? commits.length : `${MAX_COMMITS}+`;
    note('info', t`Commits since then: ${amount}. The latest is ${describeCommit(commits[0])}.`);
  }
  const dirty = status.files.map(({ path }) => path);
  const isDirty = (path: string): boolean => dirty.some((each) => isSamePath(each, path));
  const changed = files.filter(
    (path) => !gone.includes(path) && (renames.has(path) || (isDirty(path) && !left.dirty.includes(path))),
  );
  if (changed.length > 0) note('warning', t`Files of this topic have changed since: ${listSome(changed, 8)}.`);
  const isCommitted = (path: string): boolean =>
    Boolean(changes?.some((each) => isSamePath(each.renamedTo ?? each.path, path) || each.path === path));
  const lost = changes ? left.dirty.filter((path) => !isDirty(path) && !isCommitted(path)) : [];
  if (lost.length > 0) note('warning', t`Work that it left uncommitted is not here: ${listSome(lost, 8)}.`);
  return findings;
}

/** devlog-tracker notes a new folder as `dir/`, and of a name with spaces only the last word. */
function isSamePath(real: string, noted: string): boolean {
  return (
    real === noted || (noted.endsWith('/') && real.startsWith(noted)) || real.endsWith(` ${noted.replace(/"$/, '')}`)
  );
}

/** Without those that the topic itself deleted, and without paths that leave the project. */
function filesLeftBy(rounds: readonly Round[]): string[] {
  const changes = rounds.flatMap(({ handoff }) => readFiles(handoff.files));
  const last = new Map(changes.map(({ path, change }) => [path, change]));
  return [...last]
    .flatMap(([path, change]) => (change === 'deleted' || /^[\\/"]|^\w:|(^|[\\/])\.\.([\\/]|$)/.test(path) ? [] : path))
    .slice(-MAX_FILES);
}
