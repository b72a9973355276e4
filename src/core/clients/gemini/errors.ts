/** Gemini CLI tells neither a hook nor its transcript of a failed request. It leaves a report in the temporary folder. */
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { namesIn, statsOf } from '../../base/store/glance';
import { readDisposableJson } from '../../base/store/user-file';
import { fieldsOf, textOf } from '../events/payload';

// A headless run ends right after its error. An older report is another run's.
const RECENT_MILLISECONDS = 5000;

export function hasJustHitQuota(): boolean {
  return namesIn(tmpdir()).some((name) => {
    if (!name.startsWith('gemini-client-error-')) return false;
    const path = join(tmpdir(), name);
    const stats = statsOf(path);
    if (!stats?.isFile() || Date.now() - stats.mtimeMs > RECENT_MILLISECONDS) return false;
    return /quota|RESOURCE_EXHAUSTED/i.test(textOf(fieldsOf(fieldsOf(readDisposableJson(path)).error).message) ?? '');
  });
}
