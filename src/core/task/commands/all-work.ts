/** All of the user's work on this machine. The fact store and the trail say only where to look. */
import { existsSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError, systemCode } from '../../base/errors';
import { nearestWith } from '../../base/git/layout';
import { readHead } from '../../base/git/status';
import { readOtherWorktrees } from '../../base/git/worktrees';
import { inEnglish } from '../../base/locale';
import { MAIN_WORKTREE } from '../../base/project/folders';
import { inWorktree, openProject, type Project } from '../../base/project/project';
import { linkTarget, pathWithin } from '../../base/store/containment';
import { readText } from '../../base/store/read';
import { term } from '../../base/terms';
import { compareText, oneLine, shorten } from '../../base/text';
import { ago, DAY } from '../../base/time';
import { identifyProject } from '../../facts/store/identity';
import { ALL_PROJECTS, type Scope, scopeOf } from '../../facts/store/scope';
import type { ShelvedTask } from '../../facts/store/shelves';
import { readTaskShelves } from '../../facts/store/store';
import { type ListedSession, listedSessions, STATE_WORDS } from '../../journal/commands/list-sessions';
import { usesJournal } from '../../journal/folder';
import type { Context, Outcome } from '../../operation';
import { liveItems } from '../item';
import { branchTrail, leavePointOf, rootsWithTrail } from '../leave-point';
import { type Task, taskFrom, titleOf } from '../tasks';
import { readStoredTask, shelvedAt } from '../vault';

const MOST_FINISHED = 10;
const NEEDS_THE_USER = ['waiting', 'interrupted', 'limited'];
const LONGEST_WAIT = 7 * DAY;

interface Whereabouts {
  project: string;
  root: string;
  branch?: string;
  leftAt?: string;
}

export interface RecentTask extends Whereabouts, Pick<Task, 'id' | 'status' | 'path'> {
  goal: string;
  next?: string;
  savedAt: string;
}

export interface WaitingAgent extends Whereabouts, Pick<ListedSession, 'agent' | 'id' | 'label' | 'state' | 'isAlive'> {
  /** Its question, or else the last request. */
  about?: string;
}

/** Each list has the latest first. */
export interface AllWork {
  agents: WaitingAgent[];
  tasks: RecentTask[];
  /** The work trees that have no open task. */
  worktrees: Whereabouts[];
  finished: RecentTask[];
}

/** `here` is a work tree that may have moved since the fact store last heard of it. */
export async function readAllWork(
  now: Date,
  { covers, only }: Scope = ALL_PROJECTS,
  here: string[] = [],
): Promise<AllWork> {
  const shelved = readTaskShelves().flatMap(({ task }) => (task && covers(task.project) ? task : []));
  const known = await openWorktrees([...shelved.map(rootToOpen), ...rootsWithTrail(), ...here]);
  const trees = only ? known.filter((tree) => ifReadable(() => covers(identifyProject(tree)))) : known;
  const identified = trees.flatMap((tree) => ifReadable(() => ({ tree, project: identifyProject(tree) })) ?? []);
  const places = shelved.flatMap((place) => {
    // A task outlives the path at which it was last saved, as the project's store goes where the repository goes.
    const found =
      identified.find(({ tree }) => tree.root === place.root) ??
      identified.find(({ tree, project }) => project.id === place.project.id && tree.worktree === MAIN_WORKTREE);
    return found ? { ...place, ...found, root: found.tree.root } : [];
  });
  // A file that was deleted by hand leaves its name to the next task.
  const byFile = new Map(places.flatMap((place) => (place.path ? [[resolve(place.root, place.path), place]] : [])));
  const tasks = [...byFile.values()].flatMap((place) => ifReadable(() => openTaskAt(place.tree, place)) ?? []);
  const finished = places
    .flatMap((place) => (place.path ? [] : { ...place, at: shelvedAt(place.tree, 'finished', place.id) }))
    .sort((a, b) => b.at - a.at)
    .slice(0, MOST_FINISHED)
    .flatMap((place) => {
      const task = ifReadable(() => readStoredTask(place.tree, 'finished', place.id));
      return task ? listed(task, place, new Date(place.at), task.record?.finished) : [];
    });
  const bare = trees.filter(({ root }) => !tasks.some((task) => task.root === root));
  return {
    agents: latestFirst(trees.flatMap((tree) => ifReadable(() => waitingIn(tree, now)) ?? [])),
    tasks: tasks.sort((a, b) => lastTouched(b) - lastTouched(a)),
    worktrees: latestFirst((await Promise.all(bare.map(whereaboutsOf))).flat()),
    finished,
  };
}

/** Once a linked work tree is removed, the task's file in the store still leads to the repository. */
function rootToOpen({ root, path }: ShelvedTask): string {
  return (path && !existsSync(root) && isAbsolute(path) && existsSync(path) && nearestWith(path, ['.git'])) || root;
}

function passOverUnreadable(error: unknown): undefined {
  // One project that cannot be read must not hide the others.
  if (error instanceof LeftoffError || systemCode(error)) return undefined;
  throw error;
}

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    return passOverUnreadable(error);
  }
}

/** With the other work trees of their repositories. */
async function openWorktrees(roots: string[]): Promise<Project[]> {
  const opening = [...new Set(roots)].filter(existsSync).map((root) => openProject(root).catch(passOverUnreadable));
  const projects = (await Promise.all(opening)).flatMap((project) => project ?? []);
  const oneOfEach = [...new Map(projects.map((project) => [project.store, project])).values()];
  const others = await Promise.all(
    oneOfEach.map(async (project) => (await readOtherWorktrees(project)).map((root) => inWorktree(project, root))),
  );
  return [...new Map([...others.flat(), ...projects].map((project) => [project.root, project])).values()];
}

