/** Which project a request is about, and who makes it. */

import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  CLIENT_INFO_META_KEY,
  type Implementation,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { hasHooksInSettings } from '../core/agents/install/settings-hooks';
import { attempt } from '../core/base/attempt';
import { LeftoffError } from '../core/base/errors';
import { gitFoldersOf } from '../core/base/git/layout';
import { readOtherWorktrees } from '../core/base/git/worktrees';
import { MAIN_WORKTREE, worktreeId } from '../core/base/project/folders';
import { findRoot, openProject } from '../core/base/project/project';
import { pathWithin, realPath } from '../core/base/store/containment';
import { slug } from '../core/base/text';
import {
  CLIENT_NAMES,
  CLIENTS,
  type ClientName,
  isClientName,
  isSessionId,
  resumeCommand,
} from '../core/clients/clients';
import { isConnected } from '../core/clients/connection';
import { placesOf } from '../core/clients/places';
import { PLUGIN_VARIABLE } from '../core/clients/plugin';
import type { Caller } from '../core/invoke';
import { worktreeInJournal } from '../core/journal/folder';
import { isAlive, readAllSessions } from '../core/journal/live-sessions/read';
import type { Session, ToolCall } from '../core/journal/live-sessions/session';
import type { Actor } from '../core/operation';

export type Meta = Record<string, unknown> | undefined;

/** Since the revision 2026-07-28 each request names its client, which the SDK sets apart from the rest. */
export function metaOf({ mcpReq }: ServerContext): Meta {
  return { ...mcpReq._meta, ...mcpReq.envelope };
}

export async function callerOf(server: Server, meta: Meta): Promise<Caller> {
  const client = (meta?.[CLIENT_INFO_META_KEY] as Implementation | undefined) ?? server.getClientVersion();
  const name = agentNamed(client?.name ?? process.env.LEFTOFF_CLIENT ?? 'agent');
  const folder = await folderOf(server, { name });
  const root = findRoot(folder);
  // A client that has no project open starts its servers in one of these.
  if (root === dirname(root) || root === realPath(homedir())) {
    throw new LeftoffError(
      'refused',
      `${root} is not a project. Run the leftoff command in the project's folder instead, or ask the user to open it.`,
    );
  }
  const calling = isClientName(name) && !firstId([meta?.sessionId]) ? await sessionInCall(name, root, meta) : undefined;
  const movedTo = calling && !offersRoots(server) ? await worktreeOf(calling, root) : undefined;
  return { folder: movedTo ?? folder, surface: 'mcp', actor: actorOf(name, calling?.id, meta) };
}

/** Only a client of a revision before 2026-07-28 does. */
function offersRoots(server: Server | undefined): server is Server {
  return Boolean(server?.getClientCapabilities()?.roots);
}

/** The server stays where it was started, but the session's hooks say when that has entered another work tree. */
async function worktreeOf({ worktree = MAIN_WORKTREE }: Session, root: string): Promise<string | undefined> {
  const project = await openProject(root);
  if (worktree === worktreeInJournal(project)) return undefined;
  return (await readOtherWorktrees(project)).find((other) => worktreeId(gitFoldersOf(other)) === worktree);
}

/** `agents install` and the plugin register the server for all of a user's projects, and name the client. Only some have opted in. */
export async function isWanted(server?: Server): Promise<boolean> {
  const name = process.env.LEFTOFF_CLIENT;
  if (!isClientName(name)) return true;
  const isSecond = process.env[PLUGIN_VARIABLE] && placesOf(name).plugin?.runsBothServers && hasHooksInSettings(name);
  return !isSecond && isConnected(findRoot(await folderOf(server, { name })), name);
}

async function folderOf(server: Server | undefined, actor: Actor): Promise<string> {
  // An agent that Claude Code has started inherits the variable, wherever it works.
  const isOtherAgent = actor.name !== 'claude' && Object.hasOwn(CLIENTS, actor.name);
  const start = realPath((!isOtherAgent && process.env.CLAUDE_PROJECT_DIR) || process.cwd());
  if (!offersRoots(server)) return start;
  // Asked each time, because a session may move to another work tree.
  const { roots } = await server.listRoots(undefined, { timeout: 5000 }).catch(() => ({ roots: [] }));
  // An editor may name a folder on another host, which is no path here.
  const folders = roots.flatMap(({ uri }) => attempt(() => realPath(fileURLToPath(uri))) ?? []);
  return folders.some((root) => pathWithin(root, start) !== undefined) ? start : (folders[0] ?? start);
}

function agentNamed(clientName: string): string {
  const label = slug(clientName);
  if (label.startsWith('visual-studio-code')) return 'copilot';
  return CLIENT_NAMES.find((each) => label.split('-').includes(each)) ?? label;
}

function actorOf(name: string, inCall: string | undefined, meta: Meta): Actor {
  if (!isClientName(name)) return { name, isAgent: true, session: firstId([meta?.sessionId]) };
  const session = firstId([meta?.sessionId, inCall, process.env[CLIENTS[name].sessionVariable ?? '']]);
  return { name, isAgent: true, session, resumeCommand: session && resumeCommand(name, session) };
}

function firstId(candidates: unknown[]): string | undefined {
  return candidates.filter((id) => typeof id === 'string').find(isSessionId);
}

/** The server outlives `/clear`, so its variable may name a session that is over. The hooks saw this call begin. */
async function sessionInCall(agent: ClientName, root: string, meta: Meta): Promise<Session | undefined> {
  if (!isConnected(root, agent)) return undefined;
  const callId = meta?.['claudecode/toolUseId'];
  const isThisCall = ({ id, description }: ToolCall): boolean =>
    callId ? id === callId : /^\S*leftoff\S*$/.test(description);
  const [only, ...more] = readAllSessions(await openProject(root)).filter(
    (session) => session.agent === agent && session.round?.inFlight.some(isThisCall) && isAlive(session, new Date()),
  );
  return more.length === 0 ? only : undefined;
}
