import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { commands, Disposable, ViewColumn, type WebviewPanel, window } from 'vscode';
import { attempt } from '../../core/base/attempt';
import { Job } from '../job';
import { log, showFailure } from '../messages';
import { existingFile, type FilePlace, openFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import type { TerminalTrail } from '../work/terminal';
import type { Trail } from '../work/trail';
import { pageDocument } from './page/document';
import type { Visit } from './visit';

const VIEW_TYPE = 'leftoff.brief';
/** The files wait no longer for a page that does not start. */
const PAGE_START = 1000;

/** The one tab that shows the brief. While it can be seen, it follows the project. */
export class BriefPanel implements Disposable {
  panel?: WebviewPanel;
  visit?: Visit;
  private isStale = false;
  private started?: Promise<unknown>;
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
        // Neither typing, which moves the leave point, nor waiting may start git.
        if (project !== this.visit?.project || part === 'leftAt' || part === 'ages') return;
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

  /** Shows the brief, and then beside it the files at their cursors. */
  async show(project: ProjectModel, taskId?: string): Promise<void> {
    // The editor takes longer to start a page than the brief takes to read, so both begin now.
    const panel = this.panel ?? this.open();
    panel.title = t`Brief: ${project.name}`;
    if (!panel.visible) panel.reveal(undefined, true);
    const reading = this.trail.flush().then(() => project.core('readPage', project.caller, taskId));
    const [page, { Visit }] = await Promise.all([reading, import('./visit')]).catch((error) => {
      if (!this.visit) panel.dispose();
      throw error;
    });
    const visit = new Visit(project, page, taskId);
    if (this.panel === panel) this.visit = visit;
    this.post();
    // Opening a file keeps the window busy, and the page would have to wait for it.
    await Promise.race([this.started, sleep(PAGE_START)]);
    // A file that has gone does not keep the others shut.
    const places = visit.places().filter(({ path }) => attempt(() => existingFile(project, path)));
    if (places.length > 0 && this.panel?.viewColumn === ViewColumn.One) await makeRoomOnTheLeft(this.panel);
    for (const place of places.toReversed()) await reopen(project, place);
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
    panel.webview.html = pageDocument();
    this.started = new Promise((resolve) => panel.webview.onDidReceiveMessage(resolve));
    // A page starts empty, also after it was hidden, and then says that it is ready.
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

/** A window that was empty has one column, and the page is in it. */
async function makeRoomOnTheLeft(panel: WebviewPanel): Promise<void> {
  if (window.tabGroups.all.flatMap(({ tabs }) => tabs).length > 1) panel.reveal(ViewColumn.Two, true);
  else await commands.executeCommand('workbench.action.newGroupLeft');
}

function reopen(project: ProjectModel, place: FilePlace): Promise<void> {
  return openFile(project, place, { viewColumn: ViewColumn.One, preview: false }).catch((error: Error) =>
    log.info(`Not reopened: ${error.message}`),
  );
}
