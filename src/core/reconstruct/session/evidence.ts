/** One past session as evidence. What came later in it overrules what came before. */

import { t } from '@vscode/l10n';
import type { Commit } from '../../base/git/history';
import { inEnglish } from '../../base/locale';
import { listSome } from '../../base/text';
import { localDate } from '../../base/time';
import { agentLabel } from '../../clients/clients';
import type { PastSession, SessionCommit, Turn } from '../../sessions/model';
import type { Evidence, Quote, StateQuote } from '../proposal';
import { reportFinder, wordsOf } from '../wording';
import { startOfWork } from './follow-ups';
import { MAX_READ } from './message';
import { optionPicked } from './picks';
import { choicesIn, openingOf, requestIn, rulesIn, takesBack } from './prompts';
import {
  attemptsIn,
  choicesCommitted,
  choicesMade,
  closingQuestion,
  isAnnouncement,
  looseEndsIn,
  noteIn,
  readRecap,
} from './replies';
import { type Cite, describeCommits, stateOf, subjectOf, unpushedIn } from './state';

/** Of each kind, the latest. */
const MOST_QUOTES = 6;
const TURNS_READ = 600;

/** Where git can be asked, it knows better what is pushed and what is changed. */
export function sessionEvidence(whole: PastSession, git?: { unpushed: Commit[]; history: Commit[] }): Evidence {
  const session = { ...whole, turns: whole.turns.slice(-TURNS_READ) };
  const at = Date.parse(session.endedAt ?? '') || session.modifiedAt;
  // No id: an accepted suggestion keeps its source, and may end up in a committed handoff.
  const name = `${agentLabel(session.agent)} session of ${localDate(new Date(at))}`;
  const cite: Cite = (text, line) => ({ text, source: `${name}, line ${line}` });
  const quotes = (turns: Turn[], read: (text: string) => string[]): Quote[] =>
    turns.flatMap(({ text, line }) => read(text).map((words) => cite(words, line)));
  const said = whole.turns.filter(({ role }) => role === 'prompt' || role === 'refusal').slice(-TURNS_READ);
  const replies = session.turns.filter(({ role }) => role === 'reply');
  const request = startOfWork(whole.turns.filter(({ line }) => line >= (said[0]?.line ?? 0)));
  const standing = said.filter((_turn, index) => !takesBack(said[index + 1]?.text ?? ''));
  const among = (known: Commit[]) => (commit: SessionCommit) =>
    known.some(({ subject }) => subject === subjectOf(commit));
  const unpushed = git ? unpushedIn(session).filter(among(git.unpushed)) : unpushedIn(session);
  // Git knows nothing of a commit that was made on another branch or in another clone.
  const unknown = unpushedIn(session).filter((commit) => !among(git?.history ?? [])(commit));
  const [lastCommit, pullRequest] = [unpushed.at(-1), session.pullRequests.at(-1)];
  const ending = endingOf(session, request, cite);
  const committed = session.commits.flatMap(({ message, line }) =>
    choicesCommitted(message).map((text) => cite(text, line)),
  );
  const files = git ? '' : listSome(session.files, 8);
  return {
    name,
    at,
    ...goalOf(session, request, said, cite),
    constraints: quotes(said, rulesIn).slice(-MOST_QUOTES),
    steps: [
      ...ending.steps,
      ...(lastCommit && pullRequest
        ? [cite(`Push ${inEnglish(() => describeCommits(unpushed))} to update ${pullRequest.url}`, lastCommit.line)]
        : []),
    ],
    state: [
      ...stateOf(session, cite),
      ...unknown.slice(-1).map(
        ({ line }): StateQuote => ({
          ...cite(t`Not pushed in the session: ${describeCommits(unknown)}`, line),
          kind: 'note',
        }),
      ),
      ...(files ? [{ text: t`Changed in the session: ${files}`, source: name }] : []),
    ],
    questions: ending.questions,
    decisions: [
      ...committed,
      ...quotes(replies, choicesMade),
      ...picksIn(session, standing, cite),
      ...quotes(standing, choicesIn),
    ].slice(-MOST_QUOTES),
    attempts: quotes(replies, attemptsIn).slice(-MOST_QUOTES),
  };
}

function picksIn({ turns }: PastSession, standing: Turn[], cite: Cite): Quote[] {
  const talk = turns.filter(({ role }) => role !== 'away');
  return talk.flatMap((turn, at) => {
    if (turn.role === 'answer') return cite(turn.text, turn.line);
    const offer = talk[at - 1];
    const option = offer?.role === 'reply' && standing.includes(turn) && optionPicked(offer.text, turn.text);
    return option ? cite(option, offer.line) : [];
  });
}

