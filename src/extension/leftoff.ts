import { Disposable, type ExtensionContext } from 'vscode';
import { McpProvider } from './agents/mcp-provider';
import type { Background } from './background/background';
import type { Services } from './commands/request';
import { publishContextKeys } from './context-keys';
import { Documents } from './documents';
import { Problems } from './findings/problems';
import { Job } from './job';
import { TimelinePanel } from './journal/timeline-panel';
import { LanguageFeatures } from './language-features';
import { CitedLineMarks } from './memory/cited-lines';
import { log } from './messages';
import { Projects } from './projects/projects';
import { BriefPanel } from './resume/brief-panel';
import { StatusItem } from './resume/status-item';
import { keepSessionsOf } from './sessions/keeper';
import { serveSnapshots } from './snapshots/comparison';
import { BackgroundSync } from './sync/background-sync';
import { WaitingItem } from './travel/waiting-item';
import { Views } from './views/views';
import { AutoSave } from './work/auto-save';
import { offerTaskOnNewBranch } from './work/new-branch';
import { TerminalTrail } from './work/terminal';
import { Trail } from './work/trail';

/** Makes the extension's parts, and ends them. */
export class Leftoff implements Services {
  readonly projects: Projects;
  readonly trail: Trail;
  readonly views: Views;
  readonly status: StatusItem;
  readonly waiting: WaitingItem;
  readonly timeline: TimelinePanel;
  readonly brief: BriefPanel;
  readonly documents = new Documents();
  readonly mcp: McpProvider;
  readonly sync: BackgroundSync;
  /** The agents' hooks run from a copy of the extension's code, which an update leaves behind. */
  readonly runtimeJob = new Job("Updating the agents' runtime", 3000, async () => {
    if (await this.background.core('updateRuntime')) log.info("Updated the agents' runtime");
  });
  private readonly language: LanguageFeatures;
  private readonly parts: Disposable;

  constructor(
    context: ExtensionContext,
    private readonly background: Background,
    activatedAt: number,
  ) {
    this.projects = new Projects(background.core);
    this.timeline = new TimelinePanel(this.projects, context.workspaceState);
    this.trail = new Trail(this.projects);
    const terminals = new TerminalTrail(this.projects);
    this.brief = new BriefPanel(this.projects, this.trail, terminals);
    this.status = new StatusItem(this.projects);
    this.waiting = new WaitingItem(this.projects);
    this.views = new Views(this.projects, activatedAt);
    this.language = new LanguageFeatures(context, this.projects);
    this.mcp = new McpProvider(context, this.projects);
    this.sync = new BackgroundSync(this.background.core, context.secrets, this.projects);
    this.runtimeJob.schedule();
    this.parts = Disposable.from(
      this.runtimeJob,
      this.mcp,
      this.sync,
      new AutoSave(this.projects, this.trail),
      new Problems(this.projects),
      new CitedLineMarks(this.projects),
      offerTaskOnNewBranch(this.projects),
      keepSessionsOf(this.projects),
      publishContextKeys(this.projects, context.storageUri),
      serveSnapshots(this.projects),
      this.documents,
      this.brief,
      this.timeline,
      this.status,
      this.waiting,
      this.views,
      this.trail,
      terminals,
      this.projects,
    );
  }

  async runCommand(command: string, argument: unknown): Promise<unknown> {
    return (await import('./commands/run')).runCommand(this, command, argument);
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.trail.flush(), this.language.stop()]);
    this.parts.dispose();
    await this.background.stop();
    log.dispose();
  }
}
