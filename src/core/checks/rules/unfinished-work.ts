/** Work that no task covers: what it is, and what to do with it. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { readBranches } from '../../base/git/branches';
import { describeCommit, readCommits } from '../../base/git/history';
import { findMerge } from '../../base/git/merged';
import { tryGit } from '../../base/git/run';
import { type ChangedFile, type GitStatus, readStatus } from '../../base/git/status';
import { groupBy } from '../../base/group';
import { pathsOf } from '../../base/paths';
import type { Project } from '../../base/project/project';
import { isHandoffPath } from '../../base/project/project';
import { term } from '../../base/terms';
import { count, listAll, listSome } from '../../base/text';
import { readSource } from '../../task/anchors';
import { filesChangedSince, readTestResults } from '../../task/claims/run-result';
import { readTasksElsewhere } from '../../task/elsewhere';
import type { Finding, Situation } from '../finding';

const STORY_MARKER = /\bUS-\d+(?:\.\d+)*|\b(?:Sprint|Story) #?\d+|\b(?:STORY|TASK|TICKET)-\d+/g;
const SIDE_EFFECT =
  /^(\.\w*ignore|package(-lock)?\.json|(yarn|bun|Cargo|poetry|uv|Gemfile|composer)\.lockb?|pnpm-lock\.yaml|requirements.*\.txt|pyproject\.toml|Cargo\.toml|go\.(mod|sum)|Gemfile|composer\.json|pom\.xml)$/;
const FEATURE_BRANCH = /^(feat|feature|sprint|story|fix)\b/i;
const MAX_READ_FILES = 50;

export async function unfinishedWork({ project, tasks }: Situation): Promise<Finding[]> {
  if (tasks.unreadable.length > 0 || tasks.active?.goal || tasks.active?.record) return [];
  const status = await readStatus(project);
  // Open conflicts have advice of their own.
  if (!status.isKnown || status.files.some(({ state }) => state === 'conflicted')) return [];
  const elsewhere = await readTasksElsewhere(project);
  // This branch's task is only waiting to be brought back.
  if (elsewhere.some(({ task, where }) => where === 'vault' && task.branch === status.branch)) return [];
  const files = status.files.filter(({ path }) => !isHandoffPath(path));
  const withTask = [...tasks.all, ...elsewhere.map(({ task }) => task)].map(({ branch }) => branch);
  const [markers, ahead, empty, tests] = await Promise.all([
    storyMarkers(project, status),
    unmergedCommits(project, status),
    emptyFeatureBranches(project, status, withTask),
    testVerdict(project),
  ]);
  if (files.length + ahead.length + empty.length === 0) return [];
  const paths = (matches: (path: string) => boolean): string[] => files.map(({ path }) => path).filter(matches);
  const facts = {
    [inventory(files)]: paths(() => true),
    [t('story markers in added lines')]: markers,
    [t('draft retros')]: paths(
      (path) => /(^|\/)retros?\/.*\.md$/i.test(path) || posix.dirname(path) === project.settings.retroFolder,
    ),
    [t('side effects in ignore and package files')]: paths((path) => SIDE_EFFECT.test(posix.basename(path))),
    [t`${count(ahead.length, 'commit')} not merged`]: ahead,
    [t('empty feature branches')]: empty,
  };
  const evidence = Object.entries(facts).flatMap(([label, names]) =>
    names.length > 0 ? t`${label}: ${listSome(names, 4)}` : [],
  );
  const subject =
    files.length > 0
      ? t`your changes to ${listSome(pathsOf(files), 3)}`
      : ahead.length > 0
        ? t`${count(ahead.length, 'commit')} on this branch`
        : t`the branch ${listSome(empty, 3)}`;
  const advice = adviceFor(files.length > 0, ahead.length > 0, tests);
  return [
    {
      code: 'unfinished-work',
      severity: 'info',
      message: t`No task covers ${subject} yet. ${advice}`,
      path: files[0]?.path,
      evidence,
      basis: JSON.stringify([Object.values(facts), tests]),
      fix: { title: t`Start a task for it`, operation: 'start', input: { adopt: true } },
    },
  ];
}

type TestVerdict = 'passed' | 'failed' | 'unknown';

function adviceFor(isDirty: boolean, hasCommits: boolean, tests: TestVerdict): string {
  if (tests === 'failed') return t`The last test run failed, so look at that first.`;
  if (isDirty && tests === 'passed') return t`The tests passed, so review the changes and commit them.`;
  if (isDirty) return t`Run the tests, then commit.`;
  return hasCommits ? t`All is committed, so merge the branch if it is ready.` : t`It has no commits.`;
}

/** A pass counts only for the files as they are now. */
async function testVerdict(project: Project): Promise<TestVerdict> {
  const runs = await readTestResults(project);
  const [run] = runs;
  if (!run) return 'unknown';
  if (!run.passed) return 'failed';
  if (runs.some(({ passed }) => !passed)) return 'unknown';
  return (await filesChangedSince(project, run))?.length === 0 ? 'passed' : 'unknown';
}

function inventory(files: ChangedFile[]): string {
  const byState = [...groupBy(files, ({ state }) => state)];
  return listAll(byState.map(([state, { length }]) => t`${length} ${term(state)}`));
}

async function storyMarkers(project: Project, { files, commit }: GitStatus): Promise<string[]> {
  const isNew = ({ code }: ChangedFile): boolean => !commit || code === '??';
  const some = files.slice(0, MAX_READ_FILES);
  const tracked = some.filter((file) => !isNew(file)).map(({ path }) => path);
  const diff =
    tracked.length > 0 ? await tryGit(project.root, ['diff-index', '-p', '-U0', 'HEAD', '--', ...tracked]) : '';
  const added = [
    ...(diff?.match(/^\+(?!\+\+ ).*/gm) ?? []),
    ...some.filter(isNew).map(({ path }) => readSource(project, path)?.text),
  ];
  return [...new Set(added.join('\n').match(STORY_MARKER))];
}

async function unmergedCommits(project: Project, status: GitStatus): Promise<string[]> {
  const { all, base } = await readBranches(project);
  const branch = all.find(({ name, isRemote }) => name === status.branch && !isRemote);
  if (!base || !branch || branch.commit === base.commit || base.name === `origin/${branch.name}`) return [];
  const [commits, merge] = await Promise.all([readCommits(project, [`${base.ref}..HEAD`]), findMerge(project, branch)]);
  return merge ? [] : (commits ?? []).map(describeCommit);
}

/** Other branches that stand where the base stands. Whoever has just cut the current one knows that it is empty. */
async function emptyFeatureBranches(
  project: Project,
  status: GitStatus,
  withTask: (string | undefined)[],
): Promise<string[]> {
  const { all, base } = await readBranches(project);
  if (!base) return [];
  const candidates = all.filter(
    ({ name, commit, isRemote }) =>
      !isRemote &&
      FEATURE_BRANCH.test(name) &&
      !withTask.includes(name) &&
      name !== status.branch &&
      commit === base.commit,
  );
  const names = candidates.map(async (branch) => ((await findMerge(project, branch)) ? [] : [branch.name]));
  return (await Promise.all(names)).flat();
}
