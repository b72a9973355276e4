import { basename, isAbsolute, join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { type Disposable, Uri, workspace } from 'vscode';
import { messageOf } from '../../core/base/errors';
import { storePath } from '../../core/base/project/folders';
import { pathWithin, realPath } from '../../core/base/store/containment';
import type { KeyedFinding } from '../../core/checks/findings';
import type { Caller } from '../../core/invoke';
import type { Core } from '../background/background';
import type { Checks } from '../background/checks';
import type { ProjectState, ShownTask } from '../background/state';
import { Job } from '../job';
import { JournalModel } from '../journal/journal-model';
import { logFailure } from '../messages';
import { type Change, ProjectWatcher } from './watcher';

/** With `ages`, only time has passed. */
export type Part = 'state' | 'leftAt' | 'findings' | 'memory' | 'journal' | 'ages' | 'files';

/** What the editor knows of one work tree. It reads again when the files or git change, and at no other time. */
export class ProjectModel implements Disposable {
  readonly name: string;
  /** The root as the window spells it, which differs from `root` behind a symbolic link. */
  readonly uri: Uri;
  state?: ProjectState;
  /** Why there is no state, such as a broken settings file. */
  problem?: string;
  /** Nothing until the first check has ended. */
  checks?: Checks;
  readonly stateJob = new Job('Reading the task', 100, () => this.readState());
  readonly findingsJob = new Job('Checking the repository', 1500, () => this.check());
  readonly journal: JournalModel;
  readonly firstRead: Promise<void>;
  readonly memoryJob = new Job('Reading work memory', 200, async () => this.announce('memory'));
  private readonly watcher: ProjectWatcher;

  constructor(
    readonly root: string,
    /** The workspace folder through which it was found. */
    readonly folder: string,
    readonly core: Core,
    private readonly announce: (part: Part) => void,
  ) {
    const spelled = join(folder, relative(realPath(folder), root));
    this.uri = Uri.file(realPath(spelled) === root ? spelled : root);
    this.name = basename(root);
    this.watcher = new ProjectWatcher(this.uri, (change) => this.follow(change));
    this.journal = new JournalModel(core, (isNews) => announce(isNews ? 'journal' : 'ages'));
    // The views' first reads would wait behind a check.
    this.firstRead = this.stateJob.run().then(() => this.findingsJob.schedule());
  }

  get task(): ShownTask | undefined {
    return this.state?.task;
  }

  get findings(): KeyedFinding[] {
    return this.checks?.findings ?? [];
  }

  get caller(): Caller {
    return { folder: this.root, surface: 'editor', isTrusted: workspace.isTrusted };
  }

  /** The path as the core spells it; nothing for what is a file of neither this work tree nor its store. */
  pathOf({ scheme, fsPath }: Uri): string | undefined {
    if (scheme !== 'file') return undefined;
    const project = this.state?.project;
    const stored = project && pathWithin(project.store, fsPath);
    return stored ? storePath(project, stored) : (pathWithin(this.uri.fsPath, fsPath) ?? pathWithin(this.root, fsPath));
  }

  /** The open task with this id or path; without one, the active task. */
  taskNamed(reference: unknown): ShownTask | undefined {
    return reference ? this.state?.openTasks.find(({ id, path }) => reference === id || reference === path) : this.task;
  }

  uriOf(path: string): Uri {
    return isAbsolute(path) ? Uri.file(path) : Uri.joinPath(this.uri, path);
  }

  /** Settles when the state is fresh. The findings follow in the background. */
  async refresh(): Promise<void> {
    await this.stateJob.run();
    void this.findingsJob.run();
  }

  /** Reads everything again, for a change that no watcher has reported. */
  async reload(): Promise<void> {
    await Promise.all([this.stateJob.run(), this.findingsJob.run(), this.memoryJob.run()]);
    await this.journal.job.run();
  }

  /** They stand until the next change. */
  async showFindings(findings: KeyedFinding[]): Promise<void> {
    await this.findingsJob.flush();
    this.checks = { claims: new Map(), ...this.checks, findings };
    this.announce('findings');
  }

  noteLeavePoint(leftAt: string | undefined): void {
    if (this.state) this.state.leftAt = leftAt;
    this.announce('leftAt');
  }

  dispose(): void {
    for (const part of [this.watcher, this.journal, this.stateJob, this.findingsJob, this.memoryJob]) part.dispose();
  }

  private follow(change: Change): void {
    if (change.state) this.stateJob.schedule();
    if (change.memory) this.memoryJob.schedule();
    if (change.work) this.announce('files');
    this.findingsJob.schedule();
  }

  // Only news is announced, as most changes on disk change nothing that is shown.
  private async readState(): Promise<void> {
    const before = [this.state, this.problem];
    // The topics offer to be linked to the task.
    const topic = this.task && (this.task.topic ?? '');
    try {
      this.state = await this.core('readState', this.caller);
      this.problem = undefined;
      this.watcher.watch(this.state.project);
      this.journal.follow(this.state);
    } catch (error) {
      logFailure(`Reading ${this.name}`, error);
      this.state = undefined;
      this.problem = messageOf(error);
    }
    if (before.some(Boolean) && topic !== (this.task && (this.task.topic ?? ''))) this.memoryJob.schedule();
    if (!isDeepStrictEqual(before, [this.state, this.problem])) this.announce('state');
  }

  private async check(): Promise<void> {
    const before = this.checks;
    this.checks = await this.core('readChecks', this.caller).catch((error): Checks => {
      logFailure(`Checking ${this.name}`, error);
      const message = t`Nothing was checked. ${messageOf(error)}`;
      return { findings: [{ code: 'not-checked', severity: 'warning', message, key: '' }], claims: new Map() };
    });
    if (!isDeepStrictEqual(before, this.checks)) this.announce('findings');
  }
}
