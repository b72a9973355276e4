/** Broken links and references in work memory, and tasks and topics that have drifted apart. */
import { t } from '@vscode/l10n';
import { problemOf } from '../../base/errors';
import { existingStore } from '../../memory/folder';
import type { Context } from '../../operation';
import { readOpenTasks } from '../../task/tasks';
import { keyOf, readDismissals } from '../dismissals';
import { type Finding, infoLast } from '../finding';
import { REFERENCE_CODES } from '../memory/codes';
import { readSurvey } from '../memory/last-survey';
import { ownTaskFindings } from '../memory/own-tasks';

const MOST_AT_PAUSE = 3;

export async function workMemory(context: Context, { isInHurry = false } = {}): Promise<Finding[]> {
  const { project } = context;
  const situation = { ...context, tasks: await readOpenTasks(project) };
  const store = existingStore(project);
  if (!store && !situation.tasks.all.some(({ record }) => record?.topic)) return [];
  const findings = ownTaskFindings(situation);
  try {
    return store ? [...findings, ...(await readSurvey(situation, store, isInHurry))] : findings;
  } catch (error) {
    return [...findings, { code: REFERENCE_CODES.unreadable, severity: 'warning', message: problemOf(error) }];
  }
}

/** A few lines for someone who is leaving. */
export async function memoryNotice(context: Context): Promise<{ findings: Finding[]; lines: string[] }> {
  const all = await workMemory(context, { isInHurry: true });
  const dismissed = all.length > 0 ? readDismissals(context.project) : undefined;
  const { active } = await readOpenTasks(context.project);
  // Whoever pauses a task has just worked on it.
  const findings = all
    .filter(({ code, path }) => code !== 'task-idle' || path !== active?.path)
    .filter((finding) => !dismissed?.has(keyOf(finding, dismissed)))
    .sort(infoLast);
  // One of each kind comes before a second of any.
  const firsts = findings.filter(({ code }, index) => findings.findIndex((other) => other.code === code) === index);
  const shown = [...new Set([...firsts, ...findings])].slice(0, Math.max(firsts.length, MOST_AT_PAUSE));
  const rest = shown.length < findings.length ? [t`"leftoff check" lists the rest.`] : [];
  const lines = [t`Work memory needs a look:`, ...shown.map(({ message }) => `- ${message}`), ...rest];
  return { findings, lines: findings.length > 0 ? lines : [] };
}
