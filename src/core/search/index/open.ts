import { t } from '@vscode/l10n';
import type { Project } from '../../base/project/project';
import type { Steering } from '../../operation';
import type { Kind, Listed, Source } from '../model';
import { findSources } from '../sources/project';
import { sessionSources } from '../sources/sessions';
import { Damage } from './blocks';
import { Corpus } from './corpus';
import { indexFolder } from './folder';
import { loadStored, type Stored, saveStored, saveStoredLate } from './store';

/** Other processes may keep replacing the files. After this many tries a search makes an index of its own. */
const TRIES = 4;
const SAVE_AFTER_MS = 100;

export interface Scope extends Steering {
  /** Other sources stay as the index has them. Once cancelled, `use` gets the sessions that were read by then. */
  onlySessions?: boolean;
}

interface Request<T> {
  find(): Promise<Listed[]>;
  scope: Scope;
  use(corpus: Corpus): T;
}

const opened = new Map<string, OpenIndex>();

/** Calls `use` with an index that is up to date. Where that meets damage, it is repaired and `use` is called again. */
export function withCorpus<T>(project: Project, scope: Scope, use: (corpus: Corpus) => T): Promise<T> {
  const find = scope.onlySessions ? sessionSources : findSources;
  return withIndex(indexFolder(project), { find: () => find(project), scope, use });
}

export function withIndex<T>(folder: string, request: Request<T>): Promise<T> {
  const index = opened.get(folder) ?? new OpenIndex(folder);
  opened.set(folder, index);
  return index.inTurn(request);
}

/** A process that stays, as the editor's does, keeps what it has loaded, and makes one update at a time. */
class OpenIndex {
  private corpus?: Corpus;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private saving?: NodeJS.Timeout;

  constructor(private readonly folder: string) {}

  async inTurn<T>(request: Request<T>): Promise<T> {
    // A brief must not wait behind a whole first build.
    if (request.scope.onlySessions && this.waiting > 0) throw new Error(t`The search index is busy.`);
    this.waiting++;
    const result = this.queue.then(() => this.repairing(request)).finally(() => this.waiting--);
    this.queue = result.catch(() => {});
    return result;
  }

  private async repairing<T>(request: Request<T>): Promise<T> {
    const damaged = new Set<string>();
    for (let tries = 0; tries < TRIES; tries++) {
      try {
        return await this.answer(request, this.folder, damaged);
      } catch (error) {
        if (!(error instanceof Damage)) throw error;
        damaged.add(error.file);
      }
    }
    return this.answer(request, undefined, damaged);
  }

  /** Without a folder, the index is made in memory. */
  private async answer<T>(request: Request<T>, folder: string | undefined, damaged: Set<string>): Promise<T> {
    const { find, scope } = request;
    // A manifest that we saved in the middle of this run would pass for another process's.
    clearTimeout(this.saving);
    const listed = await find();
    const ready = listed.filter((each) => 'split' in each);
    const pending = listed.filter((each) => 'sources' in each);
    const isRunning = Boolean(this.corpus);
    let stored: Stored = folder
      ? loadStored(folder, this.corpus?.stored, damaged)
      : { sources: [], segments: new Map() };

    // Mostly the pending check finds no change, so a new process does the rest of its work meanwhile.
    let guess: { stored: Stored; answer: T } | undefined;
    if (pending.length > 0 && !isRunning && stored.sources.length > 0) {
      stored = await caughtUp(folder, stored, ready, (kind) => pending.some((each) => each.kind === kind), scope);
      if (!scope.signal?.aborted) guess = { stored, answer: this.ask(stored, request) };
    }

    const checked = (await Promise.all(pending.map(({ sources }) => sources))).flat();
    const isUnasked = (kind: Kind): boolean => Boolean(scope.onlySessions) && kind !== 'session';
    stored = await caughtUp(folder, stored, [...checked, ...ready], isUnasked, scope);
    if (folder) this.save(stored, isRunning);
    return guess?.stored === stored ? guess.answer : this.ask(stored, request);
  }

  private ask<T>(stored: Stored, { scope, use }: Request<T>): T {
    if (this.corpus?.stored !== stored) this.corpus = new Corpus(stored);
    if (!scope.onlySessions) scope.signal?.throwIfAborted();
    return use(this.corpus);
  }

  /** A running process answers first. It does not end before it has saved, or its new segments would be left behind. */
  private save(stored: Stored, isRunning: boolean): void {
    if (!isRunning || !stored.signature) saveStored(this.folder, stored);
    else if (stored.isUnsaved) this.saving = setTimeout(() => saveStoredLate(this.folder, stored), SAVE_AFTER_MS);
  }
}

/** The same `stored` if it has these versions already. The kinds that are `unasked` stay as the index has them. */
async function caughtUp(
  folder: string | undefined,
  stored: Stored,
  listed: Source[],
  unasked: (kind: Kind) => boolean,
  steering: Steering,
): Promise<Stored> {
  const kept = stored.sources.flatMap((source) => (unasked(source.kind) ? { ...source, split: () => [] } : []));
  const sources = [...kept, ...listed];
  const known = new Map(stored.sources.map((source) => [source.kind + source.key, source]));
  const knownAs = ({ kind, key }: Source) => known.get(kind + key);
  if (known.size === sources.length && sources.every((source) => knownAs(source)?.version === source.version))
    return stored;
  const { Update } = await import('./update');
  return new Update(folder, stored, steering).run(sources, knownAs);
}
