/** The rules that need only a task file's text, so the language server can run them on an unsaved one. */

import { t } from '@vscode/l10n';
import { count, listSome } from '../../base/text';
import type { TaskDocument } from '../../task/format/document';
import { isBlankTitle } from '../../task/format/placeholders';
import { isVague } from '../../task/format/vague';
import { liveItems } from '../../task/item';
import { quoted } from '../../task/quoted';
import type { Task } from '../../task/tasks';
import type { Finding } from '../finding';

export const TEXT_CODES = ['unreadable-text', 'generic-template', 'missing-why', 'vague-step'];

export function findingsInText(task: Task): Finding[] {
  return [...unreadableText(task), ...genericTemplate(task), ...missingWhy(task), ...vagueSteps(task)];
}

const problems = (): Record<TaskDocument['problems'][number]['cause'], string> => ({
  'conflict-marker': t`Merge conflict markers: both sides are shown, and the task cannot be changed until they are resolved.`,
  'unclosed-fence': t`This code fence is never closed. The lines below it are read as ordinary text.`,
  'unclosed-comment': t`This comment is never closed. The lines below it are read as ordinary text.`,
  table: t`The rows of this table are not read as items. Write them as a list.`,
});

function unreadableText({ path, document }: Task): Finding[] {
  return document.problems.map(({ cause, line }) => ({
    code: 'unreadable-text',
    severity: cause === 'conflict-marker' ? 'error' : 'warning',
    message: problems()[cause],
    basis: cause,
    path,
    line,
  }));
}

function genericTemplate({ path, document, goal, items, record }: Task): Finding[] {
  const { blanks, machine, sections } = document;
  const finding = { code: 'generic-template', severity: 'warning', path } as const;
  const otherFix = { title: t`Reconstruct the task`, operation: 'reconstruct', input: { task: path } };
  if (blanks.length === 0) {
    if (goal || record?.suggestedGoal) return [];
    const message =
      sections.length > 0
        ? t`The task file has no goal.`
        : t`The task file has no heading that Leftoff knows, such as "## Goal" or "## Next Steps".`;
    const fix = { title: t`Write the goal`, operation: 'setGoal', input: { task: path } };
    return [{ ...finding, message, line: sections[0]?.heading.number ?? 1, fix, otherFix }];
  }
  // The original never filled some of the machine's fields, so their blanks alone are no fault.
  const lines = [
    ...blanks.flatMap((blank) => blank.lines.filter(({ kind }) => kind !== 'blank')),
    ...machine.blanks,
    ...document.lines.filter(isBlankTitle),
  ]
    .map(({ number }) => number)
    .sort((a, b) => a - b);
  const [amount, numbers] = [count(lines.length, 'line'), listSome(lines.map(String), 8)];
  return [
    {
      ...finding,
      message:
        goal || items.length > 0
          ? t`The task file is a partly filled template, with placeholders on ${amount}: ${numbers}.`
          : t`The task file is an unfilled template, with placeholders on ${amount}: ${numbers}.`,
      basis: String(lines.length),
      line: lines[0],
      lines,
      fix: { title: t`Remove the placeholders`, operation: 'tidy', input: { task: path } },
      otherFix,
    },
  ];
}

function missingWhy({ path, items }: Task): Finding[] {
  return liveItems(items, 'decision')
    .filter(({ why, details, text }) => !why && details.length === 0 && !text.includes('\n'))
    .map((item) => ({
      code: 'missing-why',
      severity: 'warning',
      message: t`The decision ${quoted(item)} has no why.`,
      path,
      line: item.line,
      item: item.id,
      fix: { title: t`Add the why`, operation: 'edit', input: { id: item.id, why: '' } },
    }));
}

function vagueSteps({ path, items }: Task): Finding[] {
  return liveItems(items, 'step')
    .filter(({ text, files, details }) => files.length === 0 && details.length === 0 && isVague(text))
    .map((item) => ({
      code: 'vague-step',
      severity: 'warning',
      message: t`The step ${quoted(item)} does not say what to do. Name a file, a command or a result.`,
      path,
      line: item.line,
      item: item.id,
      fix: { title: t`Reword the step`, operation: 'edit', input: { id: item.id, text: '' } },
    }));
}
