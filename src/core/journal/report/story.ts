/** What happened, gathered from logs, archives, kept files and tasks, each thing with its time and branch. */

import { basename } from 'node:path';
import { readBranches } from '../../base/git/branches';
import { readHead } from '../../base/git/status';
import { readOtherWorktrees } from '../../base/git/worktrees';
import { openProject, type Project } from '../../base/project/project';
import { pathWithin } from '../../base/store/containment';
import type { Context } from '../../operation';
import { readFinishedTasks, readTasksElsewhere } from '../../task/elsewhere';
import { readOpenTasks, type Task } from '../../task/tasks';
import { type JournalFile, listJournalFiles } from '../files';
import { findJournal, journalFolder, journalPath, readJournalText } from '../folder';
import { readCheckpoint, readRound, timeOf } from '../format/reader';
import type { Checkpoint, Round } from '../format/round';
import { originsIn, readKeptHeader } from '../format/topics';
import { branchIn } from '../format/workspace';
import { logNameFor } from '../log/names';
import { BranchJournal } from '../rounds';
import { blocksOf } from './blocks';
import { checkpointRemovers, checkpointWithoutPrompts, withoutPrompts } from './prompts';

export interface Happening {
  /** In milliseconds. What has no time of its own has that of the round above it, or else 0. */
  time: number;
  branch?: string;
  /** From the project's root, or absolute; nothing for what is in a copy or in another work tree. */
  path?: string;
  line?: number;
}

export interface ToldRound extends Round, Happening {
  isOpen?: boolean;
  /** The kept topic that holds it. */
  topic?: string;
}

export interface Story {
  /** Oldest first. */
  rounds: ToldRound[];
  checkpoints: (Checkpoint & Happening)[];
  /** Open and finished, of every branch. Only those of this work tree have a path. */
  tasks: Task[];
}

export interface StoryOptions {
  /** Those of other work trees too. Else the current branch's log, with the archive and the kept files. */
  allBranches: boolean;
  withInput?: boolean;
  since?: Date;
}

export async function readStory(context: Context, options: StoryOptions): Promise<Story> {
  const { project } = context;
  const [roots, here, elsewhere] = await Promise.all([
    options.allBranches ? readOtherWorktrees(project) : [],
    readOpenTasks(project),
    readTasksElsewhere(project),
  ]);
  const away = [...elsewhere, ...readFinishedTasks(project)].map(({ task }) => ({ ...task, path: '' }));
  const story: Story = { rounds: [], checkpoints: [], tasks: [...here.all, ...away] };
  for (const root of [project.root, ...roots]) await addWorktree(story, context, root, options);
  if (!options.withInput) {
    const removerFor = checkpointRemovers(story.rounds);
    story.checkpoints = story.checkpoints.map((each) => checkpointWithoutPrompts(each, removerFor(each.heading)));
    story.rounds = story.rounds.map((round) => withoutPrompts(round));
  }
  story.rounds.sort((a, b) => a.time - b.time);
  return story;
}

async function addWorktree(story: Story, { project: own, now }: Context, root: string, options: StoryOptions) {
  const project = root === own.root ? own : await openProject(root, own);
  const folder = findJournal(project);
  if (!folder) return;
  const [head, mainBranch] = await Promise.all([readHead(project), mainBranchOf(own)]);
  const logName = logNameFor(project, folder, head);
  // An older log does not name its branch, but the current branch's is known by its file's name.
  const all = listJournalFiles(project, folder).map((file) =>
    file.kind === 'branch' && file.name === logName && head.branch
      ? { ...file, branch: head.branch, isGuessed: false }
      : file,
  );
  const byName = new Map(all.map((file) => [file.name, file]));
  const files = all.filter(
    ({ kind, name }) =>
      kind === 'archive' || kind === 'kept' || name === logName || (options.allBranches && kind !== 'lessons'),
  );
  // A journal that git tracks is in every work tree.
  const known = new Set([...story.rounds, ...story.checkpoints].map(keyOf));
  const isNew = (block: ToldRound | Story['checkpoints'][number]): boolean =>
    known.size === 0 || !known.has(keyOf(block));
  const placeOf = (path?: string): string | undefined =>
    path && project === own && pathWithin(journalFolder(project), path)
      ? journalPath(project, basename(path))
      : undefined;
  const since = options.since?.getTime() ?? 0;

  for (const file of files) {
    const [path, topic] = [placeOf(file.path), file.kind === 'kept' ? file.topic : undefined];
    const originOf = topic ? originsIn(readKeptHeader(readJournalText(project, folder, file.name))) : undefined;
    const logOf = (number: number): JournalFile => byName.get(originOf?.(number) ?? '') ?? file;
    let [time, branch] = [0, branchOf(logOf(0), mainBranch)];
    for (const block of blocksOf(file)) {
      const { kind, line } = block;
      if (kind === 'round' && since > 0) time = timeOf(block.at()) ?? time;
      if (time < since) continue;
      if (kind === 'round') {
        const round = readRound(block.text());
        [time, branch] = [timeOf(round.at) ?? time, branchOf(logOf(round.number), mainBranch, round)];
        const told = Object.assign(round, { time, branch, path, line, topic });
        if (isNew(told)) story.rounds.push(told);
      } else if (kind === 'checkpoint') {
        const told = { ...readCheckpoint(block.text()), time, branch, path, line };
        if (isNew(told)) story.checkpoints.push(told);
      }
    }
  }
  for (const round of new BranchJournal({ project, now }, folder, logName).openRounds()) {
    const time = timeOf(round.at) ?? now.getTime();
    if (time >= since) story.rounds.push({ ...round, time, branch: head.branch, path: placeOf(round.path) });
  }
}

function keyOf(block: ToldRound | Story['checkpoints'][number]): string {
  return `${block.time} ${'heading' in block ? block.heading : `${block.number} ${block.summary}`}`;
}

async function mainBranchOf(project: Project): Promise<string> {
  const names = (await readBranches(project)).all.map(({ name }) => name);
  return names.includes('master') && !names.includes('main') ? 'master' : 'main';
}

/** Once a round has left its log, only its workspace field says where it was. */
function branchOf(file: JournalFile, mainBranch: string, round?: Round): string | undefined {
  if (file.kind === 'branch' && !file.isGuessed) return file.branch;
  const stated = branchIn(round?.handoff.workspace);
  return stated ?? (file.kind === 'branch' ? file.branch : file.kind === 'main' ? mainBranch : undefined);
}
