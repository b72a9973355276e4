import { claude } from './claude/client';
import type { Client } from './client';
import { codex } from './codex/client';
import { copilot } from './copilot/client';
import { cursor } from './cursor/client';
import { gemini } from './gemini/client';
import { hermes } from './hermes/client';
import { opencode } from './opencode/client';
import { pi } from './pi/client';
import { qwen } from './qwen/client';

/** A transcript goes to the first that recognises it. */
const ALL = { claude, codex, gemini, cursor, copilot, hermes, opencode, qwen, pi };

export type ClientName = keyof typeof ALL;

/** The coding agents that Leftoff can be connected to. */
export const CLIENTS: Record<ClientName, Client> = ALL;

export const CLIENT_NAMES = Object.keys(ALL) as ClientName[];

export function isClientName(name: string | undefined): name is ClientName {
  return CLIENT_NAMES.includes(name as ClientName);
}

/** Ids end up in commands that people paste, so only plain ones count. */
export function isSessionId(id: string | undefined): id is string {
  return /^\w[\w.-]{0,199}$/.test(id ?? '');
}

export function resumeCommand(client: ClientName, session: string): string | undefined {
  const { resume, canResume = () => true } = CLIENTS[client];
  return resume && isSessionId(session) && canResume(session) ? [...resume, session].join(' ') : undefined;
}

export function agentLabel(agent: string): string {
  return isClientName(agent) ? CLIENTS[agent].label : agent;
}
