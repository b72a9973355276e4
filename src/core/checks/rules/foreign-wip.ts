import { t } from '@vscode/l10n';
import { count, listSome } from '../../base/text';
import { groupByReason, splitUncommitted } from '../../task/work/uncommitted';
import type { Finding, Situation } from '../finding';

export async function foreignWip(situation: Situation): Promise<Finding[]> {
  const { active } = situation.tasks;
  if (!active) return [];
  const { own, foreign } = await splitUncommitted(situation, active);
  const canStage = own.some(({ code }) => !code.endsWith(' '));
  return groupByReason(foreign).map(({ reason, files }) => {
    const paths = files.map(({ path }) => path);
    return {
      code: 'foreign-wip',
      severity: 'warning',
      message: t`Keep out of this task's commits: ${count(paths.length, 'uncommitted file')} ${reason} (${listSome(paths, 10)}).`,
      path: paths[0],
      evidence: paths,
      fix: canStage ? { title: t`Stage only the task's files`, operation: 'stage', input: {} } : undefined,
      otherFix: {
        title: t`Include them in the task`,
        operation: 'adopt',
        input: { file: paths.length === foreign.length ? [] : paths },
      },
      isRoutine: true,
    };
  });
}
