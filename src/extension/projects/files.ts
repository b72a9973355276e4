import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { commands, Range, type TextDocument, type TextDocumentShowOptions, type Uri, workspace } from 'vscode';
import { LeftoffError } from '../../core/base/errors';
import { isHandoffPath, isOwnFile } from '../../core/base/project/project';
import { isCovered, linkTarget, pathWithin } from '../../core/base/store/containment';
import { statsOf } from '../../core/base/store/glance';
import { isInStore, locate } from '../../core/base/store/locate';
import { memoryFolders } from '../../core/memory/folder';
import type { ProjectModel } from './project-model';

/** Lines and columns count from 1. */
export interface FilePlace {
  path: string;
  line?: number;
  column?: number;
}

/** Paths come from files that anyone can edit, so one that leaves the project is refused. */
export function existingFile(project: ProjectModel, path: string): Uri {
  const opened = project.state?.project;
  const isStored = opened && isInStore(opened, path);
  const absolute = isStored ? locate(opened, path) : resolve(project.root, path);
  const inner = pathWithin(project.root, absolute) ?? (isStored && absolute);
  if (!inner) throw new LeftoffError('refused', t`${path} is outside the project. Leftoff does not open it.`);
  if (statsOf(isStored ? absolute : linkTarget(project.root, absolute))) return project.uriOf(inner);
  throw new LeftoffError('bad-input', t`There is no ${path} in ${project.name}.`);
}

export async function openFile(
  project: ProjectModel,
  { path, line, column = 1 }: FilePlace,
  options: TextDocumentShowOptions = {},
): Promise<void> {
  const uri = existingFile(project, path);
  if (statsOf(uri.fsPath)?.isDirectory()) return commands.executeCommand('revealInExplorer', uri);
  const [row, character] = [Math.max(0, (line ?? 1) - 1), Math.max(0, column - 1)];
  const selection = line ? new Range(row, character, row, character) : undefined;
  await commands.executeCommand('vscode.open', uri, { selection, ...options });
}

/** Those with edits that are not on disk yet: the task files, handoffs and work memory too, or all of the project's. */
export function unsavedDocuments(project: ProjectModel, which: 'tasks' | 'records' | 'all'): TextDocument[] {
  return workspace.textDocuments.filter(({ isDirty, uri }) => {
    const path = isDirty && project.pathOf(uri);
    if (!path || !project.state) return false;
    const isRecord =
      isHandoffPath(path) || memoryFolders(project.state.project).some((store) => isCovered(path, store));
    return which === 'all' || isOwnFile(project.state.project, path) || (which === 'records' && isRecord);
  });
}
