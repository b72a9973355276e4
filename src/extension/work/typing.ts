import { Disposable, type TextDocument, type Uri, window, workspace } from 'vscode';
import { MINUTE } from '../../core/base/time';
import type { Typing } from '../../core/trail/edits';
import { MAX_QUOTED_SIZE } from '../../core/trail/limits';
import type { ProjectModel } from '../projects/project-model';

/** After a longer pause, typing in the same place is a new edit. */
const PAUSE = 10 * MINUTE;

export interface WorkFile {
  project: ProjectModel;
  path: string;
}

/** A document that has been shown. Its texts are missing where it is too large. */
interface Watched extends WorkFile {
  mayQuote: Promise<boolean>;
  /** The version that edits are compared with, and when it was taken. */
  before?: string;
  since: string;
  saved?: string;
  last?: string;
  lastAt: number;
  commit?: string;
  /** Since the last report: whether its text changed, and whether it had unsaved edits. */
  hasChanged: boolean;
  wasDirty: boolean;
}

/** Keeps the text that each file had before someone typed in it. A key press only sets two flags. */
export class TypingWatcher implements Disposable {
  private readonly watched = new Map<TextDocument, Watched>();
  private readonly listeners = Disposable.from(
    window.onDidChangeVisibleTextEditors(() => this.watchVisible()),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const file = this.watched.get(document);
      if (!file) return;
      file.hasChanged ||= contentChanges.length > 0;
      file.wasDirty ||= document.isDirty;
      if (file.hasChanged) this.onChange(file.project);
    }),
    workspace.onDidSaveTextDocument((document) => {
      const file = this.watched.get(document);
      if (file) Object.assign(file, { saved: textOf(document), mayQuote: mayQuote(file) });
    }),
    workspace.onDidCloseTextDocument((document) => {
      const file = document.isClosed ? this.watched.get(document) : undefined;
      if (!file) return;
      file.hasChanged ||= file.last !== file.saved;
      if (file.hasChanged) this.onChange(file.project);
      else this.watched.delete(document);
    }),
  );

  /** `onChange` also hears of a file that was reloaded from the disk, which is no sign of work. */
  constructor(
    private readonly fileOf: (uri: Uri) => WorkFile | undefined,
    private readonly onChange: (project: ProjectModel) => void,
  ) {}

  watchVisible(): void {
    for (const { document } of window.visibleTextEditors) {
      const file = !this.watched.has(document) && workspace.isTrusted && this.fileOf(document.uri);
      if (!file) continue;
      const text = textOf(document);
      const flags = { hasChanged: false, wasDirty: false };
      this.watched.set(document, { ...file, ...startingAt(text), ...flags, saved: text, mayQuote: mayQuote(file) });
    }
  }

  /** What was typed in the project since the last call. */
  take(project: ProjectModel, cursorOf: (uri: Uri) => number): Promise<Typing[]> {
    const changed = [...this.watched].filter(([, file]) => file.project === project && file.hasChanged);
    const typings = changed.flatMap(([document, file]) => {
      if (document.isClosed) this.watched.delete(document);
      // Edits that were not saved have gone with their tab.
      const after = document.isClosed ? file.saved : textOf(document);
      const commit = project.state?.head.commit;
      const isReloaded = !file.wasDirty && (after === undefined || after !== file.saved);
      if (isReloaded) Object.assign(file, startingAt(after), { saved: after });
      else if (file.commit !== commit || Date.now() - file.lastAt > PAUSE) Object.assign(file, startingAt(file.last));
      Object.assign(file, { last: after, lastAt: Date.now(), commit, hasChanged: false, wasDirty: false });
      if (isReloaded) return [];
      const { path, since, before } = file;
      const texts = before === undefined || after === undefined ? undefined : { before, after };
      const caret = cursorOf(document.uri);
      return file.mayQuote.then((isAllowed) => ({ path, since, caret, texts: isAllowed ? texts : undefined }));
    });
    return Promise.all(typings);
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

function startingAt(text: string | undefined): Pick<Watched, 'before' | 'since' | 'last' | 'lastAt'> {
  return { before: text, since: new Date().toISOString(), last: text, lastAt: Date.now() };
}

/** Git is asked when a file is opened or saved, so that typing starts no process. */
function mayQuote({ project, path }: WorkFile): Promise<boolean> {
  return project.core('mayQuote', project.caller, path).catch(() => false);
}

function textOf(document: TextDocument): string | undefined {
  const size = document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
  return size > MAX_QUOTED_SIZE ? undefined : document.getText();
}
