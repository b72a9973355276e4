import { t } from '@vscode/l10n';
import { commands, Uri, window, workspace } from 'vscode';
import { describeRecent } from '../../core/facts/commands/describe';
import { choose } from '../commands/prompts';
import type { Services } from '../commands/request';
import { openFile } from '../projects/files';

/** A project of this window shows its task. Any other opens beside the work that is going on here. */
export async function openRecentTask({ sync: { core }, projects }: Services): Promise<void> {
  const now = new Date();
  const choices = (await core('readRecentTasks')).map((value) => ({
    value,
    label: value.goal,
    description: describeRecent(value, now),
    detail: value.root,
  }));
  if (!choices[0]) return void window.showInformationMessage(t`No project has an open task.`);
  const { root, path } = await choose(t`Recent Tasks`, t`Choose a task to open its project`, choices);
  const project = projects.all.find((open) => open.root === root);
  const forceNewWindow = Boolean(workspace.workspaceFolders?.length);
  if (project) await openFile(project, { path });
  else await commands.executeCommand('vscode.openFolder', Uri.file(root), { forceNewWindow });
}
