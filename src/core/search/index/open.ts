import { t } from '@vscode/l10n';
import type { Project } from '../../base/project/project';
import type { Steering } from '../../operation';
import type { Kind, Listed, Source } from '../model';
import { findSources } from '../sources/all';
import { sessionSources } from '../sources/sessions';
import { Damage } from './blocks';
import { Corpus } from './corpus';
import { indexFolder } from './folder';
import { loadStored, type Stored, saveStored, saveStoredLate } from './store';

/** Other processes may keep replacing the files. After this many tries a search makes an index of its own. */
const TRIES = 4;
const SAVE_AFTER_MS = 100;

interface Opened {
  corpus?: Corpus;
  queue: Promise<unknown>;
  waiting: number;
  saving?: NodeJS.Timeout;
}

/** A process that stays, as the editor's does, keeps what it has loaded, and updates one index at a time. */
const opened = new Map<string, Opened>();

export interface Scope extends Steering {
  /** Other sources stay as the index has them. Once cancelled, `use` gets the sessions that were read by then. */
  onlySessions?: boolean;
}

/** Calls `use` with an index that is up to date. Where that meets damage, it is repaired and `use` is called again. */
export function withCorpus<T>(project: Project, scope: Scope, use: (corpus: Corpus) => T): Promise<T> {
  const find = scope.onlySessions ? sessionSources : findSources;
  return withIndex(indexFolder(project), () => find(project), scope, use);
}

export function updateIndex(project: Project): Promise<void> {
  return withCorpus(project, {}, () => {});
}

export async function withIndex<T>(
  folder: string,
  find: () => Promise<Listed[]>,
  scope: Scope,
  use: (corpus: Corpus) => T,
): Promise<T> {
  const state = opened.get(folder) ?? { queue: Promise.resolve(), waiting: 0 };
  opened.set(folder, state);
  // A brief must not wait behind a whole first build.
  if (scope.onlySessions && state.waiting > 0) throw new Error(t`The search index is busy.`);

  const run = async (damaged: Set<string>, triesLeft: number): Promise<T> => {
    // A manifest that we saved in the middle of this run would pass for another process's.
    clearTimeout(state.saving);
    try {
      const listed = await find();
      const place = triesLeft > 0 ? folder : undefined;
      const isRunning = Boolean(state.corpus);
      const loaded: Stored = place
        ? loadStored(place, state.corpus?.stored, damaged)
        : { sources: [], segments: new Map() };
      const answerFrom = (stored: Stored): T => {
        if (state.corpus?.stored !== stored) state.corpus = new Corpus(stored);
        if (!scope.onlySessions) scope.signal?.throwIfAborted();
        return use(state.corpus);
      };
      const ready = listed.filter((each) => 'split' in each);
      const pending = listed.filter((each) => 'sources' in each);
      const isPending = (kind: Kind): boolean => pending.some((each) => each.kind === kind);
      // Mostly the check finds no change, so a new process does the rest of its work meanwhile.
      const isEarly = pending.length > 0 && !isRunning && loaded.sources.length > 0;
      const early = isEarly ? await updated(place, loaded, ready, isPending, scope) : loaded;
      const guess = isEarly && !scope.signal?.aborted ? { answer: answerFrom(early) } : undefined;
      const checked = (await Promise.all(pending.map(({ sources }) => sources))).flat();
      const isUnasked = (kind: Kind): boolean => Boolean(scope.onlySessions) && kind !== 'session';
      const stored = await updated(place, early, [...checked, ...ready], isUnasked, scope);
      if (place) save(place, stored, state, isRunning);
      return guess && stored === early ? guess.answer : answerFrom(stored);
    } catch (error) {
      if (!(error instanceof Damage) || triesLeft === 0) throw error;
      return run(damaged.add(error.file), triesLeft - 1);
    }
  };
  state.waiting++;
  const result = state.queue.then(() => run(new Set(), TRIES)).finally(() => state.waiting--);
  state.queue = result.catch(() => {});
  return result;
}

/** A running process answers first. It does not end before it has saved, or its new segments would be left behind. */
function save(folder: string, stored: Stored, state: Opened, isRunning: boolean): void {
  if (!isRunning || !stored.signature) saveStored(folder, stored);
  else if (stored.isUnsaved) state.saving = setTimeout(() => saveStoredLate(folder, stored), SAVE_AFTER_MS);
}

/** The kinds that are `unasked` stay as the index has them. */
async function updated(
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
