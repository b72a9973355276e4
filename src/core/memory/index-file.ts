/** `_index.md` is for people who browse the folder. It is made from the fragments, and nothing is taken from it. */

import { join, posix } from 'node:path';
import { unlessUnreadable } from '../base/errors';
import type { Project } from '../base/project/project';
import { pathWithin } from '../base/store/containment';
import { savedPath } from '../base/store/spelling';
import type { Splice } from '../base/store/splice';
import type { Transaction } from '../base/store/transaction';
import { lineEndOf } from '../text/markdown/lines';
import { type Fragment, inShownOrder, parseFragment } from './entries';
import { writesChinese } from './folder';
import { INDEX_FILE, isFragmentFile, TOMBSTONES_FILE } from './names';
import { withPathsAsCode } from './prose';
import { fragmentFilesBefore, readFragmentsIn } from './store';

/** Above this many fragments, a new one gets its row without the others being read. */
const MOST_REREAD = 80;
const OPENING = /^\uFEFF?# .*\s+> .*/;
/** A title, a notice, a type's heading, a row, or the marker of a merge conflict. */
const MADE_LINE =
  /^\uFEFF?# (工作記憶索引|Work memory index)|^> (機械生成|Made by)|^## \S+\s*$|^[-*+] \*\*.+\*\* —|^([<=>|])\3{6}/;

/** For a command whose point is something else: an index that cannot be read does not stop it. */
export function refreshIndex(project: Project, transaction: Transaction, folder: string): void {
  const index = unlessUnreadable(() => transaction.read(savedPath(project, folder, INDEX_FILE)) ?? '');
  if (index !== undefined) writeIndex(project, transaction, folder);
}

/** The index includes the changes that the transaction has made so far. */
export function writeIndex(project: Project, transaction: Transaction, folder: string): void {
  const path = savedPath(project, folder, INDEX_FILE);
  const before = transaction.read(path) ?? '';
  const names = fragmentFilesBefore(project, transaction, folder);
  const changed = new Map<string, Fragment>();
  for (const change of transaction.changes) {
    const name = pathWithin(join(project.root, folder), change.path) ?? '';
    if (isFragmentFile(name) && !name.includes('/')) {
      changed.set(name, parseFragment(`${folder}/${name}`, change.after ?? ''));
    }
  }
  const [first] = changed;
  const isOneMore = first && changed.size === 1 && !names.includes(first[0]);
  const insertion = isOneMore && names.length > MOST_REREAD && insertRow(before, first[1], names.length);
  if (insertion) transaction.splice(path, [insertion]);
  else {
    const unchanged = names.filter((name) => !changed.has(name));
    const others = readFragmentsIn(project, folder, unchanged);
    const text = indexText(openingOf(project, folder, before), remarksIn(before), [...others, ...changed.values()]);
    const after = text.replace(/\r?\n/g, lineEndOf(before));
    if (after.trimEnd() !== before.trimEnd()) transaction.write(path, after);
  }
  if (transaction.read(path) !== before) addMergeRules(transaction, posix.dirname(folder));
}

/** Two branches that both add a row keep both. The rules lie in the store, which may be a repository of its own. */
export function addMergeRules(transaction: Transaction, store: string): void {
  const path = posix.join(store, '.gitattributes');
  const text = transaction.read(path) ?? '';
  const missing = [INDEX_FILE, TOMBSTONES_FILE].filter((name) => !text.includes(name));
  if (missing.length === 0) return;
  const lines = [...(/[^\n]$/.test(text) ? [''] : []), ...missing.map((name) => `${name} merge=union`), ''];
  transaction.splice(path, [{ from: text.length, to: text.length, text: lines.join(lineEndOf(text)) }]);
}

/** The heading and the notice under it stay as they are. */
function openingOf(project: Project, folder: string, before: string): string {
  const [kept] = OPENING.exec(before) ?? [];
  const topic = posix.basename(folder);
  if (kept) return kept;
  return writesChinese(project, before)
    ? `# 工作記憶索引 — ${topic}\n\n> 機械生成（work_memory.py index）— 要修改請改各筆記憶，這份檔案會重建。`
    : `# Work memory index — ${topic}\n\n> Made by \`leftoff memory index\`. Change the fragments, not this file.`;
}

/** What a person typed among the rows, which has no other home. It is kept below the notice. */
function remarksIn(index: string): string[] {
  const lines = index.replace(OPENING, '').split(/\r\n?|\n/);
  return [...new Set(lines.filter((line) => line.trim() && !MADE_LINE.test(line)))];
}

function indexText(opening: string, remarks: string[], fragments: Fragment[]): string {
  const lines = inShownOrder(fragments).flatMap((fragment, index, all) =>
    fragment.type === all[index - 1]?.type ? rowOf(fragment) : ['', `## ${fragment.type}`, rowOf(fragment)],
  );
  return `${[opening, ...(remarks.length > 0 ? ['', ...remarks] : []), ...lines].join('\n')}\n`;
}

function rowOf({ id, title, status, links }: Fragment): string {
  const mark = status === 'active' ? '' : ` ~~[${status}]~~`;
  return `- **${id}** — ${withPathsAsCode(title)}${mark}${links.length > 0 ? `  ↔ ${links.join(', ')}` : ''}`;
}

/** Nothing if the index lacks the type's section, or is out of step with the folder. */
function insertRow(index: string, fragment: Fragment, rowCount: number): Splice | undefined {
  const lineEnd = lineEndOf(index);
  const heading = `\n## ${fragment.type}${lineEnd}`;
  const start = index.indexOf(heading);
  if (start < 0 || index.match(/\n- \*\*/g)?.length !== rowCount || !index.endsWith('\n')) return undefined;
  let at = start + heading.length;
  // A formatter puts an empty line below the heading.
  if (index.startsWith(lineEnd, at)) at += lineEnd.length;
  while (index.startsWith('- **', at)) {
    const row = index.slice(at, index.indexOf('\n', at) + 1);
    if (row.slice(4, row.indexOf('**', 4)) > fragment.id || row.includes(' ~~[')) break;
    at += row.length;
  }
  return { from: at, to: at, text: rowOf(fragment) + lineEnd };
}
