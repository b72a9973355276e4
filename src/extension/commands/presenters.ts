/** Shows what an operation has answered. */
import { t } from '@vscode/l10n';
import { commands, env, window } from 'vscode';
import type { Resumed } from '../../core/brief/resume';
import { type OperationName, operations } from '../../core/catalog';
import type { KeyedFinding } from '../../core/checks/findings';
import type { ListedHandoff } from '../../core/handoff/commands/list';
import type { WrittenHandoff } from '../../core/handoff/commands/write';
import type { Outcome } from '../../core/operation';
import type { ListedSnapshot } from '../../core/snapshots/list';
import type { ListedTask } from '../../core/task/commands/task-list';
import { quoted } from '../../core/task/quoted';
import { presentConnection, presentDiagnosis } from '../agents/commands';
import { presentShipGate } from '../findings/commands';
import { presentRounds, presentSessions } from '../journal/commands';
import { presentDraft, presentExport, presentRules, presentStandUp } from '../journal/reports';
import { presentKept, presentMigration, presentTopic } from '../journal/upkeep';
import { presentPitfall } from '../journal/upkeep-lessons';
import { inert, tellQuietly } from '../messages';
import { openFile } from '../projects/files';
import { presentHandoff, presentResumed } from '../resume/commands';
import { presentPastSessions, readPastSession } from '../sessions/commands';
import { presentDifferences, presentRestore, snapshotChoice } from '../snapshots/commands';
import { presentPull, presentPush, presentSwitch } from '../travel/commands';
import type { CommandName } from './definitions';
import { offerPointer, offerRewordings, presentSupersession } from './follow-ups';
import { handoffChoice, pickFrom, taskChoice } from './picks';
import type { Request } from './request';
import { firstSentence, lastLine, snapshotFailure } from './sentences';

type Presenter = (request: Request, outcome: Outcome<never>) => unknown;

