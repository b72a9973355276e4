/** The retro of a finished task, from facts only. */

import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { inEnglish } from '../../base/locale';
import { HANDOFF_NAME } from '../../base/project/project';
import { SETTINGS_FILE } from '../../base/project/settings';
import type { Transaction } from '../../base/store/transaction';
import { oneLine, shorten, slug } from '../../base/text';
import { localDate } from '../../base/time';
import type { Context } from '../../operation';
import { sectionName } from '../../task/format/labels';
import { type History, readHistory } from '../../task/history';
import { type ItemKind, liveItems } from '../../task/item';
import { Redactor } from '../../task/redact';
import type { Task } from '../../task/tasks';
import { codeSpan, escapeLine } from '../../text/markdown/inline';
import { type CarriedItem, carriedItems } from '../carried';
import { freePath, publicTitle } from '../names';
import { commitTable, diffstat, itemList, part, statement } from './parts';

/** Returns its path. It never writes over a file. */
export async function writeRetro(context: Context, transaction: Transaction, task: Task): Promise<string> {
  const { project, now } = context;
  const folder = project.settings.retroFolder;
  if (folder === false) {
    throw new LeftoffError(
      'refused',
      t`Retros are switched off: retroFolder is false in ${SETTINGS_FILE}. The task is still open.`,
    );
  }
  const redactor = new Redactor(context, task);
  const title = shorten(oneLine(redactor.text(publicTitle(task))), 100);
  const stem = `${localDate(now)}-${slug(title)}`;
  const path = freePath(project, folder, stem, HANDOFF_NAME.test(`${stem}.md`) ? '-retro' : '');
  const history = await readHistory(project, task);
  const blocks = [
    `# ${localDate(now)} ${escapeLine(title)} — Retro`,
    ...inEnglish(() => body(task, history, redactor)),
  ];
  transaction.write(path, `${blocks.join('\n\n')}\n`);
  return path;
}

function body(task: Task, history: History | undefined, redactor: Redactor): string[] {
  const items = carriedItems(task, redactor);
  const list = (kind: ItemKind): string[] => itemList(liveItems(items, kind));
  const statements = { Goal: task.goal, 'Done when': task.document.doneWhen.text };
  const goal = Object.entries(statements).flatMap(([label, text]) =>
    text ? statement(label, redactor.text(text)) : [],
  );
  const marked = (item: CarriedItem): CarriedItem => (item.superseded ? { ...item, status: 'superseded' } : item);
  return [
    ...part('## Goal', goal),
    `## Commits${task.branch ? ` on ${codeSpan(task.branch)}` : ''} (oldest → newest)`,
    ...commitTable(history, redactor),
    ...diffstat(history),
    ...part('## Done', itemList(items.filter(({ kind, done }) => kind === 'step' && done))),
    ...part('## Not Done', list('step')),
    ...part(`## ${sectionName('decision')}`, itemList(items.filter(({ kind }) => kind === 'decision').map(marked))),
    ...part(`## ${sectionName('attempt')}`, list('attempt')),
    ...part(`## ${sectionName('insight')}`, list('insight')),
    ...part('## Open Risks', list('risk')),
  ];
}
