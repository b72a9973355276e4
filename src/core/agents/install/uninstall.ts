import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import type { Project } from '../../base/project/project';
import { assertWritable } from '../../base/store/transaction';
import { listSome } from '../../base/text';
import type { ClientName } from '../../clients/clients';
import { agentsFolder, isConnected, setConnected } from '../../clients/connection';
import { chooseClients, placesOf } from '../../clients/places';
import type { Context, Outcome } from '../../operation';
import { describe, labelsOf, type Note, type Report } from './describe';
import { hookEntries, ourEntries, removeHooks } from './hook-entries';
import { otherProjects, projectLedgerPath, userLedgerPath, userLedgers } from './ledger';
import { removeServer } from './mcp-entry';
import { type Change, Plan } from './plan';
import { usesPlugin } from './plugin';
import { withRuntimeLock } from './runtime';
import { planCommandRemoval } from './shell-command';
import { skillFiles } from './skills';
import { approvalsOf } from './trust';

interface UninstallInput {
  clients: string[];
  everywhere: boolean;
  dryRun: boolean;
}

export async function uninstall(input: UninstallInput, { project }: Context): Promise<Outcome<Report>> {
  assertWritable(project);
  const clients = chooseClients(
    input.clients,
    (client) => isConnected(project.root, client) || (input.everywhere && existsSync(userLedgerPath(client))),
  );
  const first = await planAll(project, clients, input.everywhere);
  if (first.report.changes.length === 0) return describe(first.report, t`Nothing to disconnect from ${project.name}.`);
  const labels = labelsOf(clients);
  if (input.dryRun)
    return describe({ ...first.report, dryRun: true }, t`To disconnect ${labels} from ${project.name}:`);
  return withRuntimeLock(async () => {
    const { report, removals, kept } = await planAll(project, clients, input.everywhere);
    for (const client of clients) setConnected(project.root, client, false);
    for (const plan of kept) plan.install();
    for (const plan of removals) plan.uninstall();
    return describe(report, t`Disconnected ${labels} from ${project.name}. The journal and the tasks stay.`);
  });
}

async function planAll(project: Project, clients: ClientName[], everywhere: boolean) {
  const removals: Plan[] = [];
  const kept: Plan[] = [];
  const notes: Note[] = [];
  const markers: Change[] = [];
  const leaving: string[] = [];
  for (const client of clients) {
    if (isConnected(project.root, client)) {
      const what = t`${labelsOf([client])} is no longer recorded`;
      markers.push({ client, path: agentsFolder(project.root), action: 'change', what });
    }
    removals.push(
      await restoring(new Plan(client, projectLedgerPath(project.root, client)), t`devlog-tracker back on`),
    );
    const user = new Plan(client, userLedgerPath(client));
    user.ledger.roots = everywhere ? [] : otherProjects(project.root, client);
    if (user.ledger.roots.length === 0) {
      notes.push(...(await trustAtRisk(user, client)));
      removals.push(await withoutLeftoff(user, client));
      leaving.push(userLedgerPath(client));
      continue;
    }
    kept.push(user);
    if (await usesPlugin(project, client)) continue;
    const text = t`${labelsOf([client])} keeps the hooks for ${listSome(user.ledger.roots, 3)}. They do nothing here; --everywhere removes them.`;
    notes.push({ client, kind: 'info', text });
  }
  if (userLedgers().every((path) => leaving.includes(path))) removals.push(planCommandRemoval());
  const changes = [...markers, ...removals.flatMap((plan) => plan.changes())];
  return { removals, kept, report: { clients, dryRun: false, changes, notes } };
}

async function restoring(plan: Plan, what: string): Promise<Plan> {
  // A work tree may have been removed since.
  for (const path of Object.keys(plan.ledger.receipts).filter(existsSync)) {
    await plan.edit(path, what, (file) => file.restore());
  }
  return plan;
}

async function withoutLeftoff(plan: Plan, client: ClientName): Promise<Plan> {
  const { hooksFile, hooksModule } = placesOf(client);
  const what = t`Leftoff's changes taken back`;
  await restoring(plan, what);
  await plan.edit(hooksFile, what, (file) => removeHooks(file));
  if (hooksModule) plan.own(hooksModule.path, what, undefined);
  await removeServer(plan, client, what);
  for (const path of skillFiles(client).keys()) plan.own(path, 'skill', undefined);
  return plan;
}

async function trustAtRisk(plan: Plan, client: ClientName): Promise<Note[]> {
  const text = (await approvalsOf(client))?.afterMove?.();
  if (!text) return [];
  const file = await plan.open(placesOf(client).hooksFile);
  const lastOf = (event: string) => hookEntries(file).findLast((entry) => entry.event === event);
  if (ourEntries(file).every(({ event, command }) => lastOf(event)?.command === command)) return [];
  return [{ client, kind: 'trust', text }];
}
