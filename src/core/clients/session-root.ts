/** Where a session's turn began, for its hooks and commands that come from another repository. */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt';
import { contentHash } from '../base/hash';
import { userFolder } from '../base/project/user-folder';
import { readDisposableJson, writeDisposableJson } from '../base/store/user-file';
import { textOf } from './events/payload';

function pathOf(session: string): string {
  return join(userFolder('cache'), 'session-roots', contentHash(session));
}

export function sessionRoot(session: string): string | undefined {
  return textOf(readDisposableJson(pathOf(session)));
}

/** Without a root, the session is forgotten. */
export function noteSessionRoot(session: string, root: string | undefined): void {
  if (!root) attempt(() => rmSync(pathOf(session)));
  else if (sessionRoot(session) !== root) writeDisposableJson(pathOf(session), root);
}
