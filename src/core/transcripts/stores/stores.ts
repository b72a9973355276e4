/** Where each client keeps its transcripts. */

import { existsSync, type Stats } from 'node:fs';
import { signatureFrom } from '../../base/store/glance';
import type { DatabaseFile, Store } from '../../clients/client';
import { AGENT_NAMES, AGENTS, type AgentName } from '../../clients/clients';
import type { Transcript } from '../model';

export function stores(agents: readonly AgentName[] = AGENT_NAMES): Store[] {
  return agents.flatMap((agent) => AGENTS[agent].stores?.(AGENTS[agent].places().home) ?? []);
}

export function databases(roots: string[]): (DatabaseFile & { agent: AgentName })[] {
  return AGENT_NAMES.flatMap((agent) => {
    const files = AGENTS[agent].databases?.(AGENTS[agent].places().home, roots) ?? [];
    return files.filter(({ path }) => existsSync(path)).map((file) => ({ agent, ...file }));
  });
}

export function versionOf(stats: Stats): Pick<Transcript, 'version' | 'modifiedAt'> {
  return { version: signatureFrom(stats), modifiedAt: stats.mtimeMs };
}
