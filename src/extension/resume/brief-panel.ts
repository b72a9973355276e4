import { t } from '@vscode/l10n';
import { type Disposable, ViewColumn, type WebviewPanel, window } from 'vscode';
import { log } from '../messages';
import { type FilePlace, openFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';

const VIEW_TYPE = 'leftoff.brief';

/** The one tab that shows the brief. */
export class BriefPanel implements Disposable {
  panel?: WebviewPanel;
  private shown?: { project: ProjectModel; subject: string };
  /** A brief of the last window is out of date. A tab that is not restored at all would leave an empty column. */
  private readonly closer = window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: async (panel) => panel.dispose(),
  });

  /** Shows the brief, and beside it the files at their cursors, the last used in front. */
  async show(project: ProjectModel, page: string, places: FilePlace[]): Promise<void> {
    const [first, ...rest] = places.toReversed();
    // An empty window has no second column, and a tab that is moved there later is a preview, which a click replaces.
    if (first) await reopen(project, first);
    const panel = this.panel ?? this.open();
    this.draw(project, page);
    for (const place of rest) await reopen(project, place);
    if (this.panel === panel && !panel.visible) panel.reveal(ViewColumn.Two, true);
  }

  /** Leaves the tab where it is, and a closed one closed. */
  draw(project: ProjectModel, page: string): void {
    if (!this.panel) return;
    this.panel.title = t`Brief: ${project.name}`;
    this.panel.webview.html = page;
    this.shown = { project, subject: subjectOf(project) };
  }

  /** Smaller changes leave a brief as it is, since only it tells what happened while the user was away. */
  isOutdated(project: ProjectModel): boolean {
    return this.shown?.project === project && this.shown.subject !== subjectOf(project);
  }

  dispose(): void {
    this.panel?.dispose();
    this.closer.dispose();
  }

  private open(): WebviewPanel {
    const place = { viewColumn: ViewColumn.Two, preserveFocus: true };
    const options = {
      enableFindWidget: true,
      enableForms: false,
      enableCommandUris: ['leftoff.applyFix'],
      localResourceRoots: [],
    };
    this.panel = window.createWebviewPanel(VIEW_TYPE, t`Brief`, place, options);
    this.panel.onDidDispose(() => {
      this.panel = undefined;
      this.shown = undefined;
    });
    return this.panel;
  }
}

function subjectOf({ task }: ProjectModel): string {
  return task ? `${task.id} ${Boolean(task.goal.text)}` : '';
}

/** A file that has gone does not keep the others shut. */
function reopen(project: ProjectModel, place: FilePlace): Promise<void> {
  return openFile(project, place, { viewColumn: ViewColumn.One, preview: false }).catch((error: Error) =>
    log.info(`Not reopened: ${error.message}`),
  );
}
