import { isUtf8 } from 'node:buffer';
import { t } from '@vscode/l10n';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { paced } from '../base/pace';
import { pathsOf } from '../base/paths';
import { maskSecrets } from '../base/secrets/mask';
import { readInProject } from '../base/store/source';
import type { Context, Outcome } from '../operation';
import { describeSkipped, stagedHint } from './describe';
import { type Content, isSameContent, MEGABYTE, type Skipped, type SnapshotFile } from './manifest';
import { readSnapshot, type Selection, type Snapshot, select } from './read';
import { readCopy } from './store';
import { taskPathOf } from './task-entries';
import { readCleanVersions } from './versions';
import { type Copy, copyOf, WorkTree } from './work-tree';

/** `data` is given for a file that git has, and the snapshot has not. */
type Compared = SnapshotFile & { data?: Buffer };

const MOST_COMPARED_BYTES = MEGABYTE;
const MOST_CHANGED_LINES = 4000;

export async function diffSnapshot(
  { id, ...selection }: Selection & { id: string },
  { project }: Context,
): Promise<Outcome<{ id: string; files: string[]; clean: string[]; skipped: Skipped[] }>> {
  const snapshot = readSnapshot(project, id);
  const clean = await readCleanVersions(project, snapshot, selection);
  const { files, tasks } = select(snapshot, selection, pathsOf(clean));
  const tree = new WorkTree(project.root);
  const patches = new Map<string, string>();
  const compare = (entry: Compared, present: Copy | undefined): void => {
    if (!isSameContent(entry.content, present?.content)) patches.set(entry.path, patchOf(snapshot, entry, present));
  };
  await paced<Compared>([...files, ...clean.map(({ path, copy }) => ({ path, ...copy }))], (entry) => {
    const stats = tree.stat(entry.path);
    const size = stats?.isFile() ? stats.size : 0;
    if (size <= MOST_COMPARED_BYTES || size === entry.content?.bytes) compare(entry, tree.read(entry.path));
    else patches.set(entry.path, `${entry.path}: ${sizes(entry.content?.bytes, size)}`);
  });
  for (const task of tasks) {
    const text = readInProject(project, taskPathOf(project, task.path));
    compare(task, text === undefined ? undefined : copyOf(Buffer.from(text), task.content?.mode ?? 0));
  }
  const { skipped } = snapshot.state;
  const lines = [
    ...(patches.size > 0 ? patches.values() : [t`Nothing differs from snapshot ${snapshot.id}.`]),
    ...stagedHint('diff', snapshot, selection),
    ...(selection.file.length > 0 ? [] : describeSkipped(skipped, t`Not in the snapshot:`)),
  ];
  return {
    data: { id: snapshot.id, files: [...patches.keys()], clean: pathsOf(clean), skipped },
    text: lines.join('\n'),
  };
}

function patchOf(snapshot: Snapshot, { path, content, data }: Compared, present: Copy | undefined): string {
  const [from, to] = [content?.mode, present?.content.mode];
  const modes = content && present && from !== to ? [t`${path}: ${modeName(from)} then, ${modeName(to)} now`] : [];
  if (content?.hash === present?.content.hash) return modes.join('');
  const sides = [data ?? (content && readCopy(snapshot, path, content)), present?.data];
  const isText = sides.every(
    (side) => !side || (side.length <= MOST_COMPARED_BYTES && !side.includes(0) && isUtf8(side)),
  );
  // Masked while whole: a hunk may begin in the middle of a private key, where nothing marks it as one.
  const [then = '', now = ''] = isText ? sides.map((side) => maskSecrets(side?.toString() ?? '')) : [];
  const [thenLines, nowLines] = [then.replaceAll('\r\n', '\n'), now.replaceAll('\r\n', '\n')];
  const names = [content ? `${snapshot.id}/${path}` : '/dev/null', present ? `now/${path}` : '/dev/null'] as const;
  const options = { headerOptions: FILE_HEADERS_ONLY, context: 3, maxEditLength: MOST_CHANGED_LINES };
  const patch =
    thenLines !== nowLines && createTwoFilesPatch(...names, thenLines, nowLines, undefined, undefined, options);
  const unseen = then === now ? t`only masked secrets differ` : t`only line ends differ`;
  const isUnseen = isText && content && present && thenLines === nowLines;
  const summary = `${path}: ${isUnseen ? unseen : sizes(content?.bytes, present?.content.bytes)}`;
  return [...modes, patch ? patch.replace(/\n$/, '') : summary].join('\n');
}

function modeName(mode: Content['mode'] | undefined): string {
  return mode === 'link' ? t`a link` : t`mode ${mode?.toString(8) ?? ''}`;
}

function sizes(then: number | undefined, now: number | undefined): string {
  const size = (bytes: number | undefined): string => (bytes === undefined ? t`absent` : t`${bytes} bytes`);
  return t`differs (${size(then)} then, ${size(now)} now)`;
}
