import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { RemoteError } from '../http';
import type { Note } from '../wire';

const MAX_PAGES = 2000;

/** It becomes part of an address. */
export const remoteId = v.pipe(v.string(), v.regex(/^[\w-]{1,512}$/));

export interface HeldNote extends Note {
  id: string;
}

export interface Remote {
  batchSize: number;
  /** How long a note that it took may stay out of its list. Missing if it lists a note at once. */
  queueTime?: number;
  list(): Promise<HeldNote[]>;
  add(notes: Note[]): Promise<void>;
  search(query: string, limit: number): Promise<HeldNote[]>;
  delete(id: string): Promise<void>;
}

/** Each note once, although another machine's write may shift the pages meanwhile. */
export async function allPages(
  readPage: (page: number) => Promise<{ notes: HeldNote[]; hasMore: boolean }>,
): Promise<HeldNote[]> {
  const all = new Map<string, HeldNote>();
  for (let page = 1, idle = 0; page <= MAX_PAGES && idle < 3; page++) {
    const { notes, hasMore } = await readPage(page);
    const known = all.size;
    for (const note of notes) all.set(note.id, note);
    if (!hasMore) return [...all.values()];
    idle = all.size > known ? 0 : idle + 1;
  }
  throw new RemoteError(t`The service's list of facts does not end.`, 'setup');
}
