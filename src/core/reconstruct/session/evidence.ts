/** One past session as evidence. What came later in it overrules what came before. */

import { t } from '@vscode/l10n';
import type { Commit } from '../../base/git/history';
import { inEnglish } from '../../base/locale';
import { listSome, shorten } from '../../base/text';
import { localDate } from '../../base/time';
import { agentLabel } from '../../clients/clients';
import { closingQuestion } from '../../text/prose';
import {
  type Exchange,
  exchangesOf,
  namesNoWork,
  openingOf,
  RECENT_REQUESTS,
  withoutFarewell,
} from '../../transcripts/conversation/exchanges';
import { passagesOf } from '../../transcripts/conversation/passages';
import type { PastSession, SessionCommit, Turn } from '../../transcripts/model';
import type { Evidence, Quote, StateQuote } from '../proposal';
import { reportFinder } from '../wording';
import { optionPicked } from './picks';
import { choicesIn, goalStatedIn, rulesIn, takesBack } from './prompts';
import { attemptsIn, choicesCommitted, choicesMade, looseEndsIn, nextInRecap, noteIn } from './replies';
import { type Cite, describeCommits, stateOf, subjectOf, unpushedIn } from './state';

/** Of each kind, the latest. */
const MOST_QUOTES = 6;
const TURNS_READ = 600;

/** Where git can be asked, it knows better what is pushed and what is changed. */
export function sessionEvidence(whole: PastSession, git?: { unpushed: Commit[] }): Evidence {
  const session = { ...whole, turns: whole.turns.slice(-TURNS_READ) };
  const at = Date.parse(session.endedAt ?? '') || session.modifiedAt;
  // No id: an accepted suggestion keeps its source, and may end up in a committed handoff.
  const name = `${agentLabel(session.agent)} session of ${localDate(new Date(at))}`;
  const cite: Cite = (text, line) => ({ text, source: `${name}, line ${line}` });
  const quotes = (turns: Turn[], read: (text: string) => string[]): Quote[] =>
    turns.flatMap(({ text, line }) => read(text).map((words) => cite(words, line)));
  const said = whole.turns.filter(({ role }) => role === 'prompt' || role === 'refusal').slice(-TURNS_READ);
  const replies = session.turns.filter(({ role }) => role === 'reply');
  const exchanges = withoutFarewell(exchangesOf(whole));
  const standing = said.filter((_turn, index) => !takesBack(said[index + 1]?.text ?? ''));
  const among = (known: Commit[]) => (commit: SessionCommit) =>
    known.some(({ subject }) => subject === subjectOf(commit));
  const unpushed = git ? unpushedIn(session).filter(among(git.unpushed)) : unpushedIn(session);
  // A commit that git does not have was made in another repository, or amended away.
  const unknown = git ? [] : unpushed;
  const [lastCommit, pullRequest] = [unpushed.at(-1), session.pullRequests.at(-1)];
  const ending = endingOf(session, exchanges, cite);
  const committed = session.commits.flatMap(({ message, line }) =>
    choicesCommitted(message).map((text) => cite(text, line)),
  );
  const files = git ? '' : listSome(session.files, 8);
  return {
    name,
    at,
    goal: goalOf(session, cite),
    constraints: quotes(said, rulesIn).slice(-MOST_QUOTES),
    steps: [
      ...ending.steps,
      ...(lastCommit && pullRequest
        ? [cite(`Push ${inEnglish(() => describeCommits(unpushed))} to update ${pullRequest.url}`, lastCommit.line)]
        : []),
    ],
    state: [
      ...subjectsOf(session, exchanges, cite),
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

/** The last that the user stated, or that the agent's recap or summary calls the goal. */
function goalOf({ turns }: PastSession, cite: Cite): Quote | undefined {
  for (const { role, text, line } of turns.toReversed()) {
    const goal = role === 'compaction' ? noteIn(text).goal?.text : role !== 'reply' && goalStatedIn(text);
    if (goal) return cite(goal, line);
  }
  return undefined;
}

/** What the session was about, in the words that it has for it. */
function subjectsOf({ title }: PastSession, exchanges: Exchange[], cite: Cite): Quote[] {
  const [opening, last] = [openingOf(exchanges), exchanges.at(-1)];
  return [
    ...(title ? [cite(t`Session: ${title}`, 1)] : []),
    ...(opening && opening !== last ? [cite(t`Opening request: ${quoteOf(opening)}`, opening.request.line)] : []),
    ...(last ? [cite(t`Last request: ${quoteOf(last)}`, last.request.line)] : []),
  ];
}

function quoteOf({ request }: Exchange): string {
  const passages = passagesOf(request.text, { isTyped: true });
  return shorten(passages.map(({ text }) => text).join(' '), 300);
}

/** What was still open when it ended. Whatever the user has answered or moved on from is not. */
function endingOf(
  { turns, todos, commits, pushes, halt }: PastSession,
  exchanges: Exchange[],
  cite: Cite,
): { steps: Quote[]; questions: Quote[] } {
  const last = exchanges.at(-1);
  const prompt = last?.request;
  const after = turns.filter(({ line }) => line > (prompt?.line ?? 0));
  const reply = after.findLast(({ role }) => role === 'reply');
  const recap = after.findLast(({ role, line }) => role === 'away' && line > (reply?.line ?? 0));
  const summary = after.findLast(({ role, line }) => role === 'compaction' && line > (reply?.line ?? 0)) ?? reply;
  const open = todos.filter(({ done, line }) => !done && line > (exchanges.at(-RECENT_REQUESTS)?.request.line ?? 0));
  const listed = (summary ? noteIn(summary.text).items : []).filter(({ kind, done }) => kind === 'step' && !done);
  const next = recap && nextInRecap(recap.text);
  const isCutOff = prompt && halt && !recap && !namesNoWork(prompt) && !commits.some(({ line }) => line > prompt.line);
  const unanswered = last && isCutOff && open.length === 0 ? quoteOf(last) : undefined;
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
  const question = !halt && reply && closingQuestion(reply.text);
  const left = steps.length > 0 ? steps : looseEndsIn(turns.filter(({ line }) => line > (commits.at(-1)?.line ?? 0)));
  return {
    steps: left.filter((step) => !isDone(step)).map(({ text, line }) => cite(text, line)),
    questions: question ? [cite(question, reply.line)] : [],
  };
}
