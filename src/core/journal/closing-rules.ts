/** What `strict` asks before a turn may end. The messages hold no stored text, as they go to the agent as orders. */
import { t } from '@vscode/l10n';
import type { Project } from '../base/project/project';
import { count } from '../base/text';
import { isVague } from '../task/format/vague';
import { ignoredByJournal } from './ignore';
import { statusOf } from './live-sessions/closed-round';
import type { OpenRound } from './live-sessions/session';

interface ClosingProblem {
  code: 'missing-field' | 'vague-next' | 'false-files';
  message: string;
}

export const HOW_TO_CLOSE =
  'leftoff log close --summary <text> --status done|in-progress|blocked [--next <text>] [--done-when <text>] [--state <text>] [--file <path>]';

/** Call after `addFacts`. A round that changed nothing and claims nothing is complete as the machine writes it. */
export function closingProblems(project: Project, round: OpenRound): ClosingProblem[] {
  const { closing, facts } = round;
  const changed = new Set([
    ...round.files,
    ...(facts.files ?? []).flatMap(({ files }) => files.map(({ path }) => path)),
  ]);
  const isIgnored = ignoredByJournal(project);
  if ([...changed].every(isIgnored) && !Object.values(closing).some(Boolean)) return [];
  const status = statusOf(round);
  const isUnfinished = status !== 'DONE';
  const next = closing.next ?? facts.next;
  const missing = [
    !closing.summary && '--summary',
    !closing.status && '--status',
    isUnfinished && !(closing.doneWhen ?? facts.doneWhen) && '--done-when',
    isUnfinished && !next && '--next',
    status === 'BLOCKED' && !closing.state && !round.question && '--state (what is being waited for)',
  ].filter(Boolean);
  const untrue = (closing.files ?? []).filter(
    (path) => !changed.has(path) && !facts.workspace?.dirty.includes(path) && !isIgnored(path),
  );
  const problems: (ClosingProblem | false)[] = [
    missing.length > 0 && { code: 'missing-field', message: t`The round lacks ${missing.join(', ')}.` },
    Boolean(next && isVague(next)) && {
      code: 'vague-next',
      message: t`The next step does not say what to do. Name a file, a command or a result.`,
    },
    untrue.length > 0 && {
      code: 'false-files',
      message: t`The round claims ${count(untrue.length, 'file')} that git shows no change to. Give --file again, with only what changed.`,
    },
  ];
  return problems.filter((problem) => problem !== false);
}
