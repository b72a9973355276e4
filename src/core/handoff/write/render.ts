/** The handoff's eight sections, from facts only, and then the task's own. */
import { shortId } from '../../base/git/history';
import { contentHash } from '../../base/hash';
import { oneLine, shellWord, shorten } from '../../base/text';
import { readableTime } from '../../base/time';
import type { Context } from '../../operation';
import type { ClaimState } from '../../task/claims/state';
import { sectionName } from '../../task/format/labels';
import { type ItemKind, liveItems } from '../../task/item';
import { kindsIn } from '../../task/kinds';
import { Redactor } from '../../task/redact';
import type { Task } from '../../task/tasks';
import { codeBlock, codeSpan, escapeLine } from '../../text/markdown/inline';
import { type CarriedItem, carriedItems, carriedSections } from '../carried';
import { HEADINGS, LABELS, OTHER_FILES, OWN_FILES, OWN_SECTION } from '../headings';
import { publicTitle } from '../names';
import type { HandoffStamp } from '../stamp';
import {
  aside,
  commitTable,
  diffstat,
  fileList,
  firstFiles,
  itemList,
  NOTHING,
  part,
  partIfAny,
  statement,
} from './parts';
import type { Patch } from './patch';
import { type WorkState, whatIsLacking } from './work-state';

const CLAIM_STATES: Record<Exclude<ClaimState, 'verified'>, string> = {
  unverified: 'not verified',
  failed: 'its check failed',
  stale: 'its files changed since it was verified',
};
const WITHOUT_LEFTOFF =
  'Without Leftoff, skip its command and read on: keep to the decisions and any constraints below, apply the patch if there is one, and take the first step that is not done.';

interface Rendered {
  text: string;
  commands: HandoffStamp['commands'];
}

export function renderHandoff(
  context: Context,
  task: Task,
  work: WorkState,
  file: { path: string; date: string },
): Rendered {
  const redactor = new Redactor(context, task);
  const items = carriedItems(task, redactor);
  const live = (kind: ItemKind): CarriedItem[] => liveItems(items, kind);
  const { branch, commit } = work.status;
  const commands = live('command').slice(0, 3);
  const switching =
    branch && commit ? `git switch ${shellWord(branch)}` : commit && `git switch --detach ${shortId(commit)}`;
  const decisions = live('decision');
  const sections = [
    [
      `# ${file.date} ${escapeLine(shorten(oneLine(redactor.text(publicTitle(task))), 100))} — Handoff`,
      '> **Status:** ⏸ Handed off',
    ],
    part(`## ${HEADINGS.summary}`, [
      shell([switching, `leftoff handoff resume ${shellWord(file.path)}`]),
      aside(WITHOUT_LEFTOFF),
      ...summary(task, work, redactor),
    ]),
    part(`## ${HEADINGS.branchState} (verified at ${readableTime(context.now)})`, branchState(work, redactor)),
    part(`## ${HEADINGS.done}`, itemList(items.filter(({ kind, done }) => kind === 'step' && done))),
    part(`## ${HEADINGS.notDone}`, itemList(live('step'))),
    part(`## ${HEADINGS.decisions}`, [
      ...itemList(decisions.filter(({ deviatesFrom }) => !deviatesFrom)),
      ...partIfAny('### Deviations from the plan', itemList(decisions.filter(({ deviatesFrom }) => deviatesFrom))),
    ]),
    part(`## ${HEADINGS.uncommitted}`, uncommitted(work, file.path, redactor)),
    part(`## ${HEADINGS.context}`, [
      ...kindsIn('inContext').flatMap((kind) => partIfAny(`### ${sectionName(kind)}`, itemList(live(kind)))),
      ...partIfAny(`### ${sectionName('claim')} (not verified)`, itemList(openClaims(live('claim'), work))),
      ...partIfAny('### Commands (after the first three)', itemList(live('command').slice(3))),
    ]),
    part(
      `## ${HEADINGS.commands}`,
      commands.length > 0 ? [shell([switching, ...commands.map(({ text }) => text)])] : [],
    ),
    ...carriedSections(task.document.lines, redactor).map(({ title, lines }) => [
      `## ${title} ${OWN_SECTION}`,
      lines.join('\n'),
    ]),
  ];
  return {
    text: `${sections.map((blocks) => blocks.join('\n\n')).join('\n\n---\n\n')}\n`,
    commands: commands.map(({ id, text }) => [id, text.split('\n').length, contentHash(text)]),
  };
}

function shell(commands: (string | undefined)[]): string {
  return codeBlock(commands.filter(Boolean).join('\n'), 'bash');
}

function summary({ goal, document }: Task, work: WorkState, redactor: Redactor): string[] {
  const { branch, commit } = work.status;
  const lacking = whatIsLacking(work).map((line) => `- ${escapeLine(line)}`);
  const doneWhen = document.doneWhen.text;
  return [
    goal ? statement(LABELS.goal, redactor.text(goal)) : aside('No goal was recorded.'),
    ...(doneWhen ? [statement(LABELS.doneWhen, redactor.text(doneWhen))] : []),
    ...(branch ? [`**${LABELS.branch}:** ${codeSpan(branch)}`] : []),
    ...(commit ? [aside(`Resuming checks that the commits up to ${codeSpan(shortId(commit))} have arrived.`)] : []),
    ...partIfAny('### What the receiver will lack', lacking.length > 0 ? [lacking.join('\n')] : []),
  ];
}

function branchState({ status, history }: WorkState, redactor: Redactor): string[] {
  if (!status.isKnown) return [aside('No git repository could be read.')];
  const rows = firstFiles(status.files.map(({ code, path }) => `${code} ${oneLine(path)}`));
  return [
    '### Commits on this branch (oldest → newest)',
    ...(status.commit ? commitTable(history, redactor) : [aside('The repository has no commit yet.')]),
    ...partIfAny('### `git status`', rows.length > 0 ? [codeBlock(rows.join('\n'), 'text')] : []),
    ...diffstat(history),
  ];
}

function uncommitted({ status, own, foreign, patch }: WorkState, path: string, redactor: Redactor): string[] {
  if (status.files.length === 0) return [status.isKnown ? aside('Everything was committed.') : NOTHING];
  const others = foreign.map(({ file, reason }) => ({ path: file.path, remark: redactor.text(reason) }));
  return [
    ...partIfAny(`### ${OWN_FILES}`, fileList(own.map((file) => ({ path: file.path, remark: file.state })))),
    ...partIfAny(`### ${OTHER_FILES}`, fileList(others)),
    ...(patch ? patchParts(patch, path) : []),
  ];
}

function patchParts({ text, leftOut }: Patch, path: string): string[] {
  const exceptions = leftOut.map((file) => ({ path: file.path, remark: `left out: ${file.reason}` }));
  // Git skips whatever surrounds a patch, so the document itself can be applied.
  const patch = text
    ? [
        `Apply it from the repository's root: ${codeSpan(`git apply ${shellWord(path)}`)}`,
        // Either formatter would change the patch's tabs, or the spaces at the ends of its lines.
        '<!-- markdownlint-disable no-hard-tabs -->',
        '<!-- prettier-ignore -->',
        codeBlock(text.slice(0, -1), 'diff'),
      ]
    : [];
  return partIfAny('### Patch', [...fileList(exceptions), ...patch]);
}

function openClaims(claims: CarriedItem[], work: WorkState): CarriedItem[] {
  return claims.flatMap((claim) => {
    const state = work.claims.get(claim.id) ?? 'unverified';
    return state === 'verified' ? [] : { ...claim, status: CLAIM_STATES[state] };
  });
}
