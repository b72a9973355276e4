import { crc32 } from 'node:zlib';
import { writeDisposableJson } from '../../base/store/user-file';
import type { Context } from '../../operation';
import { readOpenTasks } from '../../task/tasks';
import { type Related, readRelated, relatedPath } from './cache';

const RECHECK_AFTER_MS = 30_000;
/** After this, the newest sessions have to do, and the next time goes on with the others. */
const MOST_MS = 1000;

/** Works out the related sessions again if the goal or an earlier session changed. */
export async function refreshRelated({ project, now, signal }: Context): Promise<void> {
  const topic = (await readOpenTasks(project)).active?.goal;
  const known = topic ? readRelated(project, topic) : undefined;
  const checkedAt = now.getTime();
  if (!topic || (known?.basis !== undefined && Math.abs(checkedAt - known.checkedAt) < RECHECK_AFTER_MS)) return;

  const sources = await (await import('../sources/sessions')).sessionSources(project);
  // The latest grows with each turn, and the brief quotes it anyway.
  const basis = crc32(sources.map(({ key, version }, index) => key + (index > 0 ? version : '')).join());
  const related: Related = {
    topic: crc32(topic),
    basis,
    checkedAt,
    sessions: known?.basis === basis ? known.sessions : [],
  };
  if (sources.length > 0 && known?.basis !== basis) {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), MOST_MS).unref();
    const either = AbortSignal.any([deadline.signal, signal ?? []].flat());
    const { findRelated } = await import('./find');
    related.sessions = await findRelated(project, topic, either).finally(() => clearTimeout(timer));
    if (either.aborted) related.basis = undefined;
  }
  writeDisposableJson(relatedPath(project), related);
}
