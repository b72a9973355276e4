/** Of the files that do not say whose they are, those that should have. The rest are bookkeeping, or were just begun. */
import { t } from '@vscode/l10n';
import { attempt } from '../../base/attempt';
import { pathWithin } from '../../base/store/containment';
import { statsOf } from '../../base/store/glance';
import { AGENT_NAMES, AGENTS, type AgentName } from '../../clients/clients';
import { identify } from '../identify';
import { rowsOf } from '../stream/file';
import { folderAmong } from './roots';
import { stores } from './stores';

/** Up to this size, records that no reader knows are taken for a client's own notes. */
const MOST_BOOKKEEPING_BYTES = 16_000;
const EMPTY_BYTES = '{}\r\n'.length;

function holdsRecords(path: string): boolean {
  for (const { record = {} } of rowsOf(path)) if (Object.keys(record).length > 0) return true;
  return false;
}

async function problemWith(path: string): Promise<string | undefined> {
  const size = statsOf(path)?.size ?? 0;
  if (size <= EMPTY_BYTES) return undefined;
  if (!attempt(() => holdsRecords(path))) return t`${path} was skipped: it is damaged, or cannot be read.`;
  const isUnknown = size > MOST_BOOKKEEPING_BYTES && !path.endsWith('.json') && !(await identify(path));
  return isUnknown ? t`${path} is not a transcript of an agent that Leftoff knows.` : undefined;
}

/** Unless its place shows it to be another project's. */
export async function reportUnreadable(
  paths: string[],
  roots: string[],
  report: (problem: string, agent: AgentName) => void,
): Promise<void> {
  for (const agent of AGENT_NAMES) {
    const folders = stores([agent]).map(({ folder }) => folder);
    for (const path of paths.filter((each) => folders.some((folder) => pathWithin(folder, each)))) {
      const { format } = await AGENTS[agent].transcript();
      const { alias, folder } = attempt(() => format.surroundings?.(path)) ?? {};
      const place = folder || alias;
      const isOwn = !place || folderAmong(roots, place);
      const problem = isOwn && (await problemWith(path).catch(() => undefined));
      if (problem) report(problem, agent);
    }
  }
}
