/** What an imported task remembers of its handoff, and which of the author's work has yet to arrive. */

import { join } from 'node:path';
import { attempt } from '../base/attempt';
import { readBranches, withoutRemote } from '../base/git/branches';
import { commitsSince } from '../base/git/changes';
import { describeCommit, lookUpCommits } from '../base/git/history';
import { readHead, readStatus } from '../base/git/status';
import type { Project } from '../base/project/project';
import { readText } from '../base/store/read';
import { shellWord } from '../base/text';
import type { Context } from '../operation';
import type { TaskRecord } from '../task/records';
import type { Task } from '../task/tasks';
import { unescapeLine } from '../text/markdown/inline';

export type Origin = NonNullable<TaskRecord['handoffOrigin']>;

export function originOf(task: Task): Origin {
  return task.record?.handoffOrigin ?? {};
}

/** A file has arrived once it is changed here, or in a commit after the handoff's. */
export async function stillAbsent(project: Project, paths: string[], { commit }: Origin): Promise<string[]> {
  if (paths.length === 0) return [];
  const [{ files }, commits] = await Promise.all([readStatus(project), commit ? commitsSince(project, commit) : []]);
  const arrived = new Set([...files.map(({ path }) => path), ...(commits ?? []).flatMap((later) => later.files)]);
  return paths.filter((path) => !arrived.has(path));
}

/** The commits that the handoff lists and this repository lacks. The handoff is read only if its last one is missing. */
export async function absentCommits(context: Context, source: string, { commit }: Origin): Promise<string[]> {
  const { project } = context;
  if (!commit || !project.git || (await commitsSince(project, commit))) return [];
  const { openHandoff } = await import('./read/source');
  const lines = (await openHandoff(context, source).catch(() => undefined))?.outline.lines ?? [];
  const rows = lines.flatMap(({ text }) => {
    const [, id, subject = ''] = /^\|\s*`([0-9a-f]{7,64})`\s*\|[^|]*\|(.*)\|\s*$/.exec(text) ?? [];
    return id ? { id, subject: unescapeLine(subject.trim()) } : [];
  });
  const listed = rows.some(({ id }) => commit.startsWith(id)) ? rows : [...rows, { id: commit, subject: '' }];
  const ids = listed.map(({ id }) => id);
  const found = await lookUpCommits(project, ids);
  return listed.flatMap((row, index) => (found?.[index]?.isUnknown ? describeCommit(row).trim() : []));
}

/** The command that gets to the handoff's branch; nothing if this is it, or if it is gone. */
export async function switchCommand(project: Project, branch: string | undefined): Promise<string | undefined> {
  const [head, { all }] = await Promise.all([readHead(project), readBranches(project)]);
  if (!branch || branch === head.branch || branch.startsWith('-')) return undefined;
  const remote = all.filter((each) => each.isRemote && withoutRemote(each) === branch);
  const isLocal = all.some(({ name, isRemote }) => !isRemote && name === branch);
  if (isLocal || remote.length === 1) return `git switch ${shellWord(branch)}`;
  return remote[0] && `git switch --track ${shellWord(remote[0].name)}`;
}

/** With `core.autocrlf` a checkout gives the handoff CRLF line ends, and git then misreads the patch in it. */
export function applyCommand({ root }: Project, path: string): string {
  const isConverted = /^.*\r\n/.test(attempt(() => readText(join(root, path))) ?? '');
  return isConverted ? `tr -d '\\r' <${shellWord(path)} | git apply` : `git apply ${shellWord(path)}`;
}
