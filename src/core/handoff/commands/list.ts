import { t } from '@vscode/l10n';
import { oneLine } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { findHandoffs, readLocalFiles } from '../read/find';
import { isMerged } from '../read/merged';
import { readRemoteFiles } from '../read/remote';

export interface ListedHandoff {
  /** What `handoff resume` takes. */
  source: string;
  path: string;
  title: string;
  date: string | null;
  branch: string | null;
  /** The remote branch that holds it, unless the work tree does. */
  ref?: string;
  /** Its branch was merged, so it is not offered unasked. */
  merged?: true;
}

export async function listHandoffs(
  _input: object,
  { project }: Context,
): Promise<Outcome<{ handoffs: ListedHandoff[] }>> {
  const listed = (await findHandoffs(project)).map(async (found): Promise<ListedHandoff> => {
    const { source, path, title, date = null, branch = null, ref } = found;
    return { source, path, title, date, branch, ref, merged: (await isMerged(project, found)) || undefined };
  });
  const handoffs = await Promise.all(listed);
  const rows = handoffs.map(
    ({ source, title, date, branch, merged }) =>
      `${[date, oneLine(title), branch && `(${branch})`, merged && t`merged`].filter(Boolean).join('  ')}\n  ${source}`,
  );
  const text =
    rows.length > 0
      ? t`${rows.join('\n')}\nTo take one up: leftoff handoff resume <source>`
      : t`No handoff was found here, or on a remote branch as last fetched.`;
  const unreadable: string[] = [];
  readLocalFiles(project, unreadable);
  const folder = project.settings.handoffFolder;
  if (folder !== false) await readRemoteFiles(project, folder, unreadable);
  return { data: { handoffs }, text: [text, ...unreadable].join('\n') };
}
