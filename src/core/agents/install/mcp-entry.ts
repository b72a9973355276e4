/** The MCP server in a client's settings. A headless run refuses a tool that needs approval, so ours need none. */
import { t } from '@vscode/l10n';
import type { ClientName } from '../../clients/clients';
import { placesOf } from '../../clients/places';
import type { Note } from './describe';
import { listAt, valueAt } from './documents/format';
import { mcpCommand } from './launchers';
import type { Plan } from './plan';

export async function addServer(plan: Plan, client: ClientName): Promise<Note[]> {
  const { hooksFile, mcpFile, mcpKey, mcpExtras, hasCommandList, approval, allowRule } = placesOf(client);
  const present = (await plan.open(mcpFile)).get([mcpKey, 'leftoff']) as Record<string, object> | undefined;
  // Ours idles in projects that are not connected, where theirs is meant to work.
  if (present && !isOurs(present)) {
    return [{ client, kind: 'info', text: t`${mcpFile} has your own "leftoff" server, which stays as it is.` }];
  }
  // What the user added to the entry stays.
  const envKey = hasCommandList ? 'environment' : 'env';
  const { command, args } = mcpCommand(client);
  const call = hasCommandList ? { command: [command, ...args] } : { command, args };
  const entry = {
    ...mcpExtras,
    ...approval,
    ...present,
    ...call,
    [envKey]: { ...present?.[envKey], LEFTOFF_CLIENT: client },
  };
  const what = approval ? t`MCP server, whose tools need no approval` : t`MCP server`;
  await plan.edit(mcpFile, what, (file) => file.set([mcpKey, 'leftoff'], entry));
  if (!allowRule) return [];
  await plan.edit(hooksFile, t`Leftoff's MCP tools need no approval`, (file) => {
    if (listAt(file.data, allowRule.list).includes(allowRule.rule)) return;
    file.append(allowRule.list, allowRule.rule);
    plan.ledger.allowedTools = true;
  });
  return [];
}

export async function removeServer(plan: Plan, client: ClientName, what: string): Promise<void> {
  const { hooksFile, mcpFile, mcpKey, allowRule } = placesOf(client);
  const hasEntry = isOurs((await plan.open(mcpFile)).get([mcpKey, 'leftoff']));
  if (hasEntry) await plan.edit(mcpFile, what, (file) => file.remove([mcpKey, 'leftoff']));
  // Where the ledger is lost, the rule goes with our entry.
  if (!allowRule || !(plan.ledger.allowedTools || (hasEntry && !plan.ledger.receipts[mcpFile]))) return;
  await plan.edit(hooksFile, what, (file) => {
    const place = listAt(file.data, allowRule.list).indexOf(allowRule.rule);
    if (place >= 0) file.remove([...allowRule.list, place]);
  });
}

function isOurs(entry: unknown): boolean {
  return ['env', 'environment'].some((key) => valueAt(entry, [key, 'LEFTOFF_CLIENT']));
}
