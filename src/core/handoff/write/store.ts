/** Writes or updates a task's handoff. */

import { posix } from 'node:path';
import { inEnglish } from '../../base/locale';
import type { Transaction } from '../../base/store/transaction';
import { slug } from '../../base/text';
import { localDate } from '../../base/time';
import type { Context } from '../../operation';
import { isLive } from '../../task/item';
import { Redactor } from '../../task/redact';
import type { Task } from '../../task/tasks';
import { freePath, publicTitle } from '../names';
import { findStamp, type HandoffStamp, stampComment } from '../stamp';
import { mergeDocument } from './merge';
import { renderHandoff } from './render';
import type { WorkState } from './work-state';

export function newHandoffPath(context: Context, task: Task, folder: string): string {
  const name = slug(new Redactor(context, task).text(publicTitle(task)));
  return freePath(context.project, folder, `${localDate(context.now)}-${name}`, '-handoff');
}

export function storeHandoff(
  context: Context,
  transaction: Transaction,
  task: Task,
  work: WorkState,
  path: string,
): void {
  const present = transaction.read(path) ?? '';
  const old = findStamp(present);
  const date = /^\d{4}-\d\d-\d\d/.exec(posix.basename(path))?.[0] ?? localDate(context.now);
  const { text, commands } = inEnglish(() => renderHandoff(context, task, work, { path, date }));
  const { splices, keys } = mergeDocument(present, old?.stamp.lines ?? '', text);
  const retired = task.items.filter((item) => item.kind !== 'step' && !isLive(item));
  const stamp: HandoffStamp = {
    task: task.id,
    at: context.now.toISOString(),
    commit: work.status.commit,
    startCommit: /^[0-9a-f]{7,64}$/.exec(task.record?.startCommit ?? '')?.[0],
    withPatch: Boolean(work.patch),
    commands,
    retired: retired.map(({ id, supersededBy }) => [id, /^\w+$/.exec(supersededBy ?? '')?.[0] ?? null]),
    lines: keys,
  };
  const comment = stampComment(stamp);
  const stamping = old ? { from: old.from, to: old.to, text: comment } : { from: 0, to: 0, text: `\n${comment}\n` };
  transaction.splice(path, [...splices, stamping]);
}
