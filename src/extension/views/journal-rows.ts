import { basename } from 'node:path';
import { t } from '@vscode/l10n';
import { groupBy } from '../../core/base/group';
import { shownLanguage } from '../../core/base/locale';
import { term } from '../../core/base/terms';
import { count, listSome, shorten } from '../../core/base/text';
import { ago, DAY, localDate, localMinute, parseTypedTime } from '../../core/base/time';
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
  description: t`showing Leftoff's own copy`,
  icon: 'warning',
  actions: { restoreLog: {} },
});

interface Page {
  rounds: ShownRound[];
  /** The row that holds the next page, if there is one. */
  older: RowContent[];
}

/** The sessions change with every hook, and the closed rounds seldom, so their pages are kept until they do. */
const kept = new WeakMap<JournalModel, { version: string; page: () => Promise<Page> }>();

export async function journalRows({ journal, root }: ProjectModel): Promise<RowContent[]> {
  await journal.firstRead;
  const { state, problem } = journal;
  if (problem) return [problemRow(problem)];
  if (!state) return [];
  const { rounds, older } = await firstPage(journal, state);
  const [latestDay, ...days] = dayRows([...state.openRounds, ...rounds], older);
  const isOld = ({ isAlive, seenAt }: ShownSession): boolean => !isAlive && Date.now() - Date.parse(seenAt) > DAY;
  const old = state.sessions.filter(isOld).map((session) => sessionRow(session, root));
  return [
    ...(state.isPaused ? [pausedRow()] : []),
    ...(state.isCopy ? [copyRow()] : []),
    ...state.sessions.filter((session) => !isOld(session)).map((session) => sessionRow(session, root)),
    ...(latestDay ? [{ ...latestDay, isExpanded: true }, ...days] : []),
    ...older,
    ...(old[0] ? [{ key: 'old', text: count(old.length, 'earlier session'), icon: 'history', children: old }] : []),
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

function firstPage(journal: JournalModel, { signature, closedCount }: JournalState): Promise<Page> {
  const known = kept.get(journal);
  const page = known?.version === signature ? known.page : pageAt(journal, closedCount, 0);
  kept.set(journal, { version: signature, page });
  return page();
}

/** It is read when first asked for. */
function pageAt(journal: JournalModel, total: number, skip: number): () => Promise<Page> {
  const size = skip === 0 ? FIRST_PAGE : LATER_PAGE;
  const left = total - skip - size;
  let page: Page | undefined;
  const olderRow = (): RowContent => {
    const next = pageAt(journal, total, skip + size);
    const children = (): Promise<RowContent[]> =>
      next().then(({ rounds, older }) => [...dayRows(rounds, older), ...older]);
    return { key: 'older', text: count(left, 'older request'), icon: 'ellipsis', children };
  };
  return async () => {
    page ??= { rounds: await journal.closedRounds(size, skip), older: left > 0 ? [olderRow()] : [] };
    return page;
  };
}

/** The earliest day may go on in the `older` row, and so gets no count. */
function dayRows(rounds: ShownRound[], older: RowContent[]): RowContent[] {
  const dayOf = ({ at }: ShownRound): string => {
    const time = parseTypedTime(at);
    return time ? localDate(time) : '';
  };
  return [...groupBy(rounds, dayOf)].map(([day, ofDay], index, days) => ({
    key: `day ${day}`,
    text: dayName(day),
    description: older[0] && index === days.length - 1 ? undefined : count(ofDay.length, 'request'),
    children: ofDay.map(roundRow),
  }));
}

function dayName(day: string): string {
  const date = new Date(`${day}T00:00`);
  if (Number.isNaN(date.getTime())) return t`No date`;
  const daysAgo = Math.round((new Date().setHours(0, 0, 0, 0) - date.getTime()) / DAY);
  if (daysAgo === 0 || daysAgo === 1) return daysAgo ? t`Yesterday` : t`Today`;
  const year = daysAgo > 180 ? 'numeric' : undefined;
  return date.toLocaleDateString(shownLanguage(), { weekday: 'short', month: 'short', day: 'numeric', year });
}

function roundRow({ number, at, status, label, input, summary, next, place }: ShownRound): RowContent {
  const { word, icon, color } = status ? ROUND_LOOKS[status] : NO_STATUS;
  const time = parseTypedTime(at);
  return {
    key: `${number} ${at}`,
    text: shorten(input || summary, 600) || t`No summary`,
    description: [status !== 'DONE' && term(word), label, time && localMinute(time).slice(11)]
      .filter(Boolean)
      .join(' · '),
    details: [
      `${label}, ${time ? localMinute(time) : at}: ${term(word)}`,
      input && summary && t`Summary: ${shorten(summary, 600)}`,
      next && t`Next: ${next}`,
    ],
    icon,
    color,
    place,
  };
}
