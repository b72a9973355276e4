import type { FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Disposable } from 'vscode';
import { messageOf } from '../../core/base/errors';
import { ORIGINAL_JOURNAL } from '../../core/base/project/project';
import { MINUTE } from '../../core/base/time';
import { OPEN_FOLDER } from '../../core/journal/folder';
import type { Core } from '../background/background';
import type { JournalPlace, JournalState, ShownRound } from '../background/journal';
import { Job } from '../job';
import { watchOrAwait } from '../projects/watcher';

/** A client that is killed changes no file, so a live one is looked for this often. */
const PULSE = 4000;

/** One project's journal. It has its own watchers and job, so that a busy agent wakes nothing else. */
export class JournalModel implements Disposable {
  /** Nothing while there is no journal. */
  state?: JournalState;
  problem?: string;
  readonly job = new Job('Reading the journal', 200, () => this.read());
  /** Nothing until the project's state has been read. */
  firstRead?: Promise<void>;
  isRead = false;
  private place?: JournalPlace;
  private watchers: FSWatcher[] = [];
  private timer?: NodeJS.Timeout;
  private isDisposed = false;

  constructor(
    private readonly core: Core,
    private readonly announce: (isNews: boolean) => void,
  ) {}

  /** Takes the project's latest branch, settings and work trees. */
  follow({ project, head, otherWorktrees }: JournalPlace): void {
    this.place = { project, head, otherWorktrees };
    if (this.firstRead) this.job.schedule();
    else this.firstRead = this.job.run();
  }

  async closedRounds(most: number, skip: number): Promise<ShownRound[]> {
    return this.place ? this.core('readClosedRounds', this.place, most, skip) : [];
  }

  dispose(): void {
    this.isDisposed = true;
    this.job.dispose();
    clearTimeout(this.timer);
    for (const watcher of this.watchers) watcher.close();
  }

  private async read(): Promise<void> {
    if (!this.place) return;
    this.watch(this.place);
    const before = [this.state, this.problem, this.isRead];
    try {
      this.state = await this.core('readJournal', this.place);
      this.problem = undefined;
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.isRead = true;
    if (this.isDisposed) return;
    clearTimeout(this.timer);
    const isLive = this.state?.sessions.some(({ isAlive }) => isAlive);
    // Without a live session, only the rows' ages move.
    if (this.state) this.timer = setTimeout(() => this.job.run(), isLive ? PULSE : MINUTE);
    this.announce(!isDeepStrictEqual(before, [this.state, this.problem, this.isRead]));
  }

  /** Afresh before each read, as a folder may have been made or replaced. The editor's own watcher skips other work trees. */
  private watch({ project, otherWorktrees }: JournalPlace): void {
    const before = this.watchers;
    const inPlace = [project.root, ...otherWorktrees].map((root) => join(root, ORIGINAL_JOURNAL));
    this.watchers = [join(project.store, 'journal'), ...inPlace]
      .flatMap((folder) => [folder, join(folder, OPEN_FOLDER)])
      .flatMap((folder) => watchOrAwait(folder, () => this.job.schedule()) ?? []);
    for (const watcher of before) watcher.close();
  }
}
