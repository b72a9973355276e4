import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { fileError, LeftoffError } from '../../base/errors';
import { linkTarget, pathWithin } from '../../base/store/containment';
import { isInStore } from '../../base/store/locate';
import { assertWritable } from '../../base/store/transaction';
import { replaceFile } from '../../base/store/user-file';
import type { Context, Outcome } from '../../operation';
import { findJournal, journalFolder } from '../folder';
import { prepareJournal } from '../prepare';

interface ExportInput {
  out?: string;
  allBranches: boolean;
  withInput: boolean;
}

export async function exportTimeline(
  input: ExportInput,
  context: Context,
): Promise<Outcome<{ path: string; entries: number }>> {
  const { project, folder } = context;
  assertWritable(project);
  const path = input.out ? resolve(folder, input.out) : join(journalFolder(project), 'timeline.html');
  const target =
    pathWithin(project.root, path) === undefined || (!input.out && isInStore(project, path))
      ? path
      : linkTarget(project.root, path);
  if (existsSync(target) && !/\.html?$/i.test(target)) {
    throw new LeftoffError('refused', t`${target} exists and is no HTML file. Give --out another name.`);
  }
  const { html, entries } = await (await import('./page')).timelinePage(context, input);
  if (entries === 0 && !findJournal(project)) {
    throw new LeftoffError('bad-input', t`There is no journal here. "leftoff agents install" starts one.`);
  }
  if (!input.out) await prepareJournal(project);
  try {
    // The page can be made again and may be over a transaction's limit, so it is simply replaced.
    replaceFile(target, html);
  } catch (error) {
    throw fileError('write', path, error);
  }
  return { data: { path, entries }, text: t`Wrote the timeline to ${path}` };
}
