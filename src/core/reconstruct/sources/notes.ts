/** A note as evidence, less the steps that later commits have done. */
import { basename, isAbsolute, join } from 'node:path';
import { type Commit, readCommits } from '../../base/git/history';
import { readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { modifiedAt } from '../../base/store/glance';
import { type HandoffContent, readContent } from '../../handoff/read/content';
import { handoffFrom } from '../../handoff/read/find';
import { toolOf } from '../../notes/tools';
import type { ItemContent } from '../../task/item';
import { type Evidence, KINDS, LISTS, type Quote } from '../proposal';

type Content = Pick<HandoffContent, 'goal' | 'goalLine' | 'isGoalGuessed'> & {
  items: (Pick<ItemContent, 'kind' | 'text' | 'why' | 'done' | 'status' | 'supersededBy'> & { line?: number })[];
};

async function contentOf(project: Project, file: string, text: string): Promise<Content> {
  const tool = toolOf(file);
  // Masked first, as a quote may be cut in the middle of a secret.
  if (!tool) return readContent(handoffFrom(isAbsolute(file) ? basename(file) : file, maskSecrets(text)));
  const { goal, ...plan } = await (await import('../../notes/plans/read')).readPlan(project, tool, file, text);
  return { ...plan, goal: goal?.text, goalLine: goal?.line };
}

/** `file` is from the project's root, or absolute for a note outside it. */
export async function noteEvidence(project: Project, file: string, text: string, at: number): Promise<Evidence> {
  const [name, path] = isAbsolute(file) ? [basename(file)] : [file, file];
  const { goal, goalLine, isGoalGuessed, items } = await contentOf(project, file, text);
  const quote = (words: string, line?: number, why?: string): Quote => ({
    text: words,
    why,
    source: line ? `${name}:${line}` : name,
    path,
    line,
  });
  const live = items.filter(({ done, status, supersededBy }) => !done && !supersededBy && status !== 'superseded');
  const lists = LISTS.map((list) => [
    list,
    live.filter(({ kind }) => kind === KINDS[list]).map((item) => quote(item.text, item.line, item.why)),
  ]);
  return {
    ...Object.fromEntries(lists),
    name,
    at,
    goal: goal ? quote(goal, goalLine) : undefined,
    isGoalGuessed,
    done: items.filter(({ kind, done }) => kind === 'step' && done).map((item) => item.text),
  };
}

/** A checkout gives every file the same time, so a committed note is as old as its last commit. */
export async function lastWritten(project: Project, path: string): Promise<{ at: number; commit?: Commit }> {
  const [[commit] = [], { files }] = await Promise.all([
    readCommits(project, ['HEAD'], { most: 1, paths: [path] }),
    readStatus(project),
  ]);
  const isAsCommitted = commit && !files.some((file) => file.path === path);
  return isAsCommitted ? { at: Date.parse(commit.at), commit } : { at: modifiedAt(join(project.root, path)) };
}
