import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { count } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { escapeLine } from '../../text/markdown/inline';
import { movedCitation } from '../anchors';
import { withTasks } from '../change';
import { citationsInText, citationsOf, citeFile, parseCitation, plainCitation } from '../citations';
import { isBlankTitle } from '../format/placeholders';
import { contentOf } from '../item';
import { readStamp } from '../records';
import { relinked } from '../restamp';
import { requireItem } from '../tasks';

export function recover(
  { discard, task }: { discard: boolean; task?: string },
  context: Context,
): Promise<Outcome<{ ids: string[] }>> {
  return withTasks(context, (store) => {
    const draft = store.draft(store.require(task));
    const ids = draft.overwritten.map(({ id }) => id);
    if (ids.length === 0) return { data: { ids }, text: t`Nothing was overwritten.` };
    for (const { id, stamp, item } of discard ? [] : draft.overwritten) {
      const present = draft.task.items.find((candidate) => candidate.id === id);
      if (present) draft.change(present, contentOf(item), { stamp });
      else draft.add(item, { id, stamp });
    }
    if (discard) draft.splicer.replaced.overwritten = draft.overwritten;
    draft.overwritten = [];
    store.save(draft);
    return {
      data: { ids },
      text: discard ? t`Dropped ${count(ids.length, 'item')}.` : t`Recovered ${count(ids.length, 'item')}.`,
    };
  });
}

export function tidy({ task }: { task?: string }, context: Context): Promise<Outcome<{ removed: number }>> {
  return withTasks(context, (store) => {
    const draft = store.draft(store.require(task));
    const { splicer } = draft;
    const { blanks, machine, lines } = draft.task.document;
    for (const { lines: blank, within, rest } of blanks) {
      if (within) draft.change(within, {}, { rewriteHeadline: true });
      else if (rest && blank[0]) splicer.replaceLines(blank[0], blank[0], [rest]);
      else splicer.removeEach(blank);
    }
    for (const line of machine.blanks) splicer.removeLines(line);
    const title = lines.find(isBlankTitle);
    if (title)
      splicer.replaceLines(title, title, [
        title.text.replace('<PROJECT_NAME>', () => escapeLine(context.project.name)),
      ]);
    const removed = blanks.length + machine.blanks.length;
    if (removed > 0 || title) store.saveKeepingLines(draft);
    return { data: { removed }, text: removed > 0 ? t`Removed the placeholders.` : t`The task has no placeholder.` };
  });
}

export function relink(
  { id, from, to }: { id: string; from: string; to: string },
  context: Context,
): Promise<Outcome<{ id: string }>> {
  const { project } = context;
  const typed = citeFile(project, project.root, to);
  const isOld = (citation: string): boolean => plainCitation(citation) === plainCitation(from);
  return withTasks(context, (store) => {
    const { task, item } = requireItem(store.tasks, { id });
    if (!citationsOf(item).some(isOld)) throw new LeftoffError('bad-input', t`${id} does not cite ${from}.`);
    const old = readStamp(task.document.meta, item.id);
    const anchor = old?.anchors?.find(({ citation }) => isOld(citation));
    const { path, line } = parseCitation(typed);
    const moved = anchor && movedCitation(project, anchor, path);
    // A new path with the old line number means the same lines, wherever they are in that file.
    const isNewPath = path !== parseCitation(plainCitation(from)).path && line === parseCitation(from).line;
    const target = (isNewPath && moved) || typed;
    const follow = (text: string): string =>
      citationsInText(text)
        .filter(({ citation }) => isOld(citation))
        .reduceRight(
          (result, { citation, index }) => result.slice(0, index) + target + result.slice(index + citation.length),
          text,
        );
    const files = item.files.map((file) => (isOld(file) ? target : file));
    const changes = { files, text: follow(item.text), why: item.why && follow(item.why) };
    store.edit(task, (draft) => {
      const changed = { ...item, ...changes };
      const isSameCode = isNewPath || target === moved;
      const sketch = old && relinked(changed, old, draft.stampFor(changed), plainCitation(from), target, isSameCode);
      draft.change(item, changes, { stamp: { ...sketch, vouched: old?.vouched } });
    });
    return { data: { id: item.id }, text: t`${id} now cites ${target}.` };
  });
}
