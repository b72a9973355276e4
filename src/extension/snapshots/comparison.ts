import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { commands, Disposable, TabInputTextDiff, Uri, window, workspace } from 'vscode';
import { existingFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';

const SCHEME = 'leftoff-snapshot';

interface SnapshotFile {
  root: string;
  /** Nothing stands for the empty side of a file that is gone. */
  id?: string;
  path: string;
  staged?: boolean;
}

function addressOf({ path, ...rest }: SnapshotFile): Uri {
  return Uri.from({ scheme: SCHEME, path: `/${path}`, query: JSON.stringify(rest) });
}

function fileAt({ path, query }: Uri): SnapshotFile {
  return { ...JSON.parse(query), path: path.slice(1) };
}

/** Shows the snapshot's version on the left, and the present one on the right. */
export async function compareWithSnapshot(project: ProjectModel, file: Omit<SnapshotFile, 'root'>): Promise<void> {
  const { root } = project;
  const { path } = file;
  const isThere = existsSync(project.uriOf(path).fsPath);
  const present = isThere ? existingFile(project, path) : addressOf({ root, path });
  const title = t`${posix.basename(path)} (snapshot ↔ ${isThere ? t`now` : t`gone`})`;
  await commands.executeCommand('vscode.diff', addressOf({ ...file, root }), present, title);
}

/** The file that the active tab compares, if it is such a tab. */
export function comparedFile(): SnapshotFile | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof TabInputTextDiff && input.original.scheme === SCHEME ? fileAt(input.original) : undefined;
}

export function serveSnapshots(projects: Projects): Disposable {
  let wasComparing = false;
  const followTab = (): void => {
    const isComparing = Boolean(comparedFile());
    if (isComparing !== wasComparing) void commands.executeCommand('setContext', 'leftoff.comparing', isComparing);
    wasComparing = isComparing;
  };
  followTab();
  return Disposable.from(
    window.tabGroups.onDidChangeTabs(followTab),
    window.tabGroups.onDidChangeTabGroups(followTab),
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent(uri) {
        const { root, id, path, staged } = fileAt(uri);
        const project = projects.at(root);
        return id ? project.core('readSnapshotText', project.caller, id, path, staged) : '';
      },
    }),
  );
}
