/**
 * Brings one target and the fact store into step. No write is ever simply repeated: each round first lists what the
 * target holds, so it does not matter whether a request that failed had arrived.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { localMinute, MINUTE } from '../../base/time';
import { isFact, type Version } from '../store/fact';
import { readVersions, receive } from '../store/store';
import { RemoteError, TimedOut } from './http';
import { heldAs, type Ledger, outboxOf, readLedger, sizeOfOutbox, writeLedger } from './outbox';
import { connect } from './remotes/connect';
import type { Remote } from './remotes/remote';
import type { Keys, ServiceName } from './services';
import type { Target } from './targets';
import { fromNote, toNote, versionKey } from './wire';

const MAX_FAILURES = 3;
/** Rounds that went through. One sends, the next checks, and the rest are for other machines' writes. */
const MAX_ROUNDS = 4;
const LONGEST_WAIT = 10_000;
/** How long a write that timed out may take to show in the list. */
const GRACE = MINUTE;
const NEVER = Number.MAX_SAFE_INTEGER;

export interface Report {
  service: ServiceName;
  sent: number;
  received: number;
  deleted: number;
  /** Changes that are still in the outbox. */
  waiting: number;
  problem?: string;
  /** The problem will not go away by itself. */
  needsUser?: boolean;
}

export class Exchange {
  private readonly ledger: Ledger;
  private readonly counts = { sent: 0, received: 0, deleted: 0 };
  /** By version or note. One that the target refuses must not hold up the rest. */
  private readonly refused = new Map<string, RemoteError>();

  /** A request that is under way when `signal` aborts is awaited, so that the ledger knows what became of it. */
  constructor(
    private readonly target: Target,
    private readonly signal?: AbortSignal,
  ) {
    this.ledger = readLedger(target);
  }

  async run(keys: Keys): Promise<Report> {
    const { target, ledger } = this;
    let failure: RemoteError | undefined;
    try {
      assertMayCall(ledger);
      await this.runRounds(connect(target, keys));
      ledger.syncedAt = Date.now();
      [failure] = this.refused.values();
    } catch (error) {
      if (!(error instanceof RemoteError)) throw error;
      failure = error;
    } finally {
      writeLedger(target, { ...ledger, triedAt: Date.now(), problem: failure?.message });
    }
    const waiting = sizeOfOutbox(outboxOf(readVersions(), ledger.held));
    const needsUser = failure && failure.scope !== 'passing';
    return { service: target.service, ...this.counts, waiting, problem: failure?.message, needsUser };
  }

  private async runRounds(remote: Remote): Promise<void> {
    for (let rounds = 0, failures = 0; rounds < MAX_ROUNDS; ) {
      const writes = this.writes;
      try {
        await this.pull(remote);
        await this.push(remote);
        if (this.writes === writes) return this.assertListed();
        rounds++;
      } catch (error) {
        // The user's time limit is for the whole wait, and a second try would double it.
        if (!(error instanceof RemoteError) || error.scope !== 'passing' || error instanceof TimedOut) throw error;
        failures = this.writes > writes ? 1 : failures + 1;
        const wait = error.wait ?? 250 * 2 ** failures;
        if (error.wait) this.ledger.notBefore = Date.now() + wait;
        if (failures >= MAX_FAILURES || wait > LONGEST_WAIT) throw error;
        await sleep(wait);
      }
    }
  }

  private get writes(): number {
    return this.counts.sent + this.counts.deleted;
  }

  private async pull(remote: Remote): Promise<void> {
    this.signal?.throwIfAborted();
    const ours = (await remote.list()).flatMap((note) => {
      const version = fromNote(note);
      return version ? { id: note.id, version } : [];
    });
    this.counts.received += (await receive(ours.map(({ version }) => version))).length;
    this.ledger.held = ours.map(({ id, version }) => heldAs(id, version));
  }

  private async push(remote: Remote): Promise<void> {
    const { ledger, refused, counts } = this;
    const { toSend, toDelete } = outboxOf(readVersions(), ledger.held);
    const unlisted = new Set(toSend.map(versionKey));
    ledger.accepted = Object.fromEntries(
      Object.entries(ledger.accepted).filter(([key, at]) => unlisted.has(key) && at > Date.now()),
    );
    const due = toSend.filter((version) => !ledger.accepted[versionKey(version)] && !refused.has(versionKey(version)));
    const sendAll = async (versions: Version[]): Promise<void> => {
      for (let start = 0; start < versions.length; start += remote.batchSize) {
        await this.send(remote, versions.slice(start, start + remote.batchSize));
      }
    };
    // Forgetting comes first, as a full quota would stop the rest.
    try {
      await sendAll(due.filter((version) => !isFact(version)));
    } finally {
      for (const note of toDelete.filter(({ id }) => !refused.has(id))) {
        await this.unlessRefused(note.id, async () => {
          await remote.delete(note.id);
          counts.deleted++;
        });
      }
    }
    await sendAll(due.filter(isFact));
  }

  private async send(remote: Remote, batch: Version[]): Promise<void> {
    const keys = batch.map(versionKey);
    const holdUntil = (time: number): void => {
      for (const key of keys) this.ledger.accepted[key] = time;
    };
    // A refusal of several does not say which was at fault, so they are then sent one by one.
    const isSingle = batch.length === 1;
    const isTaken = await this.unlessRefused(isSingle ? keys[0] : undefined, async () => {
      await remote.add(batch.map(toNote)).catch((error) => {
        if (error instanceof TimedOut) holdUntil(Date.now() + GRACE);
        throw error;
      });
      holdUntil(remote.queueTime ? Date.now() + remote.queueTime : NEVER);
      this.counts.sent += batch.length;
    });
    if (!isTaken && !isSingle) for (const version of batch) await this.send(remote, [version]);
  }

  private async unlessRefused(key: string | undefined, request: () => Promise<void>): Promise<boolean> {
    this.signal?.throwIfAborted();
    try {
      await request();
      return true;
    } catch (error) {
      if (!(error instanceof RemoteError) || error.scope !== 'request') throw error;
      if (key) this.refused.set(key, error);
      return false;
    }
  }

  /** An older self-hosted mem0 cuts its list short. Sending again would only double what it hides. */
  private assertListed(): void {
    if (!Object.values(this.ledger.accepted).includes(NEVER)) return;
    throw new RemoteError(t`${this.target.url} took facts that it does not list. It may need an update.`, 'setup');
  }
}

export function assertMayCall({ notBefore = 0 }: Ledger): void {
  if (notBefore <= Date.now()) return;
  throw new RemoteError(t`The service asked to be left alone until ${localMinute(new Date(notBefore))}.`, 'passing');
}
