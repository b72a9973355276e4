/** Which clients are on this machine, and where. */
import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { findOnPath } from '../base/programs';
import type { Places } from './client';
import { type AgentName, agentLabel, CLIENT_NAMES, CLIENTS, type ClientName, isAgentName } from './clients';

export function placesOf(client: ClientName): Places {
  return CLIENTS[client].places();
}

export function isOnMachine(client: ClientName): boolean {
  const { hasRun = existsSync, start } = CLIENTS[client];
  return hasRun(placesOf(client).home) || findOnPath(start[0] ?? client) !== undefined;
}

/** The one of `known` that the user typed. */
export function agentNamed<Name extends AgentName>(typed: string, known: Name[]): Name {
  const name = typed.toLowerCase();
  const found = known.find((each) => each === name);
  if (found) return found;
  throw new LeftoffError(
    'bad-input',
    isAgentName(name)
      ? t`${agentLabel(name)} cannot be connected. Its past sessions are read without that.`
      : t`There is no agent named "${name}". Choose from ${known.join(', ')}.`,
  );
}

/** The clients that the user named; with no name, those that pass the test. */
export function chooseClients(typed: string[], isDefault: (client: ClientName) => boolean): ClientName[] {
  const names = typed.map((name) => agentNamed(name, CLIENT_NAMES));
  return CLIENT_NAMES.filter((client) => (names.length > 0 ? names.includes(client) : isDefault(client)));
}
