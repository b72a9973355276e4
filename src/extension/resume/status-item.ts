import { t } from '@vscode/l10n';
import { Disposable, StatusBarAlignment, window } from 'vscode';
import { oneLine } from '../../core/base/text';
import { ago, MINUTE } from '../../core/base/time';
import { liveItems } from '../../core/task/item';
import { inertLine } from '../messages';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';

/** A shorter break is part of working, and a time that keeps changing would only distract. */
const SHORT_BREAK = 5 * MINUTE;

/** The next step and how long ago it was left. A click resumes. */
export class StatusItem implements Disposable {
  readonly item = window.createStatusBarItem('resume', StatusBarAlignment.Left);
  private readonly clock = setInterval(() => this.update(), MINUTE);
  private shown?: ProjectModel;
  private readonly listeners: Disposable;

  constructor(private readonly projects: Projects) {
    this.item.name = 'Leftoff';
    this.listeners = Disposable.from(
      projects.onDidChange(({ part }) => part !== 'files' && this.update()),
      window.onDidChangeActiveTextEditor(() => this.update()),
    );
  }

  dispose(): void {
    clearInterval(this.clock);
    this.listeners.dispose();
    this.item.dispose();
  }

  private update(): void {
    const { item, projects } = this;
    const project = projects.likeliest() ?? lastLeft(projects.all);
    if (!project || !(project.state || project.problem)) return void item.hide();
    const { icon, text, tooltip } = describe(project, new Date());
    const lines = [projects.all.length > 1 && project.name, ...tooltip].filter(Boolean);
    item.text = `$(${icon}) ${text}`;
    item.tooltip = lines.join('\n');
    item.accessibilityInformation = { label: `Leftoff. ${lines.join('. ')}`, role: 'button' };
    // Setting a command anew withdraws the old one, and with it a click that is on its way.
    if (project !== this.shown) {
      item.command = { title: t`Resume`, command: 'leftoff.resume', arguments: [{ root: project.root }] };
    }
    this.shown = project;
    item.show();
  }
}

function lastLeft(projects: ProjectModel[]): ProjectModel | undefined {
  const time = ({ state }: ProjectModel): number => Date.parse(state?.leftAt ?? '1970');
  return projects.toSorted((a, b) => Number(!a.task) - Number(!b.task) || time(b) - time(a))[0];
}

function describe(
  { state, task, problem }: ProjectModel,
  now: Date,
): { icon: string; text: string; tooltip: (string | undefined)[] } {
  if (problem) return { icon: 'warning', text: 'Leftoff', tooltip: [problem] };
  const isPaused = task?.status === 'paused';
  const leftAt = state?.leftAt;
  const left = leftAt && (isPaused ? t`paused ${ago(leftAt, now)}` : t`left ${ago(leftAt, now)}`);
  const isAway = leftAt && (isPaused || now.getTime() - Date.parse(leftAt) > SHORT_BREAK);
  const step = task && liveItems(task.items, 'step')[0]?.text;
  const note = task && liveItems(task.items, 'note').at(-1)?.text;
  // A note says more than a goal that was guessed from the branch.
  const subject = step ?? (task?.goal.text ? undefined : note) ?? task?.title;
  const label = subject ? inertLine(subject, 45) : t`Resume`;
  return {
    icon: isPaused ? 'debug-pause' : 'bookmark',
    text: isAway ? `${subject ? t`Resume: ${label}` : label} · ${left}` : label,
    tooltip: [
      task && oneLine(task.title),
      note && t`Note: ${oneLine(note)}`,
      step && t`Next: ${oneLine(step)}`,
      left && t`You ${left}`,
      t`Click to read the brief and reopen your files`,
    ],
  };
}
