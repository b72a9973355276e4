import {
  Disposable,
  EventEmitter,
  type TerminalShellExecution,
  type TerminalShellExecutionEndEvent,
  Uri,
  window,
  workspace,
} from 'vscode';
import type { Execution } from '../../core/trail/terminal';
import { logFailure } from '../messages';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';

const SETTING = 'leftoff.keepTerminalCommands';
/** A test runner's summary stands at the end. */
const READ_OUTPUT = 20_000;
/** The integration of bash, for one, reports a command without the space that it began with. */
const REPORT_SPACE = ['zsh', 'fish', 'pwsh'];

/** Notes the commands that shell integration reports, with their exit codes. */
export class TerminalTrail implements Disposable {
  private readonly records = new EventEmitter<ProjectModel>();
  readonly onDidRecord = this.records.event;
  private readonly tests = new WeakMap<TerminalShellExecution, Promise<Execution['test']>>();
  private readonly listeners = Disposable.from(
    window.onDidStartTerminalShellExecution(({ execution }) => {
      const project = this.placeOf(execution)?.project;
      if (project) this.tests.set(execution, watchTest(project, execution));
    }),
    window.onDidEndTerminalShellExecution((event) =>
      this.record(event).catch((error) => logFailure('Noting a terminal command', error)),
    ),
    workspace.onDidChangeConfiguration(
      (change) =>
        change.affectsConfiguration(SETTING) &&
        this.forget().catch((error) => logFailure('Forgetting the terminal commands', error)),
    ),
  );

  constructor(private readonly projects: Projects) {}

  dispose(): void {
    this.listeners.dispose();
    this.records.dispose();
  }

  /** Nothing for a command that is not to be kept. */
  private placeOf({ commandLine, cwd }: TerminalShellExecution): { project: ProjectModel; folder: string } | undefined {
    if (!cwd || !keepsCommands() || !workspace.isTrusted || !/^\S/.test(commandLine.value)) return undefined;
    // The root itself is no file of the project.
    const inside = Uri.joinPath(Uri.file(cwd.fsPath), '_');
    const project = this.projects.containing(inside);
    return project && { project, folder: project.pathOf(inside)?.slice(0, -2) ?? '' };
  }

  private async record({ execution, exitCode, terminal }: TerminalShellExecutionEndEvent): Promise<void> {
    const place = this.tests.has(execution) && this.placeOf(execution);
    if (!place) return;
    const { project, folder } = place;
    const test = await this.tests.get(execution);
    await project.core('recordCommand', project.caller, {
      command: execution.commandLine.value,
      folder,
      exitCode,
      mayBePrivate: !REPORT_SPACE.includes(terminal.state.shell ?? ''),
      test,
    });
    if (test) void project.findingsJob.run();
    this.records.fire(project);
  }

  private async forget(): Promise<void> {
    for (const project of keepsCommands() ? [] : this.projects.all) {
      await project.core('forgetCommands', project.caller);
      this.records.fire(project);
    }
  }
}

export function keepsCommands(): boolean {
  return workspace.getConfiguration().get(SETTING, true);
}

/** Nothing for a command that runs no tests. */
async function watchTest(project: ProjectModel, execution: TerminalShellExecution): Promise<Execution['test']> {
  // What is printed before this call is lost.
  const chunks = execution.read();
  const point = await project.core('beginTestRun', project.caller, execution.commandLine.value).catch(() => undefined);
  let output = '';
  // The editor holds each chunk until it is read.
  for await (const chunk of chunks) if (point) output = (output + chunk).slice(-READ_OUTPUT);
  return point && { point, output };
}
