import {
  Disposable,
  EventEmitter,
  type Position,
  type Tab,
  TabInputText,
  type TextEditor,
  TextEditorSelectionChangeKind,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { isOwnFile } from '../../core/base/project/project';
import { MINUTE } from '../../core/base/time';
import type { OpenFile, WorkReport } from '../background/work';
import { Job } from '../job';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import { TypingWatcher, type WorkFile } from './typing';

const BY_HAND = [TextEditorSelectionChangeKind.Keyboard, TextEditorSelectionChangeKind.Mouse];
/** Someone who closes their tabs in order to leave may still save, format or write a note. */
const STILL_OPEN = MINUTE;

type Signs = Partial<Pick<WorkReport, 'replacesFiles' | 'isLeaving' | 'hasDiskChanged'>>;

/**
 * Notes the edits, the open files and their cursors while a person works, so that a crash loses none of it.
 * A window that only restores its tabs, or a file that changes on disk, is not work.
 */
export class Trail implements Disposable {
  private readonly edits = new EventEmitter<ProjectModel>();
  readonly onDidEdit = this.edits.event;
  /** By address, the last used last. */
  private readonly cursors = new Map<string, Position>();
  private closed: { uri: Uri; at: number }[] = [];
  /** The projects to report on. One without signs only had a file reloaded or reverted. */
  private readonly due = new Map<ProjectModel, Signs | undefined>();
  private readonly job = new Job('Noting the work', 1000, () => this.record());
  private readonly typing = new TypingWatcher(
    (uri) => this.fileOf(uri),
    (project) => this.note(project),
  );
  private readonly listeners: Disposable;

  constructor(private readonly projects: Projects) {
    for (const editor of [...window.visibleTextEditors, window.activeTextEditor]) this.remember(editor);
    this.listeners = Disposable.from(
      projects.onDidChange(({ part }) => part === 'state' && this.typing.watchVisible()),
      window.onDidChangeActiveTextEditor((editor) => this.remember(editor)),
      window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        this.remember(textEditor);
        if (kind && BY_HAND.includes(kind)) this.noteWork(textEditor.document.uri, {});
      }),
      window.tabGroups.onDidChangeTabs(({ closed }) => {
        const uris = urisOf(closed.filter(({ isPreview }) => !isPreview));
        this.closed = [...this.justClosed(), ...uris.map((uri) => ({ uri, at: Date.now() }))];
      }),
      workspace.onDidChangeTextDocument(
        ({ document }) => document.isDirty && this.noteEdit(document.uri, { replacesFiles: true }),
      ),
      workspace.onDidSaveTextDocument(({ uri }) => this.noteEdit(uri, { hasDiskChanged: true })),
      window.onDidChangeWindowState(({ focused }) => focused || this.job.flush()),
    );
  }

  /** Writes what is waiting, and in any case the files of a project that the user is leaving. */
  flush(left?: ProjectModel): Promise<void> {
    if (left && this.openFiles(left).length > 0) {
      // With every tab closed, the last active one says nothing.
      const isLeaving = this.openFiles(left, []).length > 0;
      this.note(left, { replacesFiles: isLeaving, isLeaving, hasDiskChanged: true });
    }
    return this.job.flush();
  }

  dispose(): void {
    for (const part of [this.listeners, this.typing, this.job, this.edits]) part.dispose();
  }

  private remember(editor: TextEditor | undefined): void {
    if (editor?.document.uri.scheme !== 'file') return;
    const address = editor.document.uri.toString();
    if (editor === window.activeTextEditor) this.cursors.delete(address);
    this.cursors.set(address, editor.selection.active);
  }

  private noteEdit(uri: Uri, signs: Signs): void {
    const project = this.noteWork(uri, signs);
    if (project) this.edits.fire(project);
  }

  private noteWork(uri: Uri, signs: Signs): ProjectModel | undefined {
    const project = this.fileOf(uri)?.project;
    if (project) this.note(project, signs);
    return project;
  }

  private note(project: ProjectModel, signs?: Signs): void {
    const earlier = this.due.get(project);
    this.due.set(project, signs ? { ...earlier, ...signs } : earlier);
    this.job.schedule();
  }

  private async record(): Promise<void> {
    const due = [...this.due].filter(([project]) => this.projects.all.includes(project) && workspace.isTrusted);
    this.due.clear();
    await Promise.all(due.map(([project, signs]) => this.report(project, signs)));
  }

  private async report(project: ProjectModel, signs: Signs | undefined): Promise<void> {
    const files = this.openFiles(project);
    const typings = await this.typing.take(project, (uri) => (this.cursors.get(uri.toString())?.line ?? 0) + 1);
    if (!signs && typings.length === 0) return;
    const { replacesFiles = false, isLeaving = false } = signs ?? {};
    const hasDiskChanged = signs?.hasDiskChanged || project.findingsJob.isScheduled;
    const report = { files, typings, replacesFiles, isLeaving, hasDiskChanged };
    const { leftAt, endsDrift } = await project.core('recordWork', project.caller, report);
    project.noteLeavePoint(leftAt);
    if (endsDrift && project.findings.some(({ code }) => code === 'workspace-drift')) project.findingsJob.schedule();
  }

  private justClosed(): typeof this.closed {
    return this.closed.filter(({ at }) => Date.now() - at < STILL_OPEN);
  }

  /** The last used first. */
  private openFiles(project: ProjectModel, closed = this.justClosed()): OpenFile[] {
    const used = [...this.cursors.keys()];
    const byUse = (uris: Uri[]): [string, Uri][] =>
      uris.map((uri): [string, Uri] => [uri.toString(), uri]).sort(([a], [b]) => used.indexOf(b) - used.indexOf(a));
    const open = urisOf(window.tabGroups.all.flatMap(({ tabs }) => tabs));
    return [...new Map([...byUse(open), ...byUse(closed.map(({ uri }) => uri))])].flatMap(([address, uri]) => {
      const file = this.fileOf(uri);
      const cursor = this.cursors.get(address);
      if (file?.project !== project) return [];
      return cursor ? { path: file.path, line: cursor.line + 1, column: cursor.character + 1 } : { path: file.path };
    });
  }

  /** Nothing for a task file or a commit message, which are about the work. */
  private fileOf(uri: Uri): WorkFile | undefined {
    const project = this.projects.containing(uri);
    const path = project?.pathOf(uri);
    if (!path || !project?.state || path.startsWith('.git/')) return undefined;
    return isOwnFile(project.state.project, path) ? undefined : { project, path };
  }
}

function urisOf(tabs: readonly Tab[]): Uri[] {
  return tabs.flatMap(({ input }) => (input instanceof TabInputText ? input.uri : []));
}
