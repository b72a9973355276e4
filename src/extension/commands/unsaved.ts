/**
 * The core reads the disk, and the user sees the buffers. So Leftoff's own records are saved before a command reads
 * them, and the user's other files only if the command is about them, and only once its questions are answered.
 */
import { t } from '@vscode/l10n';
import { type TextDocument, workspace } from 'vscode';
import { LeftoffError } from '../../core/base/errors';
import { isCovered } from '../../core/base/store/containment';
import { readText } from '../../core/base/store/read';
import { listSome } from '../../core/base/text';
import type { OperationName } from '../../core/catalog';
import type { ListedSnapshot } from '../../core/snapshots/list';
import { parseCitation } from '../../core/task/citations';
import { confirm } from '../messages';
import { type FilePlace, unsavedDocuments } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import { read } from './picks';
import type { Input, Request } from './request';

/** These run, commit, copy or describe all the files. */
const OF_ALL_FILES: OperationName[] = ['runTests', 'verifyClaim', 'createSnapshot', 'handoff', 'push'];
/** The fields that name an item. */
const ITEM_FIELDS = ['id', 'supersedes'];

export function unsavedPaths(project: ProjectModel): string[] {
  return unsavedDocuments(project, 'all').flatMap(({ uri }) => project.pathOf(uri) ?? []);
}

/** Returns the input with the ids that its items have afterwards: that of a typed item changes with its words. */
export async function saveRecords(project: ProjectModel, input: Input = {}): Promise<Input> {
  const ids = (): string[] => project.state?.openTasks.flatMap(({ items }) => items.map(({ id }) => id)) ?? [];
  const [before, documents] = [ids(), unsavedDocuments(project, 'records')];
  await save(project, documents);
  if (documents.length > 0 || !project.state) await project.stateJob.run();
  const [after, followed] = [ids(), { ...input }];
  for (const field of ITEM_FIELDS) {
    const id = String(input[field]);
    if (!before.includes(id) || after.includes(id)) continue;
    const { index, isCertain } = await follow(before, after, before.indexOf(id));
    if (isCertain) followed[field] = after[index];
  }
  return followed;
}

/** Saves the files that the operation is about to work on. */
export async function saveFilesFor(operation: OperationName, request: Request): Promise<void> {
  const { project, title, input } = request;
  if (await takesAllFiles(operation, request)) return save(project, unsavedDocuments(project, 'all'));
  if (operation !== 'restoreSnapshot' && operation !== 'pull')
    return save(project, unsavedDocuments(project, 'records'));
  const unsaved = unsavedPaths(project);
  // What a pull brings is not known yet.
  const documents = unsavedAmong(
    project,
    unsaved.length === 0 || operation === 'pull' ? unsaved : await restoredPaths(request),
  );
  if (documents.length > 0 && !input.yes) {
    const names = documents.flatMap(({ uri }) => project.pathOf(uri) ?? []);
    await confirm(
      t`Save and Go On`,
      t`"${title}" may replace unsaved edits, so they are saved first: ${listSome(names, 5)}`,
    );
  }
  await save(project, documents);
}

async function takesAllFiles(operation: OperationName, { project, input }: Request): Promise<boolean> {
  if (operation === 'pause') return project.core('pushesOnPause', project.caller);
  return (OF_ALL_FILES.includes(operation) && !input.delete) || input.commit === true;
}

/** Cited lines must be those of the file on disk. */
export function saveCited(project: ProjectModel, citation: string): Promise<void> {
  return save(project, unsavedAmong(project, [parseCitation(citation).path]));
}

/** Where a line of the file on disk stands in its unsaved buffer. */
export async function placeInBuffer(project: ProjectModel, place: FilePlace): Promise<FilePlace> {
  const [document] = unsavedAmong(project, [place.path]);
  if (!document || !place.line) return place;
  const linesOf = (text = ''): string[] => text.split(/\r?\n/);
  const { index } = await follow(linesOf(readText(document.uri.fsPath)), linesOf(document.getText()), place.line - 1);
  return { ...place, line: index + 1 };
}

async function restoredPaths(request: Request): Promise<string[]> {
  const { id, file } = request.input as { id: string; file?: string | string[] };
  if (file?.length) return [file].flat();
  const { snapshots } = await read<{ snapshots: ListedSnapshot[] }>(request, 'listSnapshots');
  return snapshots.flatMap((snapshot) => (snapshot.id === id ? [...snapshot.files, ...snapshot.tasks] : []));
}

function unsavedAmong(project: ProjectModel, paths: string[]): TextDocument[] {
  return unsavedDocuments(project, 'all').filter(({ uri }) =>
    paths.some((path) => isCovered(project.pathOf(uri) ?? '', path)),
  );
}

async function save(project: ProjectModel, documents: TextDocument[]): Promise<void> {
  for (const document of workspace.isTrusted ? documents : []) {
    const attempt = async (): Promise<boolean> => (await document.save()) || !document.isDirty;
    // The editor's own automatic save cancels one that it overtakes.
    if ((await attempt()) || (await attempt())) continue;
    const path = project.pathOf(document.uri);
    throw new LeftoffError(
      'failed',
      t`${path ?? ''} has edits that could not be saved. Save or revert it, then try again.`,
    );
  }
}

/** Where an element of `before` went. If it was changed, that is certain only where as many came as went. */
async function follow(
  before: string[],
  after: string[],
  wanted: number,
): Promise<{ index: number; isCertain: boolean }> {
  const { diffArrays } = await import('diff');
  const changes = diffArrays(before, after, { timeout: 40 }) ?? [];
  let [from, to] = [0, 0];
  for (const [at, { added, removed, count }] of changes.entries()) {
    if (!added && wanted < from + count) {
      const next = changes[at + 1];
      const room = removed ? (next?.added ? next.count : 0) : count;
      return { index: to + Math.min(wanted - from, Math.max(0, room - 1)), isCertain: room === count };
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return { index: wanted, isCertain: false };
}
