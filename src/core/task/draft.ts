import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import type { Head } from '../base/git/status';
import { randomId } from '../base/hash';
import { fingerprints } from '../base/project/fingerprint';
import { MAIN_WORKTREE } from '../base/project/folders';
import type { Splice } from '../base/store/splice';
import { zonedTime } from '../base/time';
import type { Context } from '../operation';
import { codeSpan, escapeLine } from '../text/markdown/inline';
import { assertNoConflict } from '../text/markdown/lines';
import { anchorsOf } from './anchors';
import { citedPaths } from './citations';
import { type EditOptions, ItemEdits } from './format/item-edits';
import { saysSuperseded } from './format/item-reader';
import { setMachineField } from './format/machine-writer';
import { FORMAT_VERSION } from './format/meta';
import { isPlaceholder } from './format/placeholders';
import { Splicer } from './format/splicer';
import { contentOf, type Item, type ItemContent, type ItemKind } from './item';
import { findOverwritten, lastWritten } from './overwritten';
import {
  type Guest,
  type LeavePoint,
  type OverwrittenItem,
  readEntry,
  readStamp,
  type Stamp,
  stampKey,
  type TaskRecord,
} from './records';
import { firstStamp, reworded } from './restamp';
import type { Task } from './tasks';

export type NewItem = Pick<ItemContent, 'kind' | 'text'> & Partial<ItemContent>;

/** The changes of one command to one task. It stamps whatever it touches. */
export class TaskDraft {
  readonly splicer: Splicer;
  /** Written back with the rest, so change it freely. */
  readonly record: TaskRecord;
  overwritten: OverwrittenItem[];
  /** The kinds of the items that were added, changed or removed. */
  readonly touched = new Set<ItemKind>();
  private readonly items: ItemEdits;
  private readonly newIds = new Set<string>();
  private newBranch?: string;
  /** Where a work tree that has joined the task keeps its branch and leave point. */
  private readonly guest?: Pick<Guest, 'branch' | 'left'>;

  constructor(
    readonly task: Task,
    readonly context: Context,
    readonly head: Head,
    readonly otherTasks: readonly Task[],
  ) {
    assertWritable(task);
    const { project, now } = context;
    const title = `# Dev Task State — ${escapeLine(project.name)}`;
    this.splicer = new Splicer(task.document, task.document.language ?? project.settings.language, title);
    this.items = new ItemEdits(this.splicer);
    const written = this.isNew ? undefined : lastWritten(project, task);
    this.overwritten = findOverwritten(task, written);
    const at = zonedTime(now);
    const fresh = { id: this.isNew ? randomId() : task.id, status: 'active', started: at, activated: at } as const;
    this.record = { ...(task.record ?? written?.record ?? fresh), file: posix.basename(task.path) };
    if (task.isGuest) this.guest = { branch: task.branch, left: task.left };
    else this.record.worktree = project.worktree === MAIN_WORKTREE ? undefined : project.worktree;
    this.splicer.setEntry('format', FORMAT_VERSION);
    this.splicer.setEntry('task', this.record);
  }

  get isNew(): boolean {
    return this.task.document.lines.length === 0;
  }

  /** Makes it the active task of its branch, and ends a pause. */
  activate(): void {
    Object.assign(this.record, { status: 'active', pauseReason: undefined, activated: zonedTime(this.context.now) });
  }

  setBranch(branch: string): void {
    if (branch === this.newBranch) return;
    this.newBranch = branch;
    if (this.guest) this.guest.branch = branch;
    else setMachineField(this.splicer, 'branch', codeSpan(branch));
  }

  setLeavePoint(point: LeavePoint): void {
    if (this.guest) this.guest.left = point;
    else this.splicer.setEntry('left', point);
  }

  setStatement(key: 'goal' | 'doneWhen', text: string): void {
    assertFilledIn(text);
    this.items.setStatement(key, text);
    if (key === 'goal') Object.assign(this.record, { suggestedGoal: undefined, openedBy: undefined });
  }

