import { t } from '@vscode/l10n';
import { diffArrays } from 'diff';
import { LeftoffError } from '../../base/errors';
import type { Context, Outcome } from '../../operation';
import { withTasks } from '../change';
import type { TaskDraft } from '../draft';
import { bodyOf } from '../format/document';
import { quoted } from '../quoted';
import { type Replaced, readReplaced, writeReplaced } from '../replaced';

export function undo(
  { redo, task: reference }: { redo: boolean; task?: string },
  context: Context,
): Promise<Outcome<{ restored: string[] }>> {
  return withTasks(context, (store) => {
    const draft = store.draft(store.require(reference));
    const all = readReplaced(store.transaction, draft.record.id);
    const last = all.findLast(({ byUndo = false }) => byUndo === redo);
    if (!last)
      throw new LeftoffError('bad-input', t`No command has removed text from this task that could be brought back.`);
    writeReplaced(
      store.transaction,
      draft.record.id,
      all.filter((each) => each !== last),
    );
    draft.splicer.replaced.byUndo = !redo;
    const restored = last.lines ? restoreLines(draft, last.lines) : restoreWords(draft, last);
    store.save(draft);
    return { data: { restored }, text: [t`Brought back:`, ...restored.map((each) => `- ${each}`)].join('\n') };
  });
}

function restoreWords(draft: TaskDraft, { items = [], overwritten = [], ...statements }: Replaced): string[] {
  const restored: string[] = [];
  for (const key of ['goal', 'doneWhen'] as const) {
    const text = statements[key];
    if (text) draft.setStatement(key, text);
    if (text) restored.push(quoted({ text }));
  }
  for (const { id, item, keys, stamp } of items) {
    const present = draft.task.items.find((candidate) => candidate.id === id);
    const sketch = stamp && { commit: stamp.commit, files: stamp.files, anchors: stamp.anchors };
    if (present) draft.change(present, Object.fromEntries(keys.map((key) => [key, item[key]])), { stamp: sketch });
    else draft.add(item, { id, stamp });
  }
  draft.overwritten.push(...overwritten);
  return [...restored, ...[...items, ...overwritten].map(({ item }) => quoted(item))];
}

/** Each line goes back below the one that it stood under. Whatever was written since stays. */
function restoreLines(draft: TaskDraft, { before, after }: NonNullable<Replaced['lines']>): string[] {
  const { splicer } = draft;
  const { lines } = splicer.document;
  const present = bodyOf(splicer.document);
  const placeNow: (number | undefined)[] = [];
  let place = 0;
  for (const { added, removed, count } of diffArrays(after, present)) {
    for (let step = 0; step < count; step++) {
      if (!added) placeNow.push(removed ? undefined : place);
      if (!removed) place++;
    }
  }
  const wanted = present.map((text) => [text]);
  const atTop: string[] = [];
  const restored: string[] = [];
  let index = 0;
  for (const { added, removed, value } of diffArrays(after, before)) {
    if (added) {
      (wanted[placeNow.slice(0, index).findLast((each) => each !== undefined) ?? -1] ?? atTop).push(...value);
      restored.push(...value.map((text) => text.trim()).filter(Boolean));
      continue;
    }
    if (removed) for (const each of placeNow.slice(index, index + value.length)) wanted[each ?? -1]?.shift();
    index += value.length;
  }
  for (const [at, texts] of wanted.entries()) {
    const [line, all] = [lines[at], at === 0 ? [...atTop, ...texts] : texts];
    if (!line || (all.length === 1 && all[0] === line.text)) continue;
    if (all.length > 0) splicer.replaceLines(line, line, all);
    else splicer.removeEach([line]);
  }
  splicer.replaced.lines = { before: present, after: [...atTop, ...wanted.flat()] };
  return restored;
}
