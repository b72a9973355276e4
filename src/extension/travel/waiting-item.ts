import { t } from '@vscode/l10n';
import { Disposable, StatusBarAlignment, window, workspace } from 'vscode';
import { ago } from '../../core/base/time';
import { Job } from '../job';
import { inertLine } from '../messages';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';

const LOOK_AT_MOST_EVERY = 20_000;

/** Says what another machine has sent. It looks when the window gains focus, where the user has asked for that. */
export class WaitingItem implements Disposable {
  readonly item = window.createStatusBarItem('waiting', StatusBarAlignment.Left);
  readonly job = new Job('Looking for work from other machines', 1000, () => this.look());
  private shown?: ProjectModel;
  private lookedAt = 0;
  private readonly parts: Disposable;

  constructor(private readonly projects: Projects) {
    this.item.name = t`Leftoff: Other Machines`;
    const lookIfDue = (): unknown => Date.now() - this.lookedAt > LOOK_AT_MOST_EVERY && this.job.schedule();
    this.parts = Disposable.from(
      this.item,
      this.job,
      window.onDidChangeWindowState(({ focused }) => focused && lookIfDue()),
      projects.onDidChange(({ part }) => part === 'state' && this.lookedAt === 0 && lookIfDue()),
    );
  }

  clear(project: ProjectModel): void {
    if (project === this.shown) this.item.hide();
  }

  dispose(): void {
    this.parts.dispose();
  }

  private async look(): Promise<void> {
    this.lookedAt = Date.now();
    for (const project of workspace.isTrusted ? this.projects.all : []) {
      const work = await project.core('lookForWork', project.caller);
      if (!work) continue;
      const [machine, when] = [inertLine(work.machine, 30), ago(work.at, new Date())];
      this.shown = project;
      this.item.text = `$(cloud-download) ${t`Work from ${machine}`} · ${when}`;
      this.item.tooltip = t`${project.name}: ${machine} sent ${work.branch ?? 'HEAD'} ${when}. Click to see what it holds.`;
      this.item.command = {
        title: t`Continue from Another Machine`,
        command: 'leftoff.pull',
        arguments: [{ root: project.root }],
      };
      return this.item.show();
    }
    this.item.hide();
  }
}
