import { t } from '@vscode/l10n';
import { commands, type Disposable, window, workspace } from 'vscode';
import { quoted } from '../../core/task/quoted';
import type { ProjectState, ShownTask } from '../background/state';
import { inert } from '../messages';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';

/** A task stays on its branch, so cutting a new one empties the views. Only a person knows whether it should follow. */
export function offerTaskOnNewBranch(projects: Projects): Disposable {
  const seen = new WeakMap<ProjectModel, ProjectState | undefined>();
  return projects.onDidChange(({ part, project }) => {
    if (!project || part !== 'state') return;
    const [before, now] = [seen.get(project), project.state];
    seen.set(project, now);
    if (!before?.task || !now?.head.branch || now.task || !workspace.isTrusted) return;
    const isCut = before.head.branch !== now.head.branch && before.head.commit === now.head.commit;
    if (isCut) void offer(project, before.task, now.head.branch);
  });
}

async function offer(project: ProjectModel, { id, title }: ShownTask, branch: string): Promise<void> {
  const question = inert(t`Go on with ${quoted({ text: title })} on ${branch}?`);
  const isWanted = await window.showInformationMessage(question, t`Bring the Task Along`);
  // The question may have waited through another change of branch.
  if (!isWanted || project.state?.head.branch !== branch) return;
  await commands.executeCommand('leftoff.switchTask', { root: project.root, input: { id, bring: true } });
}
