import { noteRun, PROBE, writeHookNote } from '../core/agents/health';
import { hasHooksInSettings } from '../core/agents/install/settings-hooks';
import { messageOf } from '../core/base/errors';
import { readUnpushedCommits } from '../core/base/git/branches';
import { endGitBy } from '../core/base/git/run';
import { readStatus } from '../core/base/git/status';
import { findRoot, openProject } from '../core/base/project/project';
import { maskSecrets } from '../core/base/secrets/mask';
import { writeOut } from '../core/base/stdio';
import { CLIENTS, type ClientName, isClientName } from '../core/clients/clients';
import { type Payload, textOf } from '../core/clients/events/payload';
import { mayChangeFiles } from '../core/clients/events/tools';
import { isUpgradeDue } from '../core/upgrade/due';

export interface HookCall {
  client: ClientName;
  event: string;
  payload: Payload;
  /** A folder in a project that has opted in. */
  folder: string;
  /** The session has started outside any such project, but beside these. */
  nearby?: string[];
  isPlugin?: boolean;
  /** The prompt calls the plugin's connect skill, so the project need not have opted in yet. */
  connects?: boolean;
}

const LONGEST_SECONDS = 6;
const NEEDS_STATUS = ['start', 'prompt', 'stop', 'interrupt', 'before-compact', 'end'];

/** Never fails: what goes wrong is left for `doctor`. */
export async function runHook(call: HookCall): Promise<void> {
  const { client, event, folder } = call;
  if (!isClientName(client) || (call.isPlugin && !call.connects && hasHooksInSettings(client))) return;
  const milliseconds = Math.min(LONGEST_SECONDS, (CLIENTS[client].events[event] ?? Infinity) - 0.5) * 1000;
  const root = findRoot(folder);
  const note = { at: new Date().toISOString(), event };
  const report = (error: unknown): void =>
    writeHookNote(root, client, 'error', { ...note, message: maskSecrets(messageOf(error)) });
  // Git gives up first, which leaves time to answer without it.
  endGitBy(Date.now() + milliseconds / 2);
  const deadline = new Promise<never>((_, reject) => {
    setTimeout(() => reject(new Error(`The hook gave up after ${milliseconds / 1000} s.`)), milliseconds);
  });
  try {
    const output = await Promise.race([answer(call, root, report), deadline]);
    if (output) await writeOut(output);
  } catch (error) {
    report(error);
  }
}

async function answer(
  { client, event: name, payload, folder, nearby = [], connects }: HookCall,
  root: string,
  report: (error: unknown) => void,
): Promise<string | undefined> {
  if (name === PROBE.event) return openProject(folder).then(() => PROBE.reply);
  const { dialect } = await CLIENTS[client].hooks();
  const event = dialect.read(name, payload);
  if (!event) return undefined;
  if (!event.session) throw new Error(`The payload of ${name} names no session.`);
  if (connects) {
    // A subagent's prompt was written by a model.
    if (event.kind !== 'prompt' || event.subagent) return undefined;
    const context = await (await import('./connect')).connect(client, folder);
    return JSON.stringify(dialect.write(name, { context }));
  }
  if (nearby.length > 0) {
    const context =
      dialect.tellsAt.includes(event.kind) && (await (await import('../core/agents/turns/briefs')).nearbyBrief(nearby));
    return context ? JSON.stringify(dialect.write(name, { context })) : undefined;
  }
  const project = await openProject(folder, { session: event.session });
  if (isUpgradeDue(project)) {
    const { upgrade } = await import('../core/upgrade/upgrade');
    await upgrade({ project, folder, now: new Date(), actor: { name: client } }).catch(report);
  }
  // Git's status takes longest, so the rest loads while it runs. It starts last, as its threads hold up a spawn.
  if (event.kind === 'start') void readUnpushedCommits(project);
  if (NEEDS_STATUS.includes(event.kind) || ('tool' in event && mayChangeFiles(event.tool))) void readStatus(project);
  const { respond } = await import('../core/agents/turns/respond');
  noteRun(root, client, name);
  await dialect.catchUp?.(event, payload);
  const reply = await respond({ client, dialect, event, project, folder, cwd: textOf(payload.cwd) || folder, report });
  const allow = event.kind === 'before-tool' && dialect.isOwnTool?.(event.tool);
  return reply.block || reply.context || allow ? JSON.stringify(dialect.write(name, { ...reply, allow })) : undefined;
}
