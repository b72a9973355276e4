/** Reads a planning tool's file by its structure. */
import { basename, dirname, isAbsolute, posix } from 'node:path';
import { attempt } from '../../base/attempt';
import { readHead } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { readInProject } from '../../base/store/source';
import { assertNoConflict, type Line, scanLines } from '../../text/markdown/lines';
import { frontMatterLength } from '../free-form/blocks';
import { readNote } from '../free-form/note';
import type { Tool } from '../tools';
import { boxesIn, subjectOf } from './checklist';
import { entriesAt, planOfLists, readHeader, readLists, textOf } from './records';
import { isLeft, type Plan, planOf, statusNamed } from './tasks';

/** `path` is from the project's root, or absolute for a file outside it. */
export async function readPlan(project: Project, tool: Tool, path: string, text: string): Promise<Plan> {
  if (tool.format === 'records')
    return planOfLists(readLists(path, text), (await readHead(project)).branch, pointedAt(project, tool));
  const { lines, problems } = scanLines(text);
  assertNoConflict(path, problems);
  // A mask in the header could change its syntax, so its values are masked once they are read.
  const body = scanLines(maskSecrets(text)).lines;
  if (tool.format === 'header') return readHeaded(path, lines, body);
  const name = basename(dirname(path));
  const boxes = tool.format === 'checklist' ? boxesIn(body, tool.busyTick) : [];
  const plan = boxes.length > 0 ? planOf(subjectOf(body), boxes) : readProse(path, body);
  if (plan.goal) return { ...plan, name };
  // OpenSpec's task list has no title. The proposal beside it may, and the folder is named for the change.
  const proposal = isAbsolute(path) ? '' : textAt(project, posix.join(posix.dirname(path), 'proposal.md'));
  const title = subjectOf(scanLines(maskSecrets(proposal)).lines)?.text;
  const words = name.replace(/^(?:\d{4}-\d\d-\d\d|\d+)-/, '').replace(/[-_]+/g, ' ');
  return { ...plan, name, goal: { text: title ?? words, line: 1 }, isGoalGuessed: false };
}

/** The name of the plan, or of the list in it, that the tool itself calls current. */
export function pointedAt(project: Project, { pointer }: Tool): string | undefined {
  if (!pointer) return undefined;
  const { path, key } = pointer;
  const text = textAt(project, path).trim();
  return (key ? attempt(() => textOf(JSON.parse(text), key)) : text) || undefined;
}

function textAt(project: Project, path: string): string {
  return attempt(() => readInProject(project, path)) ?? '';
}

function readProse(path: string, lines: readonly Line[]): Plan {
  const note = readNote(lines, path);
  const steps = note.items.filter(({ kind }) => kind === 'step');
  return { ...note, status: steps.length > 0 && steps.every(({ done }) => done) ? 'done' : 'open' };
}

/** Cursor keeps the tasks in the header, and Backlog.md the title and the status. Decisions are in the text of both. */
function readHeaded(path: string, lines: readonly Line[], body: readonly Line[]): Plan {
  const header = readHeader(lines);
  const prose = readProse(path, body);
  const todos = entriesAt(header, ['todos']);
  const tasks = todos.length > 0 ? todos : boxesIn(body);
  const key = ['title', 'overview', 'name'].find((each) => textOf(header.value, each));
  const title = subjectOf(body.slice(frontMatterLength(body)));
  const goal = key ? { text: textOf(header.value, key), line: header.lineOf([key]) } : (prose.goal ?? title);
  const stated = textOf(header.value, 'status');
  const status = stated ? statusNamed(stated) : tasks.length > 0 ? undefined : prose.status;
  const plan = planOf(goal, tasks, status);
  const items = [...plan.items, ...prose.items.filter(({ kind }) => kind !== 'step' || tasks.length === 0)];
  // People close a task without ticking its boxes.
  return {
    ...plan,
    name: textOf(header.value, 'id'),
    items: items.filter(({ kind, done }) => isLeft(plan) || done || kind !== 'step'),
  };
}
