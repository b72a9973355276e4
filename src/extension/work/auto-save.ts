import { Disposable, type WorkspaceConfiguration, window, workspace } from 'vscode';
import { MINUTE } from '../../core/base/time';
import type { ProjectState } from '../background/state';
import { Job } from '../job';
import { logFailure } from '../messages';
import { unsavedDocuments } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import type { Trail } from './trail';

interface Schedule {
  seen?: ProjectState;
  /** Runs from the first change that no automatic save has covered. */
  timer?: NodeJS.Timeout;
  /** The trigger of each save that is due, by the task's id. */
  due: Map<string, string>;
}

/** Saves the machine's fields on a commit, a change of branch, loss of focus after a change, and during long work. */
export class AutoSave implements Disposable {
  private readonly schedules = new WeakMap<ProjectModel, Schedule>();
  private readonly job = new Job('Saving automatically', 100, () => this.saveWhatIsDue());
  private readonly listeners: Disposable;

  constructor(
    private readonly projects: Projects,
    trail: Trail,
  ) {
    const retry = (): void => {
      if (projects.all.some((project) => this.scheduleOf(project).due.size > 0)) this.job.schedule();
    };
    this.listeners = Disposable.from(
      projects.onDidChange(({ part, project }) => {
        if (project && part === 'state') this.followHead(project);
        if (project && part === 'files') this.noteChange(project);
      }),
      trail.onDidEdit((project) => this.noteChange(project)),
      window.onDidChangeWindowState(({ focused }) => this.followFocus(focused)),
      // A buffer that is saved or reverted reports a change too.
      workspace.onDidChangeTextDocument(retry),
      workspace.onDidCloseTextDocument(retry),
    );
  }

  dispose(): void {
    this.listeners.dispose();
    this.job.dispose();
    for (const project of this.projects.all) clearTimeout(this.scheduleOf(project).timer);
  }

  private scheduleOf(project: ProjectModel): Schedule {
    const schedule = this.schedules.get(project) ?? { due: new Map() };
    this.schedules.set(project, schedule);
    return schedule;
  }

  private followHead(project: ProjectModel): void {
    const schedule = this.scheduleOf(project);
    const [before, now] = [schedule.seen, project.state];
    schedule.seen = now;
    if (!before?.project.git || !now) return;
    if (before.head.branch !== now.head.branch) {
      for (const { task } of [before, now]) this.request(project, 'branch-change', task);
    } else if (before.head.commit !== now.head.commit) this.request(project, 'commit');
  }

  private followFocus(isFocused: boolean): void {
    if (isFocused) return;
    for (const project of this.projects.all) {
      if (this.scheduleOf(project).timer) this.request(project, 'focus-lost');
    }
  }

  private noteChange(project: ProjectModel): void {
    if (!project.task) return;
    const minutes = settingsOf(project).get('minutes', 30);
    this.scheduleOf(project).timer ??= setTimeout(() => this.request(project, 'interval'), minutes * MINUTE);
  }

  private request(project: ProjectModel, trigger: string, task = project.task): void {
    const schedule = this.scheduleOf(project);
    clearTimeout(schedule.timer);
    schedule.timer = undefined;
    if (!task || !workspace.isTrusted || !settingsOf(project).get('enabled')) return;
    schedule.due.set(task.id, trigger);
    this.job.schedule();
  }

  private async saveWhatIsDue(): Promise<void> {
    for (const project of this.projects.all) {
      const { due } = this.scheduleOf(project);
      for (const [taskId, trigger] of due) {
        if (unsavedDocuments(project, 'tasks').length > 0) break;
        due.delete(taskId);
        await project
          .core('autoSave', project.caller, taskId, trigger)
          .catch((error) => logFailure(`Saving ${project.name} automatically`, error));
      }
    }
  }
}

function settingsOf(project: ProjectModel): WorkspaceConfiguration {
  return workspace.getConfiguration('leftoff.autoSave', project.uri);
}