function openTaskAt(tree: Project, place: ShelvedTask): RecentTask | undefined {
  const { root, path = '' } = place;
  const absolute = resolve(root, path);
  const file = pathWithin(tree.store, absolute) ? absolute : linkTarget(root, absolute);
  const text = readText(file);
  const task = text ? taskFrom(path, text) : undefined;
  return task && listed(task, place, statSync(file).mtime, leavePointOf(tree, task)?.at);
}

function listed(task: Task, { project, root }: ShelvedTask, savedAt: Date, leftAt: string | undefined): RecentTask {
  const { id, status, branch, path } = task;
  const [goal, next] = [inEnglish(() => titleOf(task)), liveItems(task.items, 'step')[0]?.text];
  return { id, goal, next, status, branch, project: project.name, root, path, savedAt: savedAt.toISOString(), leftAt };
}

function lastTouched({ savedAt, leftAt = savedAt }: RecentTask): number {
  return Math.max(Date.parse(savedAt), Date.parse(leftAt));
}

function latestFirst<T extends Whereabouts>(all: T[]): T[] {
  const time = ({ leftAt }: T): number => Date.parse(leftAt ?? '1970');
  return all.sort((a, b) => time(b) - time(a) || compareText(a.root, b.root));
}

/** A main work tree in which nobody has worked since its last task is no work. */
async function whereaboutsOf(tree: Project): Promise<Whereabouts[]> {
  const head = await readHead(tree);
  const leftAt = branchTrail(tree, head)?.at;
  const isLinked = tree.git && tree.git.folder !== tree.git.commonFolder;
  return leftAt || isLinked ? [{ project: tree.name, root: tree.root, branch: head.branch, leftAt }] : [];
}

function waitingIn(tree: Project, now: Date): WaitingAgent[] {
  const sessions = usesJournal(tree) ? listedSessions(tree, now) : [];
  // Whoever began another session has moved on from one whose client is gone.
  return sessions
    .filter(({ state, isAlive }, index) => NEEDS_THE_USER.includes(state) && (isAlive || index === 0))
    .filter(({ seenAt }) => now.getTime() - Date.parse(seenAt) < LONGEST_WAIT)
    .map(({ agent, id, label, state, isAlive, branch, seenAt, question, request }) => ({
      ...{ agent, id, label, state, isAlive, branch },
      ...{ project: tree.name, root: tree.root, leftAt: seenAt, about: question ?? request },
    }));
}

/** A row of the list, as the terminal and the editor both show it. */
export interface WorkRow {
  kind: keyof AllWork;
  group: string;
  id?: string;
  title: string;
  about: string;
  next?: string;
  root: string;
  /** A task's file. */
  path?: string;
}

export function workRows({ agents, tasks, worktrees, finished }: AllWork, now: Date): WorkRow[] {
  const about = ({ project, branch, leftAt }: Partial<Whereabouts>, state?: string): string =>
    [project, branch, state, leftAt && ago(leftAt, now)].filter(Boolean).join(', ');
  const taskRow = (task: RecentTask): Omit<WorkRow, 'kind' | 'group'> => {
    const { id, goal, status, root, path, savedAt, leftAt = savedAt } = task;
    return {
      id,
      title: oneLine(goal),
      about: about({ ...task, leftAt }, status === 'paused' ? t`paused` : ''),
      root,
      path,
    };
  };
  return [
    ...agents.map(
      (agent): WorkRow => ({
        kind: 'agents',
        group: t`Agents that wait for you`,
        title: t`${agent.label}: ${term(STATE_WORDS[agent.state] ?? agent.state)}`,
        about: about(agent),
        next: agent.about && shorten(oneLine(agent.about), 160),
        root: agent.root,
      }),
    ),
    ...tasks.map(
      (task): WorkRow => ({
        kind: 'tasks',
        group: t`Open tasks`,
        ...taskRow(task),
        next: task.next && t`Next: ${oneLine(task.next)}`,
      }),
    ),
    ...worktrees.map(
      ({ project, root, ...rest }): WorkRow => ({
        kind: 'worktrees',
        group: t`Work without a task`,
        title: project,
        about: about(rest),
        root,
      }),
    ),
    ...finished.map((task): WorkRow => ({ kind: 'finished', group: t`Finished tasks`, ...taskRow(task) })),
  ];
}

export async function listAllWork(_input: object, context: Context): Promise<Outcome<AllWork>> {
  const { now, actor, project } = context;
  const scope = scopeOf(context);
  const work = await readAllWork(now, scope, existsSync(project.store) ? [project.root] : []);
  // Requests are shown only to their author.
  if (actor.isAgent || actor.session) for (const agent of work.agents) agent.about = undefined;
  const lines = workRows(work, now).flatMap(({ group, id, title, about, next, root }, index, rows) => [
    ...(group === rows[index - 1]?.group ? [] : [index > 0 ? `\n${group}` : group]),
    `  ${[id, title, about && `(${about})`].filter(Boolean).join('  ')}`,
    ...[next, root].flatMap((line) => (line ? `        ${line}` : [])),
  ]);
  return { data: work, text: [lines.join('\n') || t`No project has an open task.`, ...scope.notes].join('\n') };
}
