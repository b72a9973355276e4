import { t } from '@vscode/l10n';
import { Disposable, ViewColumn, type WebviewPanel, window } from 'vscode';
import { Job } from '../job';
import { log, showFailure } from '../messages';
import { type FilePlace, openFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import type { TerminalTrail } from '../work/terminal';
import type { Trail } from '../work/trail';
import type { Visit } from './visit';

const VIEW_TYPE = 'leftoff.brief';

/** The one tab that shows the brief. While it can be seen, it follows the project. */
export class BriefPanel implements Disposable {
  panel?: WebviewPanel;
  visit?: Visit;
  private isStale = false;
  private readonly job = new Job('Renewing the brief', 1000, () => this.renew());
  private readonly listeners: Disposable;

  constructor(
    projects: Projects,
    private readonly trail: Trail,
    terminals: TerminalTrail,
  ) {
    let hadFocus = window.state.focused;
    this.listeners = Disposable.from(
      // A brief of the last window is out of date. A tab that is not restored at all would leave an empty column.
      window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel: async (panel) => panel.dispose() }),
      projects.onDidChange(({ part, project }) => {
        if (this.visit && !projects.all.includes(this.visit.project)) this.panel?.dispose();
        // The leave point moves with each key, and typing must start no git.
        if (project !== this.visit?.project || part === 'leftAt') return;
        if (part === 'state') void this.job.run();
        else this.job.schedule();
      }),
      terminals.onDidRecord((project) => project === this.visit?.project && this.job.run()),
      window.onDidChangeWindowState(({ focused }) => {
        // Its times have aged.
        if (focused && !hadFocus) this.job.schedule();
        hadFocus = focused;
      }),
    );
  }

  /** Shows the brief, and beside it the files at their cursors. */
  async show(project: ProjectModel, taskId?: string): Promise<void> {
    await this.trail.flush();
    const [page, { Visit }] = await Promise.all([project.core('readPage', project.caller, taskId), import('./visit')]);
    const visit = new Visit(project, page, taskId);
    const [first, ...rest] = visit.places().toReversed();
    // An empty window has no second column, and a tab that is moved there later is a preview, which a click replaces.
    if (first && !window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) await reopen(project, first);
    else if (first) rest.unshift(first);
    const panel = this.panel ?? this.open();
    this.visit = visit;
    panel.title = t`Brief: ${project.name}`;
    panel.webview.html = visit.document();
    for (const place of rest) await reopen(project, place);
    if (this.panel === panel && !panel.visible) panel.reveal(ViewColumn.Two, true);
  }

  /** Called once the task is resumed. */
  async settle(): Promise<void> {
    const { visit } = this;
    await this.job.run();
    visit?.settle();
  }

  dispose(): void {
    for (const part of [this.panel, this.listeners, this.job]) part?.dispose();
  }

  private open(): WebviewPanel {
    const place = { viewColumn: ViewColumn.Two, preserveFocus: true };
    const options = { enableFindWidget: true, enableScripts: true, enableForms: false, localResourceRoots: [] };
    const panel = window.createWebviewPanel(VIEW_TYPE, t`Brief`, place, options);
    // A page that was hidden loads its first version again, and then says that it is ready.
    panel.webview.onDidReceiveMessage(({ key }: { key?: string }) => (key ? this.act(key) : this.post()));
    panel.onDidChangeViewState(() => panel.visible && this.isStale && this.job.run());
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.visit = undefined;
    });
    this.panel = panel;
    return panel;
  }

  private async act(key: string): Promise<void> {
    const column = this.panel?.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    await this.visit?.act(key, column, () => this.job.run()).catch((error) => showFailure(t`Brief`, error));
  }

  private async renew(): Promise<void> {
    const { visit } = this;
    this.isStale = !this.panel?.visible && Boolean(visit?.isSettled);
    if (!visit || this.isStale) return;
    await this.trail.flush();
    await visit.renew();
    this.post();
  }

  private post(): void {
    if (this.visit) void this.panel?.webview.postMessage(this.visit.message());
  }
}

/** A file that has gone does not keep the others shut. */
function reopen(project: ProjectModel, place: FilePlace): Promise<void> {
  return openFile(project, place, { viewColumn: ViewColumn.One, preview: false }).catch((error: Error) =>
    log.info(`Not reopened: ${error.message}`),
  );
}
