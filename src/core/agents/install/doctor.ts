import { execFile } from 'node:child_process';
import { t } from '@vscode/l10n';
import { IS_WINDOWS, NEUTRAL_FOLDER } from '../../base/programs';
import type { Project } from '../../base/project/project';
import { oneLine, shorten } from '../../base/text';
import { ago, DAY } from '../../base/time';
import { CLIENT_NAMES, type ClientName } from '../../clients/clients';
import { placesOf } from '../../clients/places';
import { readModes } from '../../journal/modes';
import type { Context, Outcome } from '../../operation';
import { PROBE, readHookNote } from '../health';
import { openSettings } from './documents/settings-file';
import { type Fault, installAgain } from './faults';
import { hookCommand, ourEntries } from './hook-entries';
import { shellOf } from './launchers';
import { usesPlugin } from './plugin';
import { lostEngine } from './runtime';
import { type AgentStatus, describeFault, describeStatus, readStatus } from './status';

export interface Diagnosis {
  /** Every fault: the project's own, then each agent's. */
  faults: Fault[];
  agents: AgentStatus[];
}

const PROBE_MILLISECONDS = 10_000;

export async function doctor(_input: object, { project, now }: Context): Promise<Outcome<Diagnosis>> {
  const all = await Promise.all(CLIENT_NAMES.map((client) => readStatus(project, client)));
  const agents = all.filter(({ found, connected }) => found || connected);
  const connected = agents.filter((agent) => agent.connected);
  for (const agent of connected) {
    const canRun = project.isTrusted && !agent.faults.some(({ code }) => code === 'unreadable');
    agent.faults.push(...(canRun ? await roundTrips(project, agent.client) : []), ...lastError(project, agent, now));
  }
  const own = projectFaults(project, connected.length > 0);
  const faults = [...own, ...agents.flatMap((agent) => agent.faults)];
  const failed = faults.some(({ severity }) => severity === 'error');
  const verdict = failed ? [] : [t`The hooks answer, and nothing is in the way of recording.`];
  const lines = [...own.map(describeFault), ...agents.map((agent) => describeStatus(agent, now)), ...verdict];
  return { data: { faults, agents }, text: lines.join('\n'), failed };
}

function projectFaults(project: Project, isConnected: boolean): Fault[] {
  if (!isConnected) {
    const problem = t`No agent is connected to ${project.name}.`;
    return [{ code: 'not-connected', severity: 'error', problem, fix: t`Run \`leftoff agents install\`.` }];
  }
  if (!readModes(project).paused) return [];
  const problem = t`The journal is paused in this work tree.`;
  return [{ code: 'journal-paused', severity: 'error', problem, fix: t`Run \`leftoff log start\`.` }];
}

/** Runs the installed commands as the client would, but with an event that records nothing. */
async function roundTrips(project: Project, client: ClientName): Promise<Fault[]> {
  const { hooksFile, hooksModule } = placesOf(client);
  const entries = ourEntries(await openSettings(hooksFile));
  const commands = new Set(entries.map(({ command }) => command.replace(/\w+$/, PROBE.event)));
  if (hooksModule || (await usesPlugin(project, client))) commands.add(hookCommand(client, PROBE.event));
  const causes = await Promise.all([...commands].map((command) => probe(project, client, command)));
  return causes
    .filter((cause) => cause !== undefined)
    .map((cause) => {
      const problem = t`A trial run of the hook failed: ${shorten(oneLine(cause), 300)}`;
      return { code: 'round-trip', severity: 'error', client, problem, fix: installAgain(client) };
    });
}

/** Gives the cause of a failure. */
function probe({ root }: Project, client: ClientName, command: string): Promise<string | undefined> {
  const [shell, ...flags] = shellOf(client);
  // This terminal has a Node on its PATH, which an agent that was started from the desktop may lack.
  const env = lostEngine() && !IS_WINDOWS ? { ...process.env, PATH: '/usr/bin:/bin' } : process.env;
  const options = { cwd: NEUTRAL_FOLDER, env, timeout: PROBE_MILLISECONDS, windowsHide: true };
  return new Promise((resolve) => {
    const child = execFile(shell, [...flags, command], options, (error, stdout, stderr) => {
      const cause =
        /^\w*Error: .*/m.exec(stderr)?.[0] ||
        stderr ||
        (error?.killed ? t`it took too long.` : error?.message) ||
        t`it gave no answer.`;
      resolve(!error && stdout.trim() === PROBE.reply ? undefined : cause);
    });
    // A command that cannot start reads nothing; the callback says why.
    child.stdin?.on('error', () => {}).end(JSON.stringify({ cwd: root }));
  });
}

/** An error is a fault until a hook has run since, and then a warning for a day. */
function lastError({ root }: Project, { client, lastRun }: AgentStatus, now: Date): Fault[] {
  const error = readHookNote(root, client, 'error');
  if (!error) return [];
  // A hook notes its run a moment after the time that it gives to its error.
  const isLatest =
    !lastRun || Date.parse(lastRun.at) - Date.parse(error.at) < (lastRun.event === error.event ? 1000 : 0);
  if (!isLatest && now.getTime() - Date.parse(error.at) > DAY) return [];
  const problem = t`The ${error.event} hook failed ${ago(error.at, now)}: ${error.message ?? ''}`;
  const fix = t`Remove that cause, then send the agent a message.`;
  return [{ code: 'last-error', severity: isLatest ? 'error' : 'warning', client, problem, fix }];
}
