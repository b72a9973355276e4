import { basename } from 'node:path';
import { t } from '@vscode/l10n';
import { term } from '../../core/base/terms';
import { count, listSome, shorten } from '../../core/base/text';
import { ago, localDate, localMinute, parseTypedTime } from '../../core/base/time';
import type { RoundStatus } from '../../core/journal/format/round';
import type { JournalState, ShownRound, ShownSession } from '../background/journal';
import type { JournalModel } from '../journal/journal-model';
import { type Look, SESSION_LOOKS } from '../journal/session-states';
import type { ProjectModel } from '../projects/project-model';
import { problemRow, type RowContent } from './row';

const FIRST_PAGE = 50;
const LATER_PAGE = 250;

const ROUND_LOOKS: Record<RoundStatus, Look> = {
  DONE: { word: 'done', icon: 'pass', color: 'charts.green' },
  IN_PROGRESS: { word: 'in progress', icon: 'circle-large-outline' },
  BLOCKED: { word: 'blocked', icon: 'circle-slash', color: 'problemsErrorIcon.foreground' },
  INTERRUPTED: SESSION_LOOKS.interrupted,
};
const NO_STATUS: Look = { word: 'no status', icon: 'circle-large-outline' };

const pausedRow = (): RowContent => ({
  key: 'paused',
  text: t`Recording is paused`,
  icon: 'debug-pause',
  actions: { startLog: {} },
});
const copyRow = (): RowContent => ({
  key: 'copy',
  text: t`The .devlog folder is gone`,
  description: t`these rounds are from the store's copy`,
  icon: 'warning',
  actions: { restoreLog: {} },
});

/** The sessions change with every hook, and the closed rounds seldom, so their pages are kept until they do. */
const kept = new WeakMap<JournalModel, { version: string; rows: () => Promise<RowContent[]> }>();

export async function journalRows({ journal, root, state: projectState }: ProjectModel): Promise<RowContent[]> {
  await journal.firstRead;
  const { state, problem } = journal;
  if (problem) return [problemRow(problem)];
  if (!state) return [];
  const rounds = [...state.openRounds.map(roundRow), ...(await closedRows(journal, state))];
  const [total, branch] = [state.openRounds.length + state.closedCount, projectState?.head.branch];
  const heading = { key: 'rounds', text: t`Rounds`, description: branch ? t`${total} on ${branch}` : String(total) };
  return [
    ...(state.isPaused ? [pausedRow()] : []),
    ...state.sessions.map((session) => sessionRow(session, root)),
    ...(state.isCopy ? [copyRow()] : []),
    ...(rounds.length > 0 ? [{ ...heading, icon: 'history', children: rounds, isExpanded: true }] : []),
  ];
}

function sessionRow(session: ShownSession, root: string): RowContent {
  const { agent, id, label, worktree, state, branch, request, question, halt, inFlight, files, seenAt } = session;
  const { word, icon, color } = SESSION_LOOKS[state];
  const target = { session: { agent, id, worktree } };
  return {
    key: `${worktree} ${agent} ${id}`,
    text: `${label}: ${term(word)}`,
    description: [worktree !== root && t`in ${basename(worktree)}`, question ?? request].filter(Boolean).join(' · '),
    details: [
      request && t`Request: ${request}`,
      question && t`It asks: ${question}`,
      halt,
      // A running session's calls come and go too fast to read, and each would redraw the view.
      halt && inFlight[0] && t`In flight: ${listSome(inFlight, 3)}`,
      files[0] && t`Changed: ${listSome(files, 5)}`,
      t`Last heard from ${ago(seenAt, new Date())}, in ${worktree}${branch ? t` on ${branch}` : ''}`,
    ],
    icon,
    color,
    actions: { continueIn: target, showInjection: session.wasInjected && target },
  };
}

function closedRows(journal: JournalModel, { signature, closedCount }: JournalState): Promise<RowContent[]> {
  const version = `${signature} ${localDate(new Date())}`;
  const known = kept.get(journal);
  const rows = known?.version === version ? known.rows : page(journal, closedCount, 0);
  kept.set(journal, { version, rows });
  return rows();
}

/** It is read when first asked for, and ends in a row that holds the next page. */
function page(journal: JournalModel, total: number, skip: number): () => Promise<RowContent[]> {
  const size = skip === 0 ? FIRST_PAGE : LATER_PAGE;
  const left = total - skip - size;
  let rows: RowContent[] | undefined;
  return async () => {
    const older = { key: 'older', text: count(left, 'older round'), icon: 'ellipsis' };
    rows ??= [
      ...(await journal.closedRounds(size, skip)).map(roundRow),
      ...(left > 0 ? [{ ...older, children: page(journal, total, skip + size) }] : []),
    ];
    return rows;
  };
}

function roundRow({ number, at, status, isOpen, label, input, summary, next, place }: ShownRound): RowContent {
  const { word, icon, color } = status ? ROUND_LOOKS[status] : NO_STATUS;
  const time = parseTypedTime(at);
  return {
    key: `${number} ${at}`,
    text: `${label}, ${time ? localMinute(time).replace(`${localDate(new Date())} `, '') : at}`,
    description: [status !== 'DONE' && term(word), input || summary].filter(Boolean).join(' · '),
    details: [
      `${isOpen ? t`Open round` : t`Round ${number}`}: ${term(word)}`,
      input && t`Request: ${shorten(input, 600)}`,
      summary && t`Summary: ${shorten(summary, 600)}`,
      next && t`Next: ${next}`,
    ],
    icon,
    color,
    place,
  };
}
