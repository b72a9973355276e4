import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { commands, Disposable, type SecretStorage, window } from 'vscode';
import { MINUTE } from '../../core/base/time';
import type { Report } from '../../core/facts/sync/exchange';
import { type Keys, keyName, syncSettingsPath } from '../../core/facts/sync/services';
import type { Synced, SyncOptions } from '../../core/facts/sync/sync';
import type { Core } from '../background/background';
import { Job } from '../job';
import { inert, log } from '../messages';
import type { Projects } from '../projects/projects';

/** Sends the outbox soon after a task changes, and looks now and then. Until sync is set up it does nothing. */
export class BackgroundSync implements Disposable {
  readonly job = new Job('Syncing facts', 5000, () => this.syncIfDue());
  private readonly timer = setInterval(() => this.job.schedule(), 5 * MINUTE);
  private readonly parts: Disposable;
  private hasWarned = false;

  constructor(
    readonly core: Core,
    readonly secrets: SecretStorage,
    private readonly projects: Projects,
  ) {
    this.parts = Disposable.from(
      this.job,
      projects.onDidChange(({ part }) => part === 'state' && this.job.schedule()),
    );
    this.job.schedule();
  }

  async readKeys(): Promise<Keys> {
    const names = (await this.core('readSyncTargets')).map(keyName);
    return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await this.secrets.get(name)])));
  }

  async sync(options: SyncOptions): Promise<Synced> {
    const callers = this.projects.all.map(({ caller }) => caller);
    return this.core('syncFacts', options, callers, await this.readKeys());
  }

  dispose(): void {
    clearInterval(this.timer);
    this.parts.dispose();
  }

  private async syncIfDue(): Promise<void> {
    if (!existsSync(syncSettingsPath())) return;
    const { data, text } = await this.sync({ ifDue: true });
    if (data.targets[0]) log.info(text);
    const stuck = data.targets.find(({ needsUser }) => needsUser);
    if (!stuck || this.hasWarned) return;
    this.hasWarned = true;
    void warnOfFailure(stuck);
  }
}

/** The cause, with a button for what may cure it. */
export async function warnOfFailure({ service, problem = '', needsUser }: Report): Promise<void> {
  const [button, command] = needsUser ? [t`Set Up Sync`, 'leftoff.setUpSync'] : [t`Try Again`, 'leftoff.sync'];
  const message = inert(t`Leftoff cannot sync with ${service}. ${problem}`);
  if (await window.showWarningMessage(message, button)) await commands.executeCommand(command);
}
