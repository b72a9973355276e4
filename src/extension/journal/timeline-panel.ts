import { t } from '@vscode/l10n';
import { type Disposable, type Memento, ViewColumn, type WebviewPanel, window } from 'vscode';
import type { OpenRequest } from '../../core/journal/timeline/model';
import { logFailure, showFailure } from '../messages';
import { withProgress } from '../progress';
import { openFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';

const VIEW_TYPE = 'leftoff.timeline';

/** The one tab that shows a timeline. It writes no file, and after a reload it is read afresh. */
export class TimelinePanel implements Disposable {
  private panel?: WebviewPanel;
  private readonly restorer = window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: (panel) =>
      this.restore(panel).catch((error) => {
        logFailure('Restoring the timeline', error);
        panel.dispose();
      }),
  });

  /** `memory` keeps which project the tab is about. */
  constructor(
    private readonly projects: Projects,
    private readonly memory: Memento,
  ) {}

  async show(project: ProjectModel): Promise<void> {
    const html = await withProgress(t`Timeline`, () => project.core('timelinePage', project.caller), {
      isDroppable: true,
    });
    const column = this.panel?.viewColumn ?? ViewColumn.Active;
    // The place in the list outlives a look at a file.
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [], retainContextWhenHidden: true };
    this.fill(window.createWebviewPanel(VIEW_TYPE, t`Timeline: ${project.name}`, column, options), project, html);
    await this.memory.update(VIEW_TYPE, project.root);
  }

  /** The tab is left to the editor, which brings it back after a reload. */
  dispose(): void {
    this.restorer.dispose();
  }

  private async restore(panel: WebviewPanel): Promise<void> {
    const project = this.projects.at(this.memory.get(VIEW_TYPE, ''));
    this.fill(panel, project, await project.core('timelinePage', project.caller));
  }

  private fill(panel: WebviewPanel, project: ProjectModel, html: string): void {
    this.panel?.dispose();
    panel.webview.html = html;
    panel.webview.onDidReceiveMessage(({ path, line }: OpenRequest) => {
      const viewColumn = panel.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
      openFile(project, { path, line }, { viewColumn }).catch((error) => showFailure(t`Timeline`, error));
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
    });
    this.panel = panel;
  }
}
