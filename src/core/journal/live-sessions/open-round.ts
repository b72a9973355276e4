/** Changes to a session while its round is open. Text is masked before it is cut. */
import type { Head } from '../../base/git/status';
import { fingerprint, MAX_FINGERPRINTS } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { oneLine, shorten } from '../../base/text';
import { localMinute } from '../../base/time';
import type { Segment } from '../format/round';
import type { OpenRound, Session, ToolCall, TurnFacts } from './session';

const MAX_TEXT = 4000;
const MAX_IN_FLIGHT = 20;

export function storable(text: string, length = MAX_TEXT): string {
  return shorten(maskSecrets(text.toWellFormed().replace(/\r\n?/g, '\n')), length);
}

export function newRound(prompt: string, { branch, commit }: Head, now: Date): OpenRound {
  const at = now.toISOString();
  const whole = storable(prompt, Infinity);
  const input = { input: shorten(whole, MAX_TEXT), isInputCut: whole.length > MAX_TEXT || undefined };
  return {
    at,
    head: { branch, commit },
    ...input,
    segments: [],
    notedAt: at,
    folds: 0,
    inFlight: [],
    files: [],
    closing: {},
    facts: {},
  };
}

export function addSegment(round: OpenRound, { kind, text }: Omit<Segment, 'time'>, now: Date): void {
  round.segments.push({ kind, time: localMinute(now).slice(11), text: storable(text) });
  round.notedAt = now.toISOString();
  if (!kind) round.drift = undefined;
}

/** Adds a prompt to the round that it belongs to. The reply before it stays, as a segment. */
export function foldPrompt(round: OpenRound, kind: Segment['kind'], prompt: string, now: Date): void {
  if (round.facts.reply) addSegment(round, { text: round.facts.reply }, now);
  addSegment(round, { kind, text: prompt }, now);
  // They were the earlier turn's.
  round.facts.reply = round.facts.status = round.closing.status = undefined;
  round.folds++;
  Object.assign(round, {
    isHeld: undefined,
    question: undefined,
    awaitsNotice: kind !== 'notice' && round.awaitsNotice,
  });
}

/** What the user types while the turn runs is part of its request. */
export function extendRequest(round: OpenRound, prompt: string): void {
  const added = storable(prompt, Infinity);
  const earlier = shorten(round.input, Math.max(MAX_TEXT / 2, MAX_TEXT - added.length - 2));
  const whole = `${earlier}\n\n${added}`.trimStart();
  if (earlier !== round.input || whole.length > MAX_TEXT) round.isInputCut = true;
  round.input = shorten(whole, MAX_TEXT);
}

/** Later facts replace earlier ones. */
export function addFacts(round: OpenRound, facts: TurnFacts): void {
  const given = Object.entries({ ...facts, reply: facts.reply && storable(facts.reply) });
  Object.assign(round.facts, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
}

export function beginTool({ round }: Session, { id, description, at }: ToolCall): void {
  if (!round) return;
  const others = round.inFlight.filter((call) => call.id !== id);
  round.inFlight = [...others, { id, at, description: oneLine(storable(description, 300)) }].slice(-MAX_IN_FLIGHT);
}

export function endTool({ round, counters }: Session, id: string): void {
  counters.toolCalls++;
  if (round) round.inFlight = round.inFlight.filter((call) => call.id !== id);
}

/** `path` starts at the project's root. */
export function noteChangedFile(project: Project, session: Session, path: string, now: Date, subagent?: string): void {
  const file = { path, at: now.toISOString(), fingerprint: fingerprint(project, path), subagent };
  session.files = [...session.files.filter((other) => other.path !== path), file].slice(-MAX_FINGERPRINTS);
  const { round } = session;
  if (round && !round.files.includes(path)) round.files = [...round.files, path].slice(-MAX_FINGERPRINTS);
}