const PRESENTERS: Partial<Record<CommandName, Presenter>> = {
  resume: presentResumed,
  async resumeHandoff(request, outcome) {
    await presentHandoff(request, outcome);
    await offerRewordings(request, outcome);
  },
  memorySupersede: presentSupersession,
  connectAgents: presentConnection,
  disconnectAgents: presentConnection,
  doctor: presentDiagnosis,
  listLogSessions: presentSessions,
  listPastSessions: presentPastSessions,
  showPastSession: ({ project, services, input }, { data }: Outcome<{ id: string; path: string }>) =>
    readPastSession(
      project,
      services.documents,
      // A database holds many sessions.
      data.path.endsWith('.db') ? data.id : data.path,
      input.line as number | undefined,
    ),
  listRounds: presentRounds,
  standUp: presentStandUp,
  exportTimeline: presentExport,
  draftPullRequest: presentDraft,
  sendPullRequest: presentDraft,
  promoteRules: presentRules,
  keepRounds: presentKept,
  keepAllRounds: presentKept,
  resumeTopic: presentTopic,
  migrateLog: presentMigration,
  lessonToPitfall: presentPitfall,
  runTests: showRun,
  verifyClaim: showRun,
  checkShip: presentShipGate,
  createSnapshot: (_request, { data, text }: Outcome<{ id: string }>) =>
    tellQuietly(firstSentence(text).replace(` ${data.id}`, '')),
  diffSnapshot: presentDifferences,
  restoreSnapshot: presentRestore,
  push: presentPush,
  pushElsewhere: presentPush,
  startPushingOnPause: presentSwitch,
  stopPushingOnPause: presentSwitch,
  pull: presentPull,
  pullElsewhere: presentPull,

  async copyBrief(_request, { data }: Outcome<Resumed>) {
    await env.clipboard.writeText(data.brief);
    tellQuietly(t`Copied the brief.`);
  },

  async show({ project, services }, { data: { task }, text }: Outcome<{ task: { id: string; goal: string } | null }>) {
    const here = project.state?.openTasks.find(({ id }) => id === task?.id);
    if (here) await openFile(project, { path: here.path });
    else if (task) await services.documents.show(`${task.goal || t`Task`}.txt`, text);
    else void window.showInformationMessage(t`No task is open here.`);
  },

  async listTasks(request, { data }: Outcome<{ tasks: ListedTask[] }>) {
    const task = await pickFrom(request, t`Choose a task to read it`, data.tasks.map(taskChoice));
    await commands.executeCommand('leftoff.show', { root: request.project.root, input: { task } });
  },

  async listSnapshots(request, { data }: Outcome<{ snapshots: ListedSnapshot[] }>) {
    const id = await pickFrom(request, t`Choose a snapshot to compare it`, data.snapshots.map(snapshotChoice));
    await commands.executeCommand('leftoff.diffSnapshot', { root: request.project.root, input: { id } });
  },

  async listHandoffs(request, { data: { handoffs } }: Outcome<{ handoffs: ListedHandoff[] }>) {
    const source = await pickFrom(request, t`Choose a handoff to read it`, handoffs.map(handoffChoice));
    const { project } = request;
    const local = handoffs.find((handoff) => handoff.source === source && !handoff.ref);
    if (local) await openFile(project, { path: local.path });
    else await commands.executeCommand('leftoff.readHandoff', { root: project.root, input: { source } });
  },

  async handoff(request, { data, text }: Outcome<WrittenHandoff>) {
    await openFile(request.project, { path: data.path });
    tellQuietly(firstSentence(text));
    offerPointer(request, data);
  },

  async check(request, outcome: Outcome<{ findings: KeyedFinding[] }>) {
    if (request.input.ship) return presentShipGate(request, outcome);
    // Only a check that the user asked for looks at container images, so its own answer is the one to show.
    await request.project.showFindings(outcome.data.findings);
    await commands.executeCommand('leftoff.risks.focus');
    tellQuietly(firstSentence(lastLine(outcome.text)));
  },

  memoryRead: ({ services, input }, { text }) => services.documents.show(`${input.topic}.txt`, text),
  memoryAdd: tellWithWarnings,
  addPitfall: tellWithWarnings,
  memoryArchive: tellWithWarnings,
  memoryKeep: (_request, { text }) => tellQuietly(text),

  async finish(request, outcome: Outcome<{ retro: string | null }>) {
    if (outcome.data.retro) await openFile(request.project, { path: outcome.data.retro });
    tellQuietly(firstSentence(outcome.text));
  },
};

export async function present(operation: OperationName, request: Request, outcome: Outcome): Promise<void> {
  const presenter = PRESENTERS[request.name];
  if (presenter) await presenter(request, outcome as Outcome<never>);
  else if (operations[operation].effect === 'read' || outcome.failed) await showReport(request, outcome);
  else tellQuietly(withTextsForIds(firstSentence(outcome.text), request));
  // The write succeeded, but someone who pauses relies on its snapshot too.
  const { loss, warning: other } = outcome.data as { loss?: string; warning?: string };
  for (const warning of [snapshotFailure(outcome.text), loss, other])
    if (warning) void window.showWarningMessage(inert(warning));
}

/** In the editor an item is known by its text, and its id means nothing. */
function withTextsForIds(text: string, { project }: Request): string {
  const items = project.state?.openTasks.flatMap((task) => task.items) ?? [];
  return items.reduce((result, item) => result.replace(item.id, () => quoted(item)), text);
}

/** What follows the first line is a warning, such as of a similar title. */
function tellWithWarnings(_request: Request, { text }: Outcome): void {
  const [, ...warnings] = text.split('\n');
  tellQuietly(firstSentence(text));
  if (warnings.length > 0) void window.showWarningMessage(inert(warnings.join(' ')));
}

/** A failure opens the command's last lines. */
async function showRun(request: Request, outcome: Outcome): Promise<void> {
  if (outcome.failed) await showReport(request, outcome);
  else tellQuietly(lastLine(outcome.text));
}

function showReport({ services, title }: Request, { text }: Outcome): Promise<void> {
  return services.documents.show(`${title}.txt`, text);
}
