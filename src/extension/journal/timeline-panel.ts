import { t } from '@vscode/l10n';
import { type Disposable, ViewColumn, type WebviewPanel, window } from 'vscode';
import type { OpenRequest } from '../../core/journal/timeline/model';
import { showFailure } from '../messages';
import { withProgress } from '../progress';
import { openFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';

/** The one tab that shows a timeline. It writes no file. */
export class TimelinePanel implements Disposable {
  private panel?: WebviewPanel;

  async show(project: ProjectModel): Promise<void> {
    const html = await withProgress(t`Timeline`, () => project.core('timelinePage', project.caller), {
      isDroppable: true,
    });
    const column = this.panel?.viewColumn ?? ViewColumn.Active;
    this.dispose();
    // The filters and the place in the list outlive a look at a file.
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [], retainContextWhenHidden: true };
    const panel = window.createWebviewPanel('leftoff.timeline', t`Timeline: ${project.name}`, column, options);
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

  dispose(): void {
    this.panel?.dispose();
  }
}
