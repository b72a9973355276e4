import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded } from '../base/errors';
import { isMadeHere, ownCommands } from '../base/git/own-commands';
import type { ChangedFile } from '../base/git/status';
import { contentHash } from '../base/hash';
import { pathsOf } from '../base/paths';
import { worktreeFolder } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { readDisposableJson, writeDisposableJson } from '../base/store/user-file';
import { oneLine } from '../base/text';

/** Hooks and filters that came with a copied repository run only once the user has seen them. A yes holds until they change. */
export async function confirmGitCommands(project: Project, files: readonly ChangedFile[], yes: boolean): Promise<void> {
  if (files.length === 0 || (await isMadeHere(project.root))) return;
  const commands = await ownCommands(project.root, pathsOf(files));
  const path = join(worktreeFolder(project, 'data'), 'git-commands.json');
  const hash = contentHash(JSON.stringify(commands));
  if (commands.length === 0 || readDisposableJson(path) === hash) return;
  const list = commands.map(({ name }) => `- ${oneLine(name)}`).join('\n');
  if (!yes) {
    throw new ConfirmationNeeded(
      t`This repository seems to be unpacked or copied. Git may run what its own hooks and settings name:\n${list}\nGo ahead only if you trust them. You are asked again when they change.`,
    );
  }
  writeDisposableJson(path, hash);
}
