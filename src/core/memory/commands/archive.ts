import { isUtf8 } from 'node:buffer';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { t } from '@vscode/l10n';
import type { Project } from '../../base/project/project';
import { linkTarget } from '../../base/store/containment';
import { MAX_FILE_BYTES } from '../../base/store/read';
import { type Transaction, transact } from '../../base/store/transaction';
import { utcSecond } from '../../base/time';
import type { Context, Outcome } from '../../operation';
import { parseCard } from '../entries';
import { proveCommitted } from '../git/guard';
import { type PastTopic, pastTopic } from '../git/history';
import { cardPath, readCard, requireTopic } from '../store';
import { changeHeader } from '../write';
import { openTaskWarning } from './describe';

interface ArchiveInput {
  topic: string;
  commit?: string;
  undo: boolean;
}

type Result = Outcome<{ topic: string; status: string; commit?: string }>;

export function archiveTopic(input: ArchiveInput, { project, now }: Context): Promise<Result> {
  if (input.undo) return bringBack(project, input);
  return transact(project, async (transaction) => {
    const folder = requireTopic(project, input.topic);
    const { id: topic, path, status, tasks, archivedCommit } = readCard(project, folder);
    if (status === 'archived') {
      return { data: { topic, status, commit: archivedCommit }, text: t`${topic} is archived already.` };
    }
    const { commit } = await proveCommitted(project, folder, input.commit);
    changeHeader(transaction, path, { status: 'archived', archived_at: utcSecond(now), archived_commit: commit });
    const lines = [
      t`Archived ${topic}. Commit ${commit} holds it, and it can still be read.`,
      ...openTaskWarning(project, tasks),
    ];
    return { data: { topic, status: 'archived', commit }, text: lines.join('\n') };
  });
}

async function bringBack(project: Project, input: ArchiveInput): Promise<Result> {
  const past = await pastTopic(project, input.topic, input.commit);
  return transact(project, (transaction) => {
    const restored = past ? restoreMissing(project, transaction, past) : 0;
    const path = cardPath(project, past?.folder ?? requireTopic(project, input.topic));
    const { id: topic, status } = parseCard(path, transaction.read(path) ?? '');
    const data = { topic, status: 'active', commit: past?.commit };
    if (status !== 'active') {
      changeHeader(transaction, path, { status: 'active', archived_at: undefined, archived_commit: undefined });
    }
    if (past && restored > 0)
      return { data, text: t`Restored ${topic} from commit ${past.commit}. Files: ${restored}.` };
    return { data, text: status === 'active' ? t`${topic} is active already.` : t`${topic} is active again.` };
  });
}

/** A file that is there is never replaced. */
function restoreMissing(project: Project, transaction: Transaction, { folder, files }: PastTopic): number {
  const missing = [...files].filter(([name]) => !existsSync(join(project.root, folder, name)));
  for (const [name, bytes] of missing) {
    const path = `${folder}/${name}`;
    if (isUtf8(bytes) && bytes.length <= MAX_FILE_BYTES) transaction.copy(path, bytes.toString());
    else {
      // A transaction holds only text.
      const target = linkTarget(project.root, join(project.root, path));
      transaction.followUps.push(() => {
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(target, bytes, { flag: 'wx' });
      });
    }
  }
  return missing.length;
}
