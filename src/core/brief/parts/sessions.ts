/** The parts of the brief that quote the agents' sessions. */
import { t } from '@vscode/l10n';
import type { Head } from '../../base/git/status';
import { clip } from '../../base/secrets/mask';
import { listSome } from '../../base/text';
import { ago } from '../../base/time';
import { agentLabel } from '../../clients/clients';
import { usesJournal } from '../../journal/folder';
import { describeInterruption } from '../../journal/live-sessions/closed-round';
import { presentState, readSessions } from '../../journal/live-sessions/read';
import type { Session } from '../../journal/live-sessions/session';
import type { Context } from '../../operation';
import type { Conversation, SessionOutline, Work } from '../conversation/conversation';
import { type Excerpt, excerptsOf, type Quote } from '../conversation/excerpt';
import type { Place } from '../conversation/worth';
import { bytesTaken } from '../sections/budget';
import { type BriefEntry, type BriefPart, commandSpan, part } from '../sections/part';

/** In groups, as the brief's other parts stand between them. */
export type SessionParts = Record<'now' | 'purpose' | 'next' | 'earlier', BriefPart[]>;

export interface Surroundings extends Head {
  uncommitted: string[];
  /** A session may have worked on a branch of another repository. */
  branches: string[];
}

const NAMED_FILES = 6;
const SUMMARY: Place[] = ['intent', 'current', 'next'];

/** The files that the parts name as edited last and not committed. */
export function namedAsUncommitted(work: Work | undefined, uncommitted: string[]): string[] {
  return work?.edited.slice(0, NAMED_FILES).filter((path) => uncommitted.includes(path)) ?? [];
}

/** Returns a function, as how much is quoted depends on the room that the other parts leave. */
export function sessionParts(
  context: Context,
  { work, others }: Conversation,
  surroundings: Surroundings,
): (bytes: number) => SessionParts {
  const heard = usesJournal(context.project) ? readSessions(context.project) : [];
  const stateOf = (gist: SessionOutline): BriefEntry[] =>
    haltEntries(context, gist, heard, [work ?? [], others].flat());
  const beside = part(
    { id: 'other-sessions', title: t`Other sessions`, priority: 'now', essential: 3 },
    others,
    (gist) => {
      const state = stateOf(gist).map(({ label = '', text }) => ({ label, text }));
      const reply = gist.reply && state.length === 0 ? [{ label: t`Reply`, text: clip(gist.reply, 160) }] : [];
      return {
        label: addressOf(context, gist, surroundings),
        text: clip(gist.request, 160),
        details: [...state, ...reply],
      };
    },
  );
  if (!work) return () => ({ now: [beside], purpose: [], next: [], earlier: [] });
  const facts = [...stateOf(work), ...failureEntries(work), ...editEntries(work, surroundings.uncommitted)];
  const todos = part(
    { id: 'todos', title: t`Open on the agent's own list`, priority: 'now' },
    work.todos.slice(0, 6),
    (text) => clip(text, 160),
  );
  // The session that wrote the summary holds it already.
  const isHeld = ({ message }: Quote): boolean =>
    work.summaryBy === context.actor.session && SUMMARY.includes(work.ranking.messages[message]?.place ?? 'user');
  const quotes = work.ranking.quotes.filter((quote) => !isHeld(quote));
  const partsWith = (amount: number): SessionParts => {
    const excerpts = excerptsOf(work.ranking, quotes.slice(0, amount));
    const labels = { ...placeLabels(work), request: addressOf(context, work, surroundings) };
    const at = (...places: Place[]): BriefEntry[] =>
      excerpts.filter(({ place }) => places.includes(place)).map((excerpt) => entryOf(excerpt, labels[excerpt.place]));
    const quoted = (id: string, title: string, entries: BriefEntry[]): BriefPart =>
      part({ id, title, priority: 'now' }, entries, (entry) => entry);
    const isNew =
      work.title && !excerpts.some(({ text }) => text.toLowerCase().startsWith(work.title?.toLowerCase() ?? ''));
    const title = work.title && isNew ? [{ label: t`Title`, text: clip(work.title, 120) }] : [];
    return {
      now: [
        quoted('last-request', t`Last request`, [
          ...at('request', 'progress', 'reply', 'postscript', 'recap'),
          ...facts,
        ]),
        beside,
      ],
      purpose: [
        quoted('session', t`Session`, [...title, ...at('opening')]),
        quoted('summary', t`The agent's summary at its last compaction`, at(...SUMMARY)),
      ],
      next: [todos],
      earlier: [quoted('earlier', t`Said earlier, oldest first`, at('user', 'agent'))],
    };
  };
  return (bytes) => {
    const fits = (amount: number): boolean => bytesTaken(Object.values(partsWith(amount)).flat(), 2 ** 30) <= bytes;
    // The first quote is the request's start, which the budget may still drop.
    let [least, most] = [1, quotes.length];
    while (least < most) {
      const middle = Math.ceil((least + most) / 2);
      if (fits(middle)) least = middle;
      else most = middle - 1;
    }
    return partsWith(least);
  };
}

