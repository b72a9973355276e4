/** Of each tool's plans, the one that is being worked on. */
import { basename, dirname, join } from 'node:path';
import { readCommits } from '../../base/git/history';
import { readHead, readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { modifiedAt, statsOf } from '../../base/store/glance';
import { readInProject } from '../../base/store/source';
import type { Tool, ToolPlans } from '../tools';
import { pointedAt, readPlan } from './read';
import { isLeft, isNamedAfter, type Plan } from './tasks';

type Candidate = Pick<Plan, 'status' | 'name'> & { path: string };

/** More would not fit a command line. */
const MOST_COMPARED = 100;

export async function activePlans(project: Project, ofTools: ToolPlans[]): Promise<string[]> {
  const chosen = await Promise.all(ofTools.map(({ tool, paths }) => activeAmong(project, tool, paths)));
  return chosen.flatMap((path) => path ?? []);
}

/** If the plan that is named is finished, none is active: what is left in the others was left for good. */
async function activeAmong(project: Project, tool: Tool, paths: string[]): Promise<string | undefined> {
  const candidates: Candidate[] = [];
  let unreadable: string | undefined;
  for (const path of paths) {
    try {
      const { status, name } = await readPlan(project, tool, path, readInProject(project, path) ?? '');
      candidates.push({ path, status, name });
    } catch {
      // Whoever reads it next says why it cannot be read.
      unreadable = path;
    }
  }
  const left = ((await named(project, tool, candidates)) ?? candidates).filter(isLeft);
  const busy = left.filter(({ status }) => status === 'busy');
  const finalists = (busy.length > 0 ? busy : left).map(({ path }) => path);
  return (await newest(project, finalists.slice(-MOST_COMPARED))) ?? unreadable;
}

/** By the branch, else by the tool's own pointer, whose folder may have no task list yet. */
async function named(project: Project, tool: Tool, candidates: Candidate[]): Promise<Candidate[] | undefined> {
  const { branch } = await readHead(project);
  const byBranch = candidates.filter(({ name }) => isNamedAfter(branch, name));
  if (byBranch.length > 0) return byBranch.sort((a, b) => (b.name?.length ?? 0) - (a.name?.length ?? 0)).slice(0, 1);
  const folder = tool.format !== 'records' && basename(pointedAt(project, tool) ?? '');
  const isThere = folder && candidates.some(({ path }) => statsOf(join(project.root, dirname(path), '..', folder)));
  return isThere ? candidates.filter(({ name }) => name === folder) : undefined;
}

/** A checkout gives every file the same time, so a committed plan is as old as its last commit. */
async function newest(project: Project, paths: string[]): Promise<string | undefined> {
  if (paths.length < 2) return paths[0];
  const [commits = [], { files }] = await Promise.all([
    readCommits(project, ['HEAD'], { most: 2000, withFiles: true, paths }),
    readStatus(project),
  ]);
  const dated = paths.map((path) => {
    const isChanged = files.some((file) => file.path === path);
    const age = isChanged ? -1 : commits.findIndex((commit) => commit.files.includes(path));
    const commit = commits[age];
    return { path, age, at: commit ? Date.parse(commit.at) : modifiedAt(join(project.root, path)) };
  });
  // Names mostly start with a number or a date, so of equals the last is the latest.
  return dated.sort((a, b) => a.at - b.at || b.age - a.age).at(-1)?.path;
}
