import { antigravity } from './antigravity/client';
import { claude } from './claude/client';
import type { Agent, Client } from './client';
import { cline } from './cline/client';
import { codex } from './codex/client';
import { copilot } from './copilot/client';
import { cursor } from './cursor/client';
import { gemini } from './gemini/client';
import { hermes } from './hermes/client';
import { opencode } from './opencode/client';
import { pi } from './pi/client';
import { qwen } from './qwen/client';

const CONNECTABLE = { claude, codex, gemini, cursor, copilot, hermes, opencode, qwen, pi };
/** A transcript goes to the first that recognises it. */
const ALL = { antigravity, cline, ...CONNECTABLE };

export type ClientName = keyof typeof CONNECTABLE;
export type AgentName = keyof typeof ALL;

/** The coding agents that Leftoff can be connected to. */
export const CLIENTS: Record<ClientName, Client> = CONNECTABLE;
/** Those, and the ones whose past sessions it only reads. */
export const AGENTS: Record<AgentName, Agent> = ALL;

export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

export function isAgentName(name: string | undefined): name is AgentName {
  return AGENT_NAMES.includes(name as AgentName);
}

export function isClientName(name: string | undefined): name is ClientName {
  return CLIENT_NAMES.includes(name as ClientName);
}

/** Ids end up in commands that people paste, so only plain ones count. */
export function isSessionId(id: string | undefined): id is string {
  return /^\w[\w.-]{0,199}$/.test(id ?? '');
}

export function resumeCommand(agent: AgentName, session: string): string | undefined {
  const { resume, canResume = () => true } = AGENTS[agent];
  return resume && isSessionId(session) && canResume(session) ? [...resume, session].join(' ') : undefined;
}

export function agentLabel(agent: string): string {
  return isAgentName(agent) ? AGENTS[agent].label : agent;
}
