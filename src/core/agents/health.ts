/** What a hook leaves for `doctor`, as it never shows an error to the agent. */
import { join } from 'node:path';
import { readDisposableJson, writeDisposableJson } from '../base/store/user-file';
import { MINUTE } from '../base/time';
import type { ClientName } from '../clients/clients';
import { agentsFolder } from '../clients/connection';

/** Given this event and `{"cwd": …}`, the hook of a connected project opens it, records nothing and prints the reply. */
export const PROBE = { event: 'leftoff-probe', reply: '{"leftoff":"ok"}' };

export interface HookNote {
  /** In ISO form. */
  at: string;
  event: string;
  /** What went wrong, masked. Only in the note of an error. */
  message?: string;
}

type Kind = 'run' | 'error';

function notePath(root: string, client: ClientName, kind: Kind): string {
  return join(agentsFolder(root), `${client}.last-${kind}.json`);
}

export function readHookNote(root: string, client: ClientName, kind: Kind): HookNote | undefined {
  const note = readDisposableJson(notePath(root, client, kind)) as HookNote | null | undefined;
  return typeof note?.at === 'string' ? note : undefined;
}

export function writeHookNote(root: string, client: ClientName, kind: Kind, note: HookNote): void {
  // With a read-only store there is nowhere left to say so.
  writeDisposableJson(notePath(root, client, kind), note);
}

/** At most once a minute while all is well, as replacing a file costs every hook a few milliseconds. */
export function noteRun(root: string, client: ClientName, event: string): void {
  const timeOf = (kind: Kind): number => Date.parse(readHookNote(root, client, kind)?.at ?? '1970');
  const last = timeOf('run');
  if (Math.abs(Date.now() - last) < MINUTE && last > timeOf('error') + 1000) return;
  writeHookNote(root, client, 'run', { at: new Date().toISOString(), event });
}
