import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { INTERRUPTION_LOG, inPlaceTaskFolder, type Project, taskFolder } from '../base/project/project';
import { readInProject } from '../base/store/source';
import { savedPath } from '../base/store/spelling';
import type { Transaction } from '../base/store/transaction';
import { oneLine } from '../base/text';
import { parseTypedTime, readableTime } from '../base/time';
import type { Context } from '../operation';
import { escapeLine, unescapeLine } from '../text/markdown/inline';
import { scanLines } from '../text/markdown/lines';
import { cellsOf, tableHeader, tableRow } from '../text/markdown/table';
import { keepTasksPrivate } from './change';

/** The log in the work tree, if there is one. */
export function inPlaceLogPath(project: Project): string | undefined {
  const path = savedPath(project, inPlaceTaskFolder(project), INTERRUPTION_LOG);
  return existsSync(join(project.root, path)) ? path : undefined;
}

function logPath(project: Project): string {
  return inPlaceLogPath(project) ?? savedPath(project, taskFolder(project), INTERRUPTION_LOG);
}

export function logInterruption({ project, now, actor }: Context, transaction: Transaction, reason = ''): void {
  const path = logPath(project);
  keepTasksPrivate(project, transaction, path);
  const text = transaction.read(path) ?? '';
  const { lines, eol } = scanLines(text);
  const lastRow = lines.findLast((line) => line.kind === 'text' && line.text.trimStart().startsWith('|'));
  const title = lines.length === 0 ? [`# Interruption Log — ${escapeLine(project.name)}`] : [];
  const head = lastRow ? [] : [...title, '', ...tableHeader(['When', 'Reason', 'Active session_id'])];
  const row = tableRow([readableTime(now), escapeLine(oneLine(reason)), actor.session ?? '(no-session)']);
  const offset = lastRow?.next ?? text.length;
  const opening = lines.length > 0 && !/[\r\n]/.test(text.charAt(offset - 1)) ? eol : '';
  transaction.splice(path, [{ from: offset, to: offset, text: opening + [...head, row].join(eol) + eol }]);
}

interface Interruption {
  path: string;
  line: number;
  /** As written, and in milliseconds. */
  when: string;
  time: number;
  reason: string;
}

/** The rows that start with a time, in the file's order. */
export function readInterruptions(project: Project): Interruption[] {
  const path = logPath(project);
  return (readInProject(project, path) ?? '').split(/\r\n?|\n/).flatMap((row, index) => {
    const [when = '', reason = ''] = cellsOf(row) ?? [];
    const time = parseTypedTime(when.slice(0, 100))?.getTime();
    return time ? { path, line: index + 1, when, time, reason: unescapeLine(reason) } : [];
  });
}
