import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { transact } from '../../base/store/transaction';
import { slug } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { refreshIndex } from '../index-file';
import { TOPIC_FILE } from '../names';
import { cardPath, findTopic } from '../store';
import { planTopic } from '../write';

export async function initTopic(
  { title, topic: id = slug(title), desc }: { title: string; topic?: string; desc?: string },
  context: Context,
): Promise<Outcome<{ id: string; path: string }>> {
  const { project } = context;
  const path = await transact(project, (transaction) => {
    const existing = findTopic(project, id);
    if (existing && transaction.read(cardPath(project, existing)) !== undefined) {
      throw new LeftoffError('failed', t`The topic "${id}" exists already, in ${existing}.`);
    }
    const folder = planTopic(context, transaction, id, title, desc);
    refreshIndex(project, transaction, folder);
    return `${folder}/${TOPIC_FILE}`;
  });
  return { data: { id, path }, text: t`Made the topic ${id} in ${path}.` };
}
