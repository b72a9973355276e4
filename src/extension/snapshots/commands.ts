import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import { LeftoffError } from '../../core/base/errors';
import { count, listSome } from '../../core/base/text';
import { ago, localMinute } from '../../core/base/time';
import type { Outcome } from '../../core/operation';
import type { ListedSnapshot } from '../../core/snapshots/list';
import { describeTrigger } from '../../core/snapshots/manifest';
import { offerUndo } from '../commands/follow-ups';
import { type Choice, choose } from '../commands/prompts';
import type { Request } from '../commands/request';
import { firstSentence } from '../commands/sentences';
import { inert, tellQuietly } from '../messages';
import { openFile } from '../projects/files';
import { comparedFile, compareWithSnapshot } from './comparison';

export function snapshotChoice({ id, at, trigger, branch, files, worktree }: ListedSnapshot): Choice<string> {
  return {
    value: id,
    label: `${ago(at, new Date())}: ${describeTrigger(trigger)}`,
    description: [localMinute(new Date(at)), branch, worktree].filter(Boolean).join(' · '),
    detail: files.length > 0 ? `${count(files.length, 'file')}: ${listSome(files, 5)}` : t`No uncommitted work`,
  };
}

export async function presentDifferences(
  { project, title, input }: Request,
  { data: { id, files, clean } }: Outcome<{ id: string; files: string[]; clean: string[] }>,
): Promise<void> {
  if (!files[0]) return void window.showInformationMessage(t`Nothing differs from that snapshot.`);
  const staged = input.staged === true;
  // A file that had no changes then is turned back only by itself.
  const kept = files.filter((file) => !clean.includes(file)).length;
  const path = files[1]
    ? await choose<string | undefined>(title, t`Which file?`, [
        ...files.map((file) => ({ value: file, label: file, icon: 'diff' })),
        ...(kept > 0 ? [{ value: undefined, label: t`Restore all ${kept} files…`, icon: 'discard' }] : []),
      ])
    : files[0];
  if (path) await compareWithSnapshot(project, { id, path, staged });
  else await commands.executeCommand('leftoff.restoreSnapshot', { root: project.root, input: { ...input, id } });
}

/** A conflict must not pass as quietly as a clean restore does. */
export async function presentRestore(
  request: Request,
  { data, text }: Outcome<{ files: string[]; undo: string | null; undoFiles?: string[]; conflicts?: string[] }>,
): Promise<void> {
  const [path] = data.conflicts ?? [];
  const message = data.files[0] ? t`Restored ${count(data.files.length, 'file')}.` : firstSentence(text);
  if (data.undoFiles?.length)
    offerUndo(request, message, { id: data.undo, file: data.undoFiles, exact: true, yes: true });
  else tellQuietly(message);
  if (!path) return;
  void window.showWarningMessage(
    inert(t`The restore left conflicts for you to settle: ${listSome(data.conflicts ?? [], 5)}.`),
  );
  await openFile(request.project, { path });
}

/** Restores from the comparison in the active tab, and closes it, as its two sides are then the same. */
export async function restoreCompared(extent: 'file' | 'all'): Promise<unknown> {
  const [compared, tab] = [comparedFile(), window.tabGroups.activeTabGroup.activeTab];
  if (!compared || !tab) throw new LeftoffError('bad-input', t`Run "Compare with Snapshot" and choose a file first.`);
  const { root, id, path, staged } = compared;
  const input = extent === 'file' ? { id, staged, file: [path], exact: true } : { id, staged };
  const restored = await commands.executeCommand('leftoff.restoreSnapshot', { root, input });
  if (restored && tab.group.tabs.includes(tab)) await window.tabGroups.close(tab);
  return restored;
}
