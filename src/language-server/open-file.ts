import { basename, isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Range } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { LeftoffError } from '../core/base/errors';
import { isHandoffPath, type Project, TASK_FILE_PATTERN } from '../core/base/project/project';
import { type Task, taskFrom, taskPaths } from '../core/task/tasks';
import { type Line, scanLines } from '../core/text/markdown/lines';
import { type MemoryFile, memoryFile } from './memory/entries';
import type { Workspace } from './workspace';

/** A task file, a handoff or a file of work memory as the editor holds it now, saved or not. */
export interface OpenFile {
  project: Project;
  /** From the project's root, or absolute. */
  path: string;
  /** The project's root as the editor spells it. Under another spelling, a file would open a second time. */
  shownRoot: string;
  text: string;
  lines: Line[];
  /** A handoff has neither. */
  task?: Task;
  memory?: MemoryFile;
}

/** Gives nothing while a file of the project, such as its settings, cannot be read. The extension reports that. */
export async function examine<T>(
  document: TextDocument | undefined,
  workspace: Workspace,
  feature: (file: OpenFile) => T[] | Promise<T[]>,
): Promise<T[]> {
  try {
    const file = document && (await openFile(document, workspace));
    return file && (file.task || file.memory || isHandoffPath(file.path)) ? await feature(file) : [];
  } catch (error) {
    if (error instanceof LeftoffError) return [];
    throw error;
  }
}

async function openFile(document: TextDocument, workspace: Workspace): Promise<OpenFile> {
  const file = fileURLToPath(document.uri);
  const text = document.getText();
  const { project, path } = await workspace.locate(file);
  const task = TASK_FILE_PATTERN.test(basename(file)) ? taskFrom(path, text) : undefined;
  const shownRoot = isAbsolute(path) ? project.root : resolve(file, ...path.split('/').map(() => '..'));
  return {
    project,
    path,
    shownRoot,
    text,
    task,
    memory: memoryFile(project, path, text),
    lines: (task?.document ?? scanLines(text)).lines,
  };
}

/** The task, if commands can change it. They do not know of a copy outside the task folder. */
export function changeableTask({ project, path, task }: OpenFile): Task | undefined {
  return project.isTrusted && taskPaths(project).includes(path) ? task : undefined;
}

export function rangeIn({ number, from }: Line, index: number, length: number): Range {
  // The first line starts after a byte-order mark, if the editor sent one.
  const start = index + (number === 1 ? from : 0);
  return Range.create(number - 1, start, number - 1, start + length);
}
