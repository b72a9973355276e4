import { ProcessExecution, Task, TaskScope, tasks } from 'vscode';
import type { ProjectModel } from './projects/project-model';

/** In a terminal, where git can ask and explain, and with no shell, so that a branch's name stays a name. */
export function runGit({ root }: ProjectModel, line: string, words: string[]): Promise<boolean> {
  const execution = new ProcessExecution('git', words, { cwd: root });
  const task = new Task({ type: 'process' }, TaskScope.Workspace, line, 'Leftoff', execution);
  return new Promise((resolve, reject) => {
    const listener = tasks.onDidEndTaskProcess(({ execution, exitCode }) => {
      if (execution.task.name !== line) return;
      listener.dispose();
      resolve(exitCode === 0);
    });
    tasks.executeTask(task).then(undefined, reject);
  });
}
