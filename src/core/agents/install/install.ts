import { homedir } from 'node:os';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { realPath } from '../../base/store/containment';
import { assertWritable } from '../../base/store/transaction';
import { CLIENT_NAMES, type ClientName } from '../../clients/clients';
import { agentsFolder, isConnected, setConnected } from '../../clients/connection';
import { chooseClients, isOnMachine, placesOf } from '../../clients/places';
import { startLog } from '../../journal/commands/switches';
import { findJournal, journalFolder } from '../../journal/folder';
import { readModes } from '../../journal/modes';
import type { Context, Outcome } from '../../operation';
import { describe, labelsOf, type Note, type Report } from './describe';
import { findRivals, leftoverInstructions, switchOff } from './devlog-tracker';
import { addHooks, moduleHeader } from './hook-entries';
import { checkTracked, checkTrackedJournal, ignoreInGit } from './keep-out-of-git';
import { runtimeFolder } from './launchers';
import { otherProjects, projectLedgerPath, userLedgerPath } from './ledger';
import { addServer } from './mcp-entry';
import { type Change, Plan } from './plan';
import { usesPlugin } from './plugin';
import { planRuntime, readRuntime, withRuntimeLock, writeRuntime } from './runtime';
import { planCommand } from './shell-command';
import { skillFiles } from './skills';
import { missingTrust } from './trust';

interface InstallInput {
  clients: string[];
  keepDevlogTracker: boolean;
  dryRun: boolean;
  yes: boolean;
}

interface ClientPlan {
  client: ClientName;
  user: Plan;
  local: Plan;
  notes: Note[];
  /** It would switch devlog-tracker off in other projects too. */
  needsConsent: boolean;
}

export async function install(input: InstallInput, context: Context): Promise<Outcome<Report>> {
  const { project } = context;
  assertWritable(project);
  if (!project.git && project.root === realPath(homedir())) {
    throw new LeftoffError('refused', t`${project.root} is your home folder. Run this in a project's folder.`);
  }
  const clients = chooseClients(input.clients, isOnMachine);
  if (clients.length === 0) {
    throw new LeftoffError(
      'bad-input',
      t`No coding agent was found on this machine. Name one: ${CLIENT_NAMES.join(', ')}.`,
    );
  }
  const labels = labelsOf(clients);
  const first = await planAll(project, clients, input);
  const preview = describe({ ...first.report, dryRun: true }, t`To connect ${labels} to ${project.name}:`);
  if (input.dryRun) return preview;
  if (first.plans.some((plan) => plan.needsConsent) && !input.yes) throw new ConfirmationNeeded(preview.text);

  const report = await withRuntimeLock(async () => {
    // Another install may have run since the preview was made.
    const { plans, runtime, command, privateFiles, report } = await planAll(project, clients, input);
    await startLog({}, context);
    await ignoreInGit(project, privateFiles);
    writeRuntime(runtime);
    command.install(0o755);
    for (const { client, user, local } of plans) {
      user.install();
      local.install();
      setConnected(project.root, client, true);
    }
    return report;
  });
  return describe(
    report,
    report.changes.length > 0
      ? t`Connected ${labels} to ${project.name}.`
      : t`Nothing to change for ${labels} in ${project.name}.`,
  );
}

async function planAll(project: Project, clients: ClientName[], input: InstallInput) {
  const plans: ClientPlan[] = [];
  for (const client of clients) plans.push(await planClient(project, client, input));
  const runtime = planRuntime();
  const command = planCommand();
  const userChanges = plans.flatMap(({ user }) => user.changes());
  const localChanges = plans.flatMap(({ local }) => local.changes());
  const privateFiles = [...userChanges, ...localChanges.filter(({ action }) => action === 'create')];
  const changes: Change[] = [...command.changes(), ...userChanges, ...localChanges];
  if (runtime.size > 0) {
    changes.unshift({ path: runtimeFolder(), action: readRuntime() ? 'change' : 'create', what: t`Leftoff's runtime` });
  }
  const hasJournal = findJournal(project) !== undefined;
  if (!hasJournal || readModes(project).paused) {
    const what = t`the journal is on`;
    changes.push({ path: journalFolder(project), action: hasJournal ? 'change' : 'create', what });
  }
  for (const client of clients.filter((each) => !isConnected(project.root, each))) {
    const what = t`${labelsOf([client])} is recorded in every work tree of this project`;
    changes.push({ client, path: agentsFolder(project.root), action: 'change', what });
  }
  const notes = [...(await checkTracked(project, userChanges)), ...plans.flatMap((plan) => plan.notes)];
  if (!input.keepDevlogTracker) notes.push(...leftoverInstructions(project));
  notes.push(...(await checkTrackedJournal(project)));
  return { plans, runtime, command, privateFiles, report: { clients, dryRun: false, changes, notes } };
}

async function planClient(project: Project, client: ClientName, input: InstallInput): Promise<ClientPlan> {
  const user = new Plan(client, userLedgerPath(client));
  const local = new Plan(client, projectLedgerPath(project.root, client));
  user.ledger.roots = [...otherProjects(project.root, client), project.root];
  local.ledger.roots = [project.root];

  const notes: Note[] = [];
  const rivals = await findRivals(project, client);
  for (const rival of rivals) {
    const what = rival.plugin ? t`devlog-tracker's plugin` : t`devlog-tracker's hooks`;
    const reach = rival.isShared ? t`, in all your projects` : '';
    const text = input.keepDevlogTracker
      ? t`${rival.path} keeps ${what} on, so requests may be recorded twice.`
      : t`Leftoff takes the place of ${what}${reach}. Uninstalling brings that back; --keep-devlog-tracker leaves it on.`;
    if (!notes.some((note) => note.text === text)) notes.push({ client, kind: 'devlog-tracker', text });
    if (input.keepDevlogTracker) continue;
    await (rival.isShared ? user : local).edit(rival.path, t`${what} off`, (file) => switchOff(file, rival));
  }

  const isPlugin = await usesPlugin(project, client);
  if (isPlugin) {
    notes.push({
      client,
      kind: 'info',
      text: t`${labelsOf([client])} has Leftoff's plugin, so nothing is added to its settings.`,
    });
  } else notes.push(...(await addToSettings(user, client)));

  const trust = await missingTrust(project, client, await user.open(placesOf(client).hooksFile), isPlugin);
  if (trust) notes.push({ client, kind: 'trust', text: `${trust.problem} ${trust.fix}` });
  const needsConsent = !input.keepDevlogTracker && rivals.some(({ isShared }) => isShared);
  return { client, user, local, notes, needsConsent };
}

async function addToSettings(user: Plan, client: ClientName): Promise<Note[]> {
  const { hooksFile, hooksModule } = placesOf(client);
  await user.edit(hooksFile, 'hooks', (file) => addHooks(file, client));
  if (hooksModule) user.own(hooksModule.path, 'hooks', moduleHeader() + (await hooksModule.source()).default);
  const notes = await addServer(user, client);
  for (const [path, text] of skillFiles(client)) user.own(path, 'skill', text);
  return notes;
}
