/** Which uncommitted files are new since a moment, and whose they are. */

import type { Fingerprints } from '../../base/project/fingerprint';
import type { Session } from '../../journal/live-sessions/session';

export function changedSince(then: Fingerprints, now: Fingerprints = []): Fingerprints {
  const before = new Map(then);
  return now.filter(([path, print]) => before.get(path) !== print);
}

/** The file is exactly as an edit by one of these sessions left it. */
export function isClaimedBy(sessions: readonly Session[], [path, print]: Fingerprints[number]): boolean {
  return sessions.some(({ files }) => files.some((file) => file.path === path && file.fingerprint === print));
}
