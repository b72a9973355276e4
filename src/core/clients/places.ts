/** Which clients are on this machine, and where. */
import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { findOnPath } from '../base/programs';
import type { Places } from './client';
import { CLIENT_NAMES, CLIENTS, type ClientName, isClientName } from './clients';

export function placesOf(client: ClientName): Places {
  return CLIENTS[client].places();
}

export function isOnMachine(client: ClientName): boolean {
  return existsSync(placesOf(client).home) || findOnPath(CLIENTS[client].start[0] ?? client) !== undefined;
}

/** The clients that the user named; with no name, those that pass the test. */
export function chooseClients(typed: string[], isDefault: (client: ClientName) => boolean): ClientName[] {
  const names = typed.map((name) => name.toLowerCase());
  const unknown = names.find((name) => !isClientName(name));
  if (unknown) {
    throw new LeftoffError(
      'bad-input',
      t`There is no agent named "${unknown}". Choose from ${CLIENT_NAMES.join(', ')}.`,
    );
  }
  return CLIENT_NAMES.filter((client) => (names.length > 0 ? names.includes(client) : isDefault(client)));
}
