import { agentOperations } from './agents/operations';
import { resumeOperations } from './brief/operations';
import { checkOperations } from './checks/operations';
import { factOperations } from './facts/operations';
import { syncOperations } from './facts/sync/operations';
import { handoffOperations } from './handoff/operations';
import { lessonOperations } from './journal/lessons/operations';
import { journalOperations } from './journal/operations';
import { journalReportOperations } from './journal/report/operations';
import { upkeepOperations } from './journal/upkeep/operations';
import { memoryOperations } from './memory/operations';
import { taskMemoryOperations } from './memory/task/operations';
import type { Operation } from './operation';
import { reconstructOperations } from './reconstruct/operations';
import { searchOperations } from './search/operations';
import { snapshotOperations } from './snapshots/operations';
import { claimOperations } from './task/claims/operations';
import { taskOperations } from './task/commands/operations';
import { workOperations } from './task/work/operations';
import { sessionOperations } from './transcripts/operations';
import { travelOperations } from './travel/operations';
import { upgradeOperations } from './upgrade/operations';

/** Every operation. In the editor, `start` is the command `leftoff.start`. Names are permanent. */
export const catalog = {
  ...resumeOperations,
  ...taskOperations,
  ...reconstructOperations,
  ...searchOperations,
  ...checkOperations,
  ...upgradeOperations,
  ...claimOperations,
  ...workOperations,
  ...handoffOperations,
  ...travelOperations,
  ...snapshotOperations,
  ...journalOperations,
  ...upkeepOperations,
  ...lessonOperations,
  ...memoryOperations,
  ...taskMemoryOperations,
  ...journalReportOperations,
  ...agentOperations,
  ...sessionOperations,
  ...factOperations,
  ...syncOperations,
};

export type OperationName = keyof typeof catalog;

export const operations = catalog as unknown as Record<OperationName, Operation>;

export function operationNamed(name: string): Operation {
  if (!Object.hasOwn(catalog, name)) throw new Error(`There is no operation named ${name}.`);
  return operations[name as OperationName];
}
