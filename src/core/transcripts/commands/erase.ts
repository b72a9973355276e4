import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded, fileError } from '../../base/errors';
import { CACHES } from '../../base/project/folders';
import { answerPath } from '../../base/store/cache';
import { listFolder } from '../../base/store/read';
import { replaceFile } from '../../base/store/user-file';
import type { Context, Outcome } from '../../operation';
import { findTranscripts } from '../find';
import { keptFolder, progressFolder } from '../folders';
import { ERASED_AT, keptTranscripts } from '../kept';
import { GIST_CACHE } from '../model';
import { readRoots } from '../stores/roots';

export async function erasePastSessions(
  { yes }: { yes: boolean },
  { project, now }: Context,
): Promise<Outcome<{ erased: number }>> {
  const folder = keptFolder(project);
  const erased = keptTranscripts(project, () => true).length;
  if (!yes) {
    const last = (await findTranscripts(project)).filter(({ isKept }) => isKept).length;
    throw new ConfirmationNeeded(
      t`This erases Leftoff's copies of past sessions: ${erased}. Of those, the agents no longer have: ${last}.`,
    );
  }
  try {
    // First, so that a reader who runs meanwhile makes no new copy.
    if (listFolder(folder).length > 0) replaceFile(join(folder, ERASED_AT), String(now.getTime()));
    for (const name of listFolder(folder)) if (name.includes('.jsonl')) rmSync(join(folder, name), { force: true });
    rmSync(progressFolder(project), { recursive: true, force: true });
    for (const root of await readRoots(project)) {
      rmSync(CACHES.search.folder({ root }), { recursive: true, force: true, maxRetries: 3 });
      rmSync(answerPath({ root }, GIST_CACHE), { force: true });
    }
  } catch (error) {
    throw fileError('erase', folder, error);
  }
  const rest = t`The agents' own transcripts and the journal are untouched. A session is copied again only if it goes on.`;
  return { data: { erased }, text: `${t`Erased kept sessions: ${erased}.`} ${rest}` };
}
