/** `_tombstones.md`: a line for each deleted topic, which names the commit that holds it. */

import type { Project } from '../base/project/project';
import { readInProject } from '../base/store/source';
import { savedPath } from '../base/store/spelling';
import type { Transaction } from '../base/store/transaction';
import { oneLine } from '../base/text';
import { escapeLine, unescapeLine } from '../text/markdown/inline';
import { lineEndOf } from '../text/markdown/lines';
import { memoryFolder, writesChinese } from './folder';
import { matchingName, TOMBSTONES_FILE } from './names';

export interface Tombstone {
  topic: string;
  title: string;
  deletedAt?: string;
  by?: string;
  /** Nothing if the original could not name one. */
  commit?: string;
}

/** Oldest first. A topic that was restored keeps its line, so look for its folder first. */
export function listTombstones(project: Project): Tombstone[] {
  const store = memoryFolder(project);
  const text = (store && readInProject(project, savedPath(project, store, TOMBSTONES_FILE))) ?? '';
  return [...text.matchAll(/^[ \t\uFEFF]*[-*+•][ \t]+`([^`\n]+)`(.*)/gm)].map(([, topic = '', rest = '']) => {
    // The title may hold anything, so the rest is read from the end.
    const dash = Math.max(0, rest.lastIndexOf(' — '));
    const facts = rest.slice(dash);
    return {
      topic,
      title: unescapeLine(rest.slice(0, dash))
        .trim()
        .replace(/^[「"]|[」"]$/g, ''),
      deletedAt: /\d{4}-\d\d-\d\d(T[\d:]+Z)?/.exec(facts)?.[0],
      by: / by ([^;；]{1,200})/.exec(facts)?.[1],
      commit: /commit `?([\da-f]{7,64})\b/i.exec(facts)?.[1],
    };
  });
}

export function findTombstone(project: Project, topic: string): Tombstone | undefined {
  const tombstones = listTombstones(project);
  const name = matchingName(
    tombstones.map((each) => each.topic),
    topic,
  );
  return tombstones.findLast((each) => each.topic === name);
}

export function addTombstone(
  project: Project,
  transaction: Transaction,
  store: string,
  { topic, title, deletedAt, by, commit, fileCount }: Required<Tombstone> & { fileCount: number },
): void {
  const path = savedPath(project, store, TOMBSTONES_FILE);
  const text = transaction.read(path) ?? '';
  const shown = escapeLine(title);
  const [heading, line] = writesChinese(project, text)
    ? [
        '# 工作記憶 — 墓碑（append-only）',
        `- \`${topic}\` 「${shown}」 — 刪於 ${deletedAt} by ${by}；${fileCount} 個檔的內容在 commit \`${commit}\``,
      ]
    : [
        '# Work memory — deleted topics (append-only)',
        `- \`${topic}\` "${shown}" — deleted ${deletedAt} by ${by}; its ${fileCount} files are in commit \`${commit}\``,
      ];
  const lead = text.trim() ? (text.endsWith('\n') ? '' : '\n') : `${heading}\n\n`;
  const added = `${lead}${oneLine(line)}\n`.replaceAll('\n', lineEndOf(text));
  transaction.splice(path, [{ from: text.length, to: text.length, text: added }]);
}
