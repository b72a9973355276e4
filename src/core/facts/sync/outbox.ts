/**
 * The outbox is no queue of its own, which could go out of step with the facts. It is the difference between the
 * facts and what a target held when it was last listed.
 */
import { join } from 'node:path';
import * as v from 'valibot';
import { contentHash } from '../../base/hash';
import { userFolder } from '../../base/project/user-folder';
import { readDisposableJson, replaceFile } from '../../base/store/user-file';
import { compareText } from '../../base/text';
import { isFact, slotOf, type Version } from '../store/fact';
import { settle } from '../store/settle';
import type { Target } from './targets';
import { versionKey } from './wire';

/** A note of ours in a target. */
interface Held {
  id: string;
  key: string;
  slot: string;
  origin?: string;
}

const ledgerSchema = v.object({
  held: v.array(v.object({ id: v.string(), key: v.string(), slot: v.string(), origin: v.optional(v.string()) })),
  /** The versions that the target took, or may have, and has not listed yet. None is sent again before its time. */
  accepted: v.record(v.string(), v.number()),
  triedAt: v.optional(v.number()),
  syncedAt: v.optional(v.number()),
  /** The target asked not to be called before. */
  notBefore: v.optional(v.number()),
  problem: v.optional(v.string()),
});

/** What is remembered of a target. It holds no fact's text, and losing it loses nothing. */
export type Ledger = v.InferOutput<typeof ledgerSchema>;

export function syncFolder(): string {
  return join(userFolder('data'), 'sync');
}

function ledgerPath({ service, url, user, workspace }: Target): string {
  return join(syncFolder(), `${service}-${contentHash([url, user, workspace].join())}.json`);
}

export function readLedger(target: Target): Ledger {
  const stored = readDisposableJson(ledgerPath(target));
  return v.is(ledgerSchema, stored) ? stored : { held: [], accepted: {} };
}

export function writeLedger(target: Target, ledger: Ledger): void {
  replaceFile(ledgerPath(target), JSON.stringify(ledger));
}

export function heldAs(id: string, version: Version): Held {
  return { id, key: versionKey(version), slot: slotOf(version), origin: version.project.origin };
}

interface Outbox {
  toSend: Version[];
  /** Notes that are outdated, forgotten or doubled. */
  toDelete: Held[];
}

export function outboxOf(versions: readonly Version[], held: readonly Held[]): Outbox {
  const { facts, latest } = settle(versions);
  const heldSlots = new Set(held.map(({ slot }) => slot));
  // A tombstone stays, so that a machine that still has the fact does not bring it back.
  const tombstones = latest.filter(
    (each) => !isFact(each) && (each.gone === 'forgotten' || heldSlots.has(slotOf(each))),
  );
  const wanted = new Map([...tombstones, ...facts].map((version) => [versionKey(version), version]));
  const toDelete: Held[] = [];
  // Of two equal notes, every machine keeps the same one.
  const rank = ({ origin, id }: Held): string => `${origin ? 0 : 1} ${id}`;
  for (const note of held.toSorted((a, b) => compareText(rank(a), rank(b)))) {
    const version = wanted.get(note.key);
    // It was sent before its repository had a remote, so no clone would know it.
    const lacksOrigin = version?.project.origin && !note.origin;
    if (!version || lacksOrigin) toDelete.push(note);
    else wanted.delete(note.key);
  }
  return { toSend: [...wanted.values()], toDelete };
}

export function sizeOfOutbox({ toSend, toDelete }: Outbox): number {
  const replaced = new Set(toSend.map(slotOf));
  return toSend.length + toDelete.filter(({ slot }) => !replaced.has(slot)).length;
}
