/** What is known of each service before any is called. The editor's host loads it, so it stays light. */
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { userFolder } from '../../base/project/user-folder';

export const SERVICE_NAMES = ['mem0', 'mem0-server', 'honcho'] as const;

export type ServiceName = (typeof SERVICE_NAMES)[number];

/** A server of one's own has a variable of its own, so that it never gets the hosted service's key. */
export const SERVICES: Record<ServiceName, { url?: string; keyVariable: string }> = {
  mem0: { url: 'https://api.mem0.ai', keyVariable: 'MEM0_API_KEY' },
  'mem0-server': { keyVariable: 'MEM0_SERVER_API_KEY' },
  honcho: { url: 'https://api.honcho.dev', keyVariable: 'HONCHO_API_KEY' },
};

/** From the editor's secret store, by `keyName`. */
export type Keys = Record<string, string | undefined>;

/** A stored key belongs to one address, and does not follow a change of it. */
export function keyName({ service, url }: { service: ServiceName; url: string }): string {
  return `sync ${service} ${url}`;
}

export function syncSettingsPath(): string {
  return join(userFolder('data'), 'sync.json');
}

export function addressProblem(address: string, allowHttp = false): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return t`The address must start with https://.`;
  if (url.username || url.password || /[?#]/.test(address)) return t`The address must hold no password, "?" or "#".`;
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  if (url.protocol === 'https:' || isLoopback || allowHttp) return undefined;
  return t`Plain http would show your key and facts to the network. Use https, or "leftoff sync setup --allow-http".`;
}
