/** Where each client keeps its transcripts. */

import { existsSync, type Stats } from 'node:fs';
import { signatureFrom } from '../../base/store/glance';
import type { Store } from '../../clients/client';
import { CLIENT_NAMES, CLIENTS, type ClientName } from '../../clients/clients';
import type { Transcript } from '../model';

export function stores(): Store[] {
  return Object.values(CLIENTS).flatMap((client) => client.stores?.(client.places().home) ?? []);
}

export function databases(): { agent: ClientName; path: string }[] {
  return CLIENT_NAMES.flatMap((agent) => {
    const paths = CLIENTS[agent].databases?.(CLIENTS[agent].places().home) ?? [];
    return paths.filter(existsSync).map((path) => ({ agent, path }));
  });
}

export function versionOf(stats: Stats): Pick<Transcript, 'version' | 'modifiedAt'> {
  return { version: signatureFrom(stats), modifiedAt: stats.mtimeMs };
}
