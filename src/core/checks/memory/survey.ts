/** Looks at the whole store. */
import { t } from '@vscode/l10n';
import { groupBy } from '../../base/group';
import { inForce, readDigests } from '../../memory/citations/digests';
import { followPaths } from '../../memory/citations/renames';
import { parseCitation } from '../../task/citations';
import { readTasksElsewhere } from '../../task/elsewhere';
import type { Task } from '../../task/tasks';
import { listFinished } from '../../task/vault';
import { type Finding, infoLast, type Situation } from '../finding';
import { referenceChecker } from './broken-references';
import { REFERENCE_CODES } from './codes';
import { taskLinkFindings } from './task-links';

/** Of each kind. A store that has been in use for a while has dozens, which would bury all other findings. */
const MOST_LISTED = 5;
const MOST_EVIDENCE = 200;

export interface Survey {
  findings: Finding[];
  fileCount: number;
  /** The cited paths that are not there. */
  missing: string[];
}

/** What is retired or archived may point at what is gone. */
export async function surveyStore(situation: Situation): Promise<Survey> {
  const { project, tasks } = situation;
  const digests = await readDigests(project);
  const [{ renamed }, elsewhere] = await Promise.all([followPaths(project, digests), readTasksElsewhere(project)]);
  const topicsOf = (some: Pick<Task, 'record'>[]): string[] => some.flatMap(({ record }) => record?.topic ?? []);
  const own = {
    open: topicsOf([...tasks.all, ...elsewhere.map(({ task }) => task)]),
    closed: topicsOf(listFinished(project)),
  };
  const broken = inForce(digests).flatMap(referenceChecker(project, digests, renamed));
  const findings = [
    ...broken.map(({ entry, ...finding }) => ({ ...finding, basis: entry })),
    ...taskLinkFindings(situation, digests, own),
  ];
  const missing = new Set(
    broken.flatMap(({ code, entry }) => (entry && code === REFERENCE_CODES.reference ? parseCitation(entry).path : [])),
  );
  return { findings: folded(findings), fileCount: digests.length, missing: [...missing] };
}

function folded(findings: Finding[]): Finding[] {
  return [...groupBy(findings, ({ code }) => code).values()].flatMap((all) => {
    all.sort(infoLast);
    const [next, ...rest] = all.slice(MOST_LISTED);
    if (!next || rest.length === 0) return all;
    const message = `${next.message} ${t`There are ${rest.length} more like it.`}`;
    const evidence = rest.slice(0, MOST_EVIDENCE).map((finding) => finding.message);
    return [...all.slice(0, MOST_LISTED), { ...next, message, evidence }];
  });
}