function placeLabels({ halt }: Work): Record<Exclude<Place, 'request'>, string> {
  return {
    progress: halt ? t`Said so far` : t`Said on the way`,
    reply: t`Reply`,
    postscript: t`Added later`,
    recap: t`Recap`,
    opening: t`Opening request`,
    user: t`User`,
    agent: t`Agent`,
    intent: t`Intent`,
    current: t`In hand then`,
    next: t`To follow then`,
  };
}

function entryOf({ text, answers }: Excerpt, label: string): BriefEntry {
  return { label, text, details: answers ? [{ label: t`in answer to`, text: answers }] : undefined };
}

/** `To Codex, 5 minutes ago` */
function addressOf({ now }: Context, { agent, askedAt, endedAt, branch }: SessionOutline, head: Surroundings): string {
  const to = t`To ${agentLabel(agent)}, ${ago(askedAt ?? endedAt, now)}`;
  return branch && branch !== head.branch && head.branches.includes(branch) ? t`${to}, on ${clip(branch, 100)}` : to;
}

/** A transcript's open end, with what only the hooks know: whether its client still runs, and what it was doing. */
export function settledHalt(
  { id, halt }: Pick<SessionOutline, 'id' | 'halt'>,
  heard: Session[],
  now: Date,
): SessionOutline['halt'] {
  if (!halt) return undefined;
  const session = heard.find((each) => each.id === id);
  const state = session && presentState(session, now);
  const wasCutOff = session?.round ? state === 'interrupted' : session?.last?.status === 'INTERRUPTED';
  // The hooks saw it end well, and the transcript has yet to say so.
  if (session && !halt.reason && !wasCutOff && (!session.round || session.round.isHeld)) return undefined;
  const reason = halt.reason ?? (wasCutOff ? (session?.reason ?? 'unknown') : undefined);
  // Some clients write a call to the transcript only with its result.
  const seen = session?.round ? session.round.inFlight.at(-1)?.description : session?.last?.inFlight.at(-1);
  return { ...halt, reason, tool: halt.tool ?? (wasCutOff ? seen : undefined) };
}

/** How the last turn stopped. */
function haltEntries(
  { now, actor }: Context,
  gist: SessionOutline,
  heard: Session[],
  all: SessionOutline[],
): BriefEntry[] {
  const { id, question, endedAt } = gist;
  if (question) {
    const hasMovedOn = all.some((other) => other !== gist && Date.parse(other.askedAt ?? '') > Date.parse(endedAt));
    const label = hasMovedOn ? t`Asked, and perhaps answered in another session` : t`Waiting for the user`;
    return [{ label, text: clip(question, 300) }];
  }
  const halt = settledHalt(gist, heard, now);
  if (!halt) return [];
  const { reason, tool } = halt;
  const details = tool ? [{ label: t`In flight`, text: clip(tool, 160) }] : [];
  if (reason) return [{ label: t`Interrupted`, isUrgent: true, text: describeInterruption(reason), details }];
  if (id === actor.session) return [];
  return [
    {
      label: t`Unfinished`,
      text: heard.some((each) => each.id === id) ? t`The agent is still at work on it.` : t`The turn has not ended.`,
      details,
    },
  ];
}

function failureEntries({ failure, testRuns }: Work): BriefEntry[] {
  if (!failure) return [];
  const { command, error, editedSince } = failure;
  const label = editedSince.length > 0 ? t`Last error, before the last edits` : t`Last error`;
  const lines = error.split('\n').map((line) => clip(line, 140));
  // The part on tests names their command.
  const isTest = testRuns.some(({ line }) => line === failure.line);
  return [
    {
      label,
      text: lines.slice(0, 2).join('; '),
      details: isTest ? [] : [{ label: t`from`, text: commandSpan(command) }],
    },
  ];
}

function editEntries(work: Work, uncommitted: string[]): BriefEntry[] {
  const open = namedAsUncommitted(work, uncommitted);
  const others = work.edited.slice(0, open.length > 0 ? 3 : 4).filter((path) => !open.includes(path));
  const entry = (label: string, paths: string[]): BriefEntry[] =>
    paths.length > 0 ? [{ label, text: clip(listSome(paths, NAMED_FILES)) }] : [];
  return open[0] === work.edited[0]
    ? [...entry(t`Edited last, not committed`, open), ...entry(t`Also edited`, others)]
    : [...entry(t`Edited last`, others), ...entry(t`Also edited, not committed`, open)];
}