  /** Returns the id. An item that comes from elsewhere keeps its own, its stamp, and the Markdown below it. */
  add(newItem: NewItem, origin: { id?: string; stamp?: Stamp; below?: string[] } = {}): string {
    const item = contentOf({ files: [], done: false, ...newItem });
    assertFilledIn(item.text, item.why, item.insteadOf);
    const { sources, meta } = this.task.document;
    let id = origin.id ?? randomId();
    const wasUsed = (): boolean => id !== origin.id && meta.entries.has(stampKey(id));
    while (sources.has(id) || this.newIds.has(id) || wasUsed()) id = randomId();
    this.newIds.add(id);
    this.touched.add(item.kind);
    this.items.add(item, id, origin.below);
    this.splicer.setEntry(stampKey(id), origin.stamp ?? this.stampFor(item));
    return id;
  }

  change(item: Item, changes: Partial<ItemContent>, options: EditOptions & { stamp?: Partial<Stamp> } = {}): void {
    assertFilledIn(changes.text, changes.why, changes.insteadOf);
    this.touched.add(item.kind);
    this.items.change(item, changes, options);
    const old = readStamp(this.task.document.meta, item.id);
    const fresh = this.stampFor({ ...item, ...changes });
    const isReworded = changes.text !== undefined || changes.files !== undefined;
    const sketch = old && isReworded ? reworded(this.context.project, item, old, fresh, changes.files) : {};
    const stamp = { ...(old ?? firstStamp(item, fresh)), ...sketch, changed: fresh.at };
    if (isReworded || options.stamp?.result) stamp.vouched = fresh.at;
    this.splicer.setEntry(stampKey(item.id), { ...stamp, ...options.stamp });
  }

  /** Puts an item back in force, however it was marked as done or superseded. */
  reopen(item: Item): void {
    const status = saysSuperseded(item.status) ? undefined : item.status;
    this.change(item, { done: false, supersededBy: undefined, status }, { uncross: true });
  }

  remove(item: Item): void {
    this.touched.add(item.kind);
    this.items.remove(item);
    this.splicer.setEntry(stampKey(item.id), { at: zonedTime(this.context.now), forgotten: true });
  }

  /** The stamp that the item would get if it were recorded now. */
  stampFor(item: ItemContent): Stamp {
    const { project, now, actor } = this.context;
    const files = fingerprints(project, citedPaths(item));
    const anchors = anchorsOf(project, item);
    return {
      at: zonedTime(now),
      by: actor.name,
      commit: this.head.commit,
      files: files.length > 0 ? files : undefined,
      anchors: anchors.length > 0 ? anchors : undefined,
    };
  }

  finish(): Splice[] {
    this.splicer.setEntry('task', this.storedRecord());
    this.splicer.setEntry('overwritten', this.overwritten.length > 0 ? this.overwritten : undefined);
    return this.splicer.finish();
  }

  /** A guest's own fields go under its id, and leave those of the task's first work tree as they are. */
  private storedRecord(): TaskRecord {
    const first = this.guest && readEntry(this.task.document.meta, 'task');
    if (!first) return this.record;
    const ownFields = ({ activated, inherited, adopted }: TaskRecord): Guest => ({ activated, inherited, adopted });
    const guest = { ...this.guest, ...ownFields(this.record) };
    return { ...this.record, ...ownFields(first), guests: { ...first.guests, [this.context.project.worktree]: guest } };
  }
}

export function assertWritable({ path, document }: Task): void {
  assertNoConflict(path, document.problems);
  const version = readEntry(document.meta, 'format') ?? FORMAT_VERSION;
  if (version > FORMAT_VERSION) {
    throw new LeftoffError(
      'refused',
      t`${path} has format ${version}, from a newer Leftoff. Update Leftoff to change it.`,
    );
  }
}

function assertFilledIn(...texts: (string | undefined)[]): void {
  const blank = texts.find((text) => text !== undefined && !text.includes('\n') && isPlaceholder(text));
  if (blank) throw new LeftoffError('bad-input', t`"${blank}" is a template's placeholder. Write what it stands for.`);
}
