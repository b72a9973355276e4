/** Looks over what would leave, and makes a parcel of it. */
import { hostname } from 'node:os';
import { t } from '@vscode/l10n';
import { contentHash } from '../base/hash';
import type { Project } from '../base/project/project';
import { count, listAll } from '../base/text';
import { zonedTime } from '../base/time';
import { findOperation } from '../checks/rules/git-operation';
import { identifyProject } from '../facts/store/identity';
import type { Context } from '../operation';
import { nameIgnored } from '../snapshots/create';
import type { Skipped } from '../snapshots/manifest';
import { readOpenTasks } from '../task/tasks';
import type { Clone } from './clone';
import { type Commits, listCommits, packCommits, weighCommits } from './commits';
import { FileLedger } from './files/ledger';
import { printsIn } from './files/prints';
import { listUncommitted, observeFiles } from './files/uncommitted';
import type { Parcel } from './parcel';
import { isOverLimit, tooLarge, type Weight } from './size';
import { packStory } from './story';
import { packTasks } from './tasks/pack';

export interface Survey {
  /** Such as "1 task, 3 uncommitted files". */
  contents: string;
  paths: string[];
  commits: Commits;
  hasUnpushed: boolean;
  weights: Weight[];
  behind: Skipped[];
  ignored: Skipped[];
}

/** It changes nothing, and refuses work that is too large. */
export async function survey(project: Project): Promise<Survey> {
  const { all, away } = await readOpenTasks(project);
  const branches = [...all, ...away].map(({ branch }) => branch);
  const [{ travelling, behind }, { unpushed, ...commits }, ignored, underWay] = await Promise.all([
    listUncommitted(project),
    listCommits(project, branches),
    nameIgnored(project),
    findOperation(project),
  ]);
  // Its files travel, but a commit of them elsewhere would not complete it.
  if (underWay) behind.unshift({ path: underWay.name, reason: t`under way, and can be finished only where it began` });
  const ofFiles = [...travelling].map(([name, bytes]) => ({ name, bytes }));
  const weights = [...ofFiles, ...(unpushed > 0 ? await weighCommits(project, commits) : [])];
  if (isOverLimit(weights)) throw tooLarge(weights);
  const parts = [
    branches.length > 0 && count(branches.length, 'task'),
    unpushed > 0 && count(unpushed, 'unpushed commit'),
    travelling.size > 0 && count(travelling.size, 'uncommitted file'),
  ].flatMap((part) => part || []);
  const contents = listAll(parts) || t`where you are`;
  return { contents, paths: [...travelling.keys()], commits, hasUnpushed: unpushed > 0, weights, behind, ignored };
}

/** The digest tells whether anything is new since the last push, before the parcel is made. */
export async function pack(
  context: Context,
  clone: Clone,
  { paths, commits, hasUnpushed, behind }: Survey,
): Promise<{ digest: string; parcel(): Promise<Parcel> }> {
  const { project, now } = context;
  const { active } = await readOpenTasks({ ...project });
  const ledger = new FileLedger(project, clone);
  const [files, tasks, story] = await Promise.all([
    observeFiles(project, ledger, [...new Set([...paths, ...ledger.all.keys()])].sort(), { leaving: true }),
    packTasks(context, clone),
    packStory(context, clone, active),
  ]);
  await ledger.save();
  const versions = [
    tasks.map(({ id, versions }) => JSON.stringify([id, versions])).sort(),
    files.map(({ path, version }) => [path, version]),
  ];
  const brought = Object.entries(clone.history.taken).filter(([, { work }]) => work === 'brought');
  return {
    digest: contentHash(JSON.stringify([commits, versions, active?.id, story])),
    parcel: async () => ({
      sequence: clone.history.sequence,
      machine: hostname(),
      at: zonedTime(now),
      includes: Object.fromEntries(brought.map(([id, { sequence }]) => [id, sequence])),
      origin: identifyProject(project).origin,
      commits: { ...commits, pack: hasUnpushed ? await packCommits(context, commits) : undefined },
      files,
      behind,
      tasks,
      activeTask: active?.id,
      prints: printsIn(project, [...tasks.map(({ text = '' }) => text), story.tests ?? '']),
      story,
    }),
  };
}
