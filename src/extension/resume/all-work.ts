import { t } from '@vscode/l10n';
import { commands, Uri, workspace } from 'vscode';
import type { WorkRow } from '../../core/task/commands/all-work';
import { cancelBecause, choose } from '../commands/prompts';
import type { Services } from '../commands/request';
import { openFile } from '../projects/files';

const ICONS: Record<WorkRow['kind'], string> = {
  agents: 'hubot',
  tasks: 'target',
  worktrees: 'repo',
  finished: 'pass',
};

/** Work in this window is resumed. Any other opens beside the work that is going on here. */
export async function showAllWork({ sync: { core }, projects, documents }: Services): Promise<void> {
  const choices = (await core('readAllWork')).map((value) => {
    const { title, about, next, root, group, kind } = value;
    return { value, label: title, description: about, detail: next ?? root, group, icon: ICONS[kind] };
  });
  if (choices.length === 0) cancelBecause(t`No project has an open task.`);
  const { kind, id, title, root, path } = await choose(t`All My Work`, t`Where do you want to go on?`, choices);
  const project = projects.all.find((open) => open.root === root);
  if (kind === 'finished') {
    const caller = { folder: root, surface: 'editor', isTrusted: workspace.isTrusted } as const;
    const { text } = await core('invoke', caller, 'show', { task: id });
    await documents.show(`${title}.md`, text);
  } else if (!project) {
    const forceNewWindow = Boolean(workspace.workspaceFolders?.length);
    await commands.executeCommand('vscode.openFolder', Uri.file(root), { forceNewWindow });
  } else if (path && project.task?.id !== id) await openFile(project, { path });
  else await commands.executeCommand('leftoff.resume', { root });
}
