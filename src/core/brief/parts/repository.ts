/** The parts of the brief that come from git: what is uncommitted, and what the work has committed. */
import { t } from '@vscode/l10n';
import { readBranches, readLocalCommits, readUnpushedCommits, withoutRemote } from '../../base/git/branches';
import { type Commit, describeCommit, readCommits, readRecentCommits } from '../../base/git/history';
import type { ChangedFile, GitStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { clip } from '../../base/secrets/mask';
import { term } from '../../base/terms';
import { count, listSome } from '../../base/text';
import { ago } from '../../base/time';
import { memoryFolders } from '../../memory/folder';
import type { Context } from '../../operation';
import type { Task } from '../../task/tasks';
import { groupByReason, splitUncommitted } from '../../task/work/uncommitted';
import type { Work } from '../conversation/conversation';
import { type BriefPart, part } from '../sections/part';

const MOST_COMMITS = 4;

/** `named` are the files that another part has named as uncommitted. */
export async function uncommittedPart(
  context: Context,
  task: Task | undefined,
  { files }: GitStatus,
  named: string[],
): Promise<BriefPart> {
  const { own, foreign } = task ? await splitUncommitted(context, task) : { own: files, foreign: [] };
  const rest = own.filter(({ path }) => !named.includes(path));
  const amount = rest.length < own.length ? count(rest.length, 'more file') : count(rest.length, 'file');
  const groups = [
    { files: rest, label: foreign.length > 0 ? t`${amount} of this task` : amount },
    ...groupByReason(foreign).map((group) => ({
      files: group.files,
      label: t`${count(group.files.length, 'file')} ${group.reason}, so leave out of its commits`,
    })),
  ];
  return part(
    { id: 'uncommitted', title: t`Uncommitted work`, priority: 'settled', essential: 3 },
    groups.filter((group) => group.files.length > 0),
    (group) => ({ label: clip(group.label), text: clip(listSome(fileNames(context, group.files), 10), 600) }),
  );
}

/** One pitfall makes up to four files, whose long names would bury the work itself. */
function fileNames({ project }: Context, files: ChangedFile[]): string[] {
  const folder = memoryFolders(project).find((each) => files.some(({ path }) => path.startsWith(`${each}/`)));
  const work = files.filter(({ path }) => !folder || !path.startsWith(`${folder}/`));
  const names = work.map(({ path, state }) => (state === 'changed' ? path : `${path} (${term(state)})`));
  return folder ? [...names, `${folder}/ (${count(files.length - work.length, 'file')})`] : names;
}

/** Those made since the work began, and any that wait to be pushed. */
export async function commitsPart(
  { project, now }: Context,
  task: Task | undefined,
  status: GitStatus,
  work: Work | undefined,
): Promise<BriefPart> {
  const starts = [work?.startedAt, task?.record?.started].flatMap((time) => (time ? Date.parse(time) : []));
  const [unpushed, own] = await Promise.all([
    readUnpushedCommits(project),
    starts.length > 0
      ? madeSince(project, Math.min(...starts), task?.record?.startCommit)
      : branchCommits(project, status),
  ]);
  const commits = unpushed.length > own.length ? unpushed : own;
  const hasRemote = (await readBranches(project)).all.some(({ isRemote }) => isRemote);
  // Without a remote, git cannot tell what the session's pushes have sent.
  const isUnpushed = (commit: Commit): boolean =>
    hasRemote ? unpushed.some(({ id }) => id === commit.id) : Boolean(work?.unpushed.includes(commit.subject));
  const waiting = hasRemote ? unpushed.length : commits.filter(isUnpushed).length;
  const title = waiting > 0 ? t`Last commits (${waiting} not pushed)` : t`Last commits`;
  return part({ id: 'commits', title, priority: 'settled', essential: 1 }, commits.slice(0, MOST_COMMITS), (commit) => {
    return { text: clip(describeCommit(commit), 120), when: commit === commits[0] ? ago(commit.at, now) : undefined };
  });
}

/** Git keeps whole seconds. */
async function madeSince(project: Project, time: number, startCommit: string | undefined): Promise<Commit[]> {
  const local = await readLocalCommits(project);
  const commits = local.length > 0 ? local : await readRecentCommits(project);
  return commits.filter(
    ({ id, at, parents }) => Date.parse(at) + 999 >= time && id !== startCommit && parents.length > 0,
  );
}

async function branchCommits(project: Project, { branch }: GitStatus): Promise<Commit[]> {
  const { base } = await readBranches(project);
  const isOwnBranch = base && branch && withoutRemote(base) !== branch;
  return (isOwnBranch && (await readCommits(project, [`${base.ref}..HEAD`]))) || [];
}
