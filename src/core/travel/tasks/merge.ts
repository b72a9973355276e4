/** Merges another machine's words into a task. Where both sides changed a part, ours stays and theirs becomes an item. */
import { t } from '@vscode/l10n';
import { derivedId } from '../../base/hash';
import { inEnglish } from '../../base/locale';
import { term } from '../../base/terms';
import { type CarriedItem, carriedSections, textOf } from '../../handoff/carried';
import { takeItem, takeProse } from '../../handoff/differences';
import type { NewItem, TaskDraft } from '../../task/draft';
import { contentOf, type Item } from '../../task/item';
import { quoted } from '../../task/quoted';
import { readStamp, type Stamp, stampKey } from '../../task/records';
import type { Task } from '../../task/tasks';
import { FORGOTTEN } from '../../transcripts/erased';
import type { Order } from '../versions';
import { itemsOf, marksKey, marksOf, STATEMENTS, sectionKey, WORDING, wordingHash, wordingKey } from './ledger';

/** The parts in which their version differs, and is not known here. */
export type News = Map<string, Exclude<Order, 'known'>>;

const isBlanked = ({ text, why }: Item): boolean => text === FORGOTTEN || why === FORGOTTEN;

export class TaskMerge {
  /** A line for each thing that a person has to settle. */
  readonly conflicts: string[] = [];
  /** The ids of the items that the other machine has forgotten. */
  readonly forgotten: string[] = [];
  private readonly ours: Map<string, CarriedItem>;
  private readonly theirs: Map<string, CarriedItem>;

  constructor(
    private readonly draft: TaskDraft,
    private readonly other: Task,
    private readonly news: News,
  ) {
    this.ours = itemsOf(draft.task);
    this.theirs = itemsOf(other);
    for (const key of STATEMENTS) this.mergeStatement(key);
    this.mergeSections();
    for (const id of new Set([...this.theirs.keys(), ...this.ours.keys()])) this.mergeItem(id);
  }

  private mergeStatement(key: (typeof STATEMENTS)[number]): void {
    const [order, here, there] = [this.news.get(key), this.draft.task.document[key], this.other.document[key].text];
    if (!order) return;
    if (order === 'rival' && here.text) {
      if (there) this.ask(key, key === 'goal' ? 'goal' : 'done-when', here.text, there);
    } else if (there) this.draft.setStatement(key, there);
    else this.draft.splicer.removeEach(here.lines);
  }

  private mergeSections(): void {
    const byKey = ({ document }: Task) =>
      new Map(carriedSections(document.lines).map((each) => [sectionKey(each.title), each]));
    const [ours, theirs] = [byKey(this.draft.task), byKey(this.other)];
    for (const [key, order] of this.news) {
      const [here, there] = [ours.get(key), textOf(theirs.get(key)?.prose ?? [])];
      const title = theirs.get(key)?.title;
      if (!here) {
        if (title && there) this.draft.splicer.appendSection(title, there.split('\n'));
      } else if (order === 'newer' || here.prose.length === 0) takeProse(this.draft, here, there);
      else if (there) this.ask(key, here.title, textOf(here.prose), there);
    }
  }

  private ask(key: string, name: string, here: string, there: string): void {
    const text = inEnglish(() => t`Should "${name}" be as another machine has it? ${there}`);
    const id = derivedId(`${key} ${there}`);
    if (
      this.showBeside(
        id,
        { kind: 'question', text },
        { ...this.draft.stampFor({ kind: 'question', text, files: [], done: false }), rivalOf: name },
      )
    )
      this.conflicts.push(t`${name}: ${quoted({ text: here })} here, ${quoted({ text: there })} there [${id}]`);
  }

  /** The id follows from the words, so every machine gives it the same one. False if it is there, or was forgotten. */
  private showBeside(id: string, item: NewItem, stamp: Stamp, below?: string[]): boolean {
    const isKnown = this.ours.has(id) || this.theirs.has(id) || readStamp(this.draft.task.document.meta, id);
    if (!isKnown) this.draft.add(item, { id, stamp, below });
    return !isKnown;
  }

  private mergeItem(id: string): void {
    const { draft } = this;
    const [here, there, order] = [this.ours.get(id), this.theirs.get(id), this.news.get(wordingKey(id))];
    const stamp = readStamp(this.other.document.meta, id);
    if (!there) {
      if (here && order) this.remove(here, order, stamp);
    } else if (!here || (order === 'newer' && here.kind !== there.kind)) {
      if (!order || this.repeatsItsRival(there, stamp)) return;
      if (here) draft.remove(here);
      draft.add({ ...contentOf(there), ...marksOf(there) }, { id, stamp, below: there.below });
    } else {
      if (order === 'rival') this.showRival(here, there, stamp);
      // A finished task keeps a forgotten item, without its words.
      if (order === 'newer' && isBlanked(there) && !isBlanked(here)) this.forgotten.push(id);
      const marks = this.mergedMarks(here, there);
      if (order !== 'newer' && !marks) return;
      const taken = { ...(order === 'newer' ? there : here), ...(marks ?? marksOf(here)) };
      const keys = [...WORDING, ...(marks ? (['done', 'status', 'supersededBy'] as const) : [])];
      takeItem(draft, here, taken, keys, { uncross: marks && here.superseded && !there.superseded && !marks.status });
      if (stamp && order !== 'rival') draft.splicer.setEntry(stampKey(id), stamp);
    }
  }

  private remove(item: Item, order: Order, stamp: Stamp | undefined): void {
    if (order === 'rival') {
      this.conflicts.push(
        t`${term(item.kind)} ${quoted(item)} was changed here and removed there, so it stays [${item.id}]`,
      );
      return;
    }
    // Its words may live on there, as those of the rival that was kept.
    const isErased = stamp?.forgotten && !this.other.document.text.includes(item.text);
    if (isErased && !readStamp(this.draft.task.document.meta, item.id)?.isStanding) this.forgotten.push(item.id);
    this.draft.remove(item);
    if (!stamp?.forgotten) this.draft.splicer.setEntry(stampKey(item.id), stamp);
  }

  private showRival(here: CarriedItem, there: CarriedItem, stamp: Stamp | undefined): void {
    const id = derivedId(`${here.id} ${wordingHash(there)}`);
    if (
      this.showBeside(id, contentOf(there), { ...(stamp ?? this.draft.stampFor(there)), rivalOf: here.id }, there.below)
    )
      this.conflicts.push(t`${term(here.kind)}: ${quoted(here)} here [${here.id}], ${quoted(there)} there [${id}]`);
  }

  /** Both machines have set the other's wording beside their own, and this one's stays. */
  private repeatsItsRival(item: CarriedItem, stamp: Stamp | undefined): boolean {
    const rival =
      stamp?.rivalOf && this.news.get(wordingKey(stamp.rivalOf)) !== 'newer' && this.ours.get(stamp.rivalOf);
    return Boolean(rival && wordingHash(rival) === wordingHash(item));
  }

  /** Nothing if ours stand. Of rival marks, whatever settles the item wins. */
  private mergedMarks(here: Item, there: Item): ReturnType<typeof marksOf> | undefined {
    const [order, ours, theirs] = [this.news.get(marksKey(here.id)), marksOf(here), marksOf(there)];
    if (order !== 'rival') return order && theirs;
    return {
      done: ours.done || theirs.done,
      status: ours.status ?? theirs.status,
      supersededBy: ours.supersededBy ?? theirs.supersededBy,
    };
  }
}