/** The latest request that starts a piece of work. A pull request's title or a recap that follows it says it better. */
function goalOf(
  { turns, pullRequests, commits, title }: PastSession,
  request: Turn | undefined,
  said: Turn[],
  cite: Cite,
): Pick<Evidence, 'goal' | 'isGoalGuessed'> {
  const since = <T extends { line: number }>(entries: T[]): T[] =>
    entries.filter(({ line }) => line > (request?.line ?? 0));
  const quote = <T extends { line: number }>(
    entry: T | undefined,
    read: (entry: T) => string | undefined,
  ): Quote | undefined => {
    const text = entry && read(entry);
    return entry && text ? cite(text, entry.line) : undefined;
  };
  const pullRequest = since(pullRequests).findLast((each) => each.title);
  const asked = quote(request, ({ text }) => requestIn(text));
  const recaps = since(turns).filter(({ role, line }) => role === 'away' && line > (pullRequest?.line ?? 0));
  // A few words lean on the talk before them, and the commit that came of them says more.
  const isTerse = asked && wordsOf(asked.text).size < 4;
  const goal =
    quote(recapOfWork(recaps, request, said), ({ text }) => readRecap(text).goal) ??
    quote(pullRequest, (each) => each.title) ??
    quote(isTerse ? since(commits)[0] : undefined, subjectOf) ??
    asked;
  if (goal) return { goal };
  const opening =
    quote(
      turns.findLast(({ role }) => role === 'compaction'),
      ({ text }) => noteIn(text).goal?.text,
    ) ??
    quote(
      said.find(({ text }) => openingOf(text)),
      ({ text }) => openingOf(text),
    ) ??
    quote(commits.at(-1), subjectOf) ??
    quote(turns[0], () => title);
  return { goal: opening, isGoalGuessed: commits.length === 0 && !turns.some(({ role }) => role === 'compaction') };
}

/** The latest that names the aim of this work. One that has words which only earlier requests had sums up the session. */
function recapOfWork(recaps: Turn[], request: Turn | undefined, said: Turn[]): Turn | undefined {
  if (recaps.length === 0) return undefined;
  const own = wordsOf(request?.text.slice(0, MAX_READ) ?? '');
  const earlier = said.flatMap(({ text, line }) => (line < (request?.line ?? 0) && requestIn(text)) || []);
  const before = wordsOf(earlier.join(' '));
  return recaps.findLast(({ text }) => {
    const { goal } = readRecap(text);
    return goal && [...wordsOf(goal)].filter((word) => before.has(word) && !own.has(word)).length < 2;
  });
}

/** What was still open when it ended. Whatever the user has answered or moved on from is not. */
function endingOf(
  { turns, todos, commits, pushes }: PastSession,
  request: Turn | undefined,
  cite: Cite,
): { steps: Quote[]; questions: Quote[] } {
  const prompt = turns.findLast(
    ({ role, text }) => role === 'prompt' && !/^\/?(?:exit|quit|thanks?(?: you)?|bye|[谢謝]{2})\W*$/i.test(text),
  );
  const after = turns.filter(({ line }) => line > (prompt?.line ?? 0));
  const reply = after.findLast(({ role }) => role === 'reply');
  const recap = after.findLast(({ role, line }) => role === 'away' && line > (reply?.line ?? 0));
  const summary = after.findLast(({ role, line }) => role === 'compaction' && line > (reply?.line ?? 0)) ?? reply;
  const open = todos.filter(({ done, line }) => !done && line > (request?.line ?? 0));
  const listed = (summary ? noteIn(summary.text).items : []).filter(({ kind, done }) => kind === 'step' && !done);
  const next = recap && readRecap(recap.text).next;
  const isCutOff =
    prompt && !recap && (!reply || isAnnouncement(reply.text)) && !commits.some(({ line }) => line > prompt.line);
  const unanswered = isCutOff && open.length === 0 ? requestIn(prompt.text) : undefined;
  const steps = [
    ...open.map(({ text, line }) => ({ text, line })),
    ...listed.map(({ text }) => ({ text, line: summary?.line ?? 0 })),
    ...(next && listed.length === 0 ? [{ text: next, line: recap.line }] : []),
    ...(unanswered && prompt ? [{ text: unanswered, line: prompt.line }] : []),
  ];
  const isDone = ({ text, line }: { text: string; line: number }): boolean => {
    const later = commits.filter((commit) => commit.line > line);
    if (/^commit\b/i.test(text)) return later.length > 0;
    return /^push\b/i.test(text)
      ? pushes.some((push) => push.line > line)
      : Boolean(reportFinder(later, subjectOf)(text));
  };
  const question = reply && closingQuestion(reply.text);
  const left = steps.length > 0 ? steps : looseEndsIn(turns.filter(({ line }) => line > (commits.at(-1)?.line ?? 0)));
  return {
    steps: left.filter((step) => !isDone(step)).map(({ text, line }) => cite(text, line)),
    questions: question ? [cite(question, reply.line)] : [],
  };
}
