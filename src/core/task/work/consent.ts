import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded } from '../../base/errors';
import { isMadeHere, ownCommands } from '../../base/git/own-commands';
import type { ChangedFile } from '../../base/git/status';
import { contentHash } from '../../base/hash';
import { pathsOf } from '../../base/paths';
import { worktreeFolder } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { readDisposableJson, writeDisposableJson } from '../../base/store/user-file';
import { oneLine } from '../../base/text';
import type { Outgoing } from './outgoing';

/** One yes answers all questions, so they are asked together. */
export async function confirmStaging(project: Project, { files, question }: Outgoing, yes: boolean): Promise<void> {
  const questions = [question, await askAboutGitCommands(project, files, yes)].filter(Boolean);
  if (questions.length > 0) throw new ConfirmationNeeded(questions.join('\n'));
}

/** Hooks and filters that came with a copied repository run only once the user has seen them. A yes holds until they change. */
async function askAboutGitCommands(
  project: Project,
  files: readonly ChangedFile[],
  yes: boolean,
): Promise<string | undefined> {
  if (files.length === 0 || (await isMadeHere(project.root))) return undefined;
  const commands = await ownCommands(project.root, pathsOf(files));
  const path = join(worktreeFolder(project, 'data'), 'git-commands.json');
  const hash = contentHash(JSON.stringify(commands));
  if (commands.length === 0 || readDisposableJson(path) === hash) return undefined;
  const list = commands.map(({ name }) => `- ${oneLine(name)}`).join('\n');
  if (!yes) {
    return t`This repository seems to be unpacked or copied. Git may run what its own hooks and settings name:\n${list}\nGo ahead only if you trust them. You are asked again when they change.`;
  }
  writeDisposableJson(path, hash);
  return undefined;
}
