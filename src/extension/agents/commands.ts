/** Connecting and disconnecting: choose the agents, read the plan, confirm, and hear what is left to do. */

import { homedir } from 'node:os';
import { sep } from 'node:path';
import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import { labelsOf, type Note, type Report } from '../../core/agents/install/describe';
import type { Diagnosis } from '../../core/agents/install/doctor';
import type { Fault } from '../../core/agents/install/faults';
import type { AgentStatus } from '../../core/agents/install/status';
import { firstLine } from '../../core/base/text';
import { CLIENTS } from '../../core/clients/clients';
import type { Fields, Outcome } from '../../core/operation';
import { read } from '../commands/picks';
import { choose, chooseSeveral } from '../commands/prompts';
import type { Input, Request } from '../commands/request';
import { withoutCommandLine } from '../commands/sentences';
import { confirm, inert } from '../messages';
import type { ProjectModel } from '../projects/project-model';
import { runInTerminal } from './terminal';

const CURED_BY_CONNECTING: Fault['code'][] = ['not-connected', 'hooks-missing', 'path-gone', 'mcp-missing'];

export async function collectConnection(_fields: Fields, request: Request): Promise<Input> {
  if (request.input.yes) return request.input;
  const agents = await readAgents(request);
  const input: Input = {
    ...request.input,
    clients: await pickClients(request, agents, t`Which agents do you use here?`),
  };
  const { notes } = (await plan(request, input)).data;
  if (notes.some(({ kind }) => kind === 'devlog-tracker')) {
    input.keepDevlogTracker ??= await choose(request.title, t`devlog-tracker is set up here. Replace its hooks?`, [
      { value: false, label: t`Replace them`, detail: t`The journal goes on in place. Disconnecting brings them back` },
      { value: true, label: t`Keep them`, detail: t`Requests may be recorded twice` },
    ]);
  }
  return confirmed(request, input);
}

export async function collectDisconnection(_fields: Fields, request: Request): Promise<Input> {
  if (request.input.yes) return request.input;
  const agents = (await readAgents(request)).filter(({ connected }) => connected);
  if (agents.length === 0) return request.input;
  const clients = await pickClients(request, agents, t`Which agents should no longer be recorded here?`);
  return confirmed(request, { ...request.input, clients });
}

async function readAgents(request: Request): Promise<AgentStatus[]> {
  return (await read<{ agents: AgentStatus[] }>(request, 'agentStatus')).agents;
}

async function pickClients({ title, input }: Request, agents: AgentStatus[], question: string): Promise<unknown> {
  const choices = agents.map(({ client, label, found, connected }) => ({
    value: client,
    label,
    description: connected ? t`connected` : found ? t`found on this machine` : t`not found`,
    isTicked: found || connected,
  }));
  return input.clients ?? chooseSeveral(title, question, choices);
}

function plan({ project, name }: Request, input: Input): Promise<Outcome<Report>> {
  return project.core('invoke', project.caller, name, { ...input, dryRun: true }) as Promise<Outcome<Report>>;
}

async function confirmed(request: Request, input: Input): Promise<Input> {
  const { data, text } = await plan(request, input);
  // A dialog is narrow.
  const preview = withoutCommandLine(text)
    .replaceAll(` ${request.project.root}${sep}`, ' ')
    .replaceAll(` ${homedir()}${sep}`, ` ~${sep}`)
    .replace(/^- (Would )?/gm, '• ');
  if (data.changes.length > 0) await confirm(request.title, summaryOf(request, data).join('\n'), preview);
  return { ...input, yes: true };
}

function summaryOf({ name, project }: Request, { clients }: Report): string[] {
  const agents = labelsOf(clients);
  if (name === 'disconnectAgents') {
    return [t`${agents} will no longer be briefed or recorded in ${project.name}.`, t`What was recorded so far stays.`];
  }
  return [
    t`${agents} will start each session in ${project.name} knowing the task.`,
    t`Your prompts and the replies are stored on this machine, outside your commits.`,
    t`This adds Leftoff to each agent's settings, and Disconnect Agents takes it out.`,
  ];
}

export async function presentConnection({ project }: Request, { data, text }: Outcome<Report>): Promise<void> {
  await project.journal.job.run();
  void window.showInformationMessage(inert(firstLine(text)));
  for (const note of data.notes) if (note.kind === 'trust') void askForTrust(project, note);
}

/** Trust is given in the client itself. */
async function askForTrust({ root }: ProjectModel, { client, text }: Note): Promise<void> {
  if (!client) return;
  const { label, start } = CLIENTS[client];
  const isWanted = await window.showWarningMessage(inert(withoutCommandLine(text)), t`Start ${label}`);
  if (isWanted) runInTerminal(label, root, `${start[0]}`);
}

export async function presentDiagnosis(request: Request, { data, text }: Outcome<Diagnosis>): Promise<void> {
  await request.services.documents.show('Doctor.txt', text);
  const fault = data.faults.find(({ code }) => CURED_BY_CONNECTING.includes(code));
  if (fault) offerToConnect(request.project, fault.problem);
}

export function offerToConnect({ root }: ProjectModel, reason: string): void {
  void window
    .showInformationMessage(inert(reason), t`Connect Agents`)
    .then((chosen) => chosen && commands.executeCommand('leftoff.connectAgents', { root }));
}
