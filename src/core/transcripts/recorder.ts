/** What a client's format tells its findings to. Its draft is plain data, so that reading can go on in another process. */
import { crc32 } from 'node:zlib';
import { maskDeep, maskSecrets } from '../base/secrets/mask';
import { shorten } from '../base/text';
import type { ToolCall, ToolResult } from '../clients/events/event';
import { resolveRecorded } from '../clients/records/paths';
import type { PastSession, Todo, Transcript, TranscriptPlace, Turn } from './model';
import { commandStart, isOfInterest, linkPullRequest, noteCommand } from './shell-events';

const MAX_TURN_CHARACTERS = 150_000;
export const MAX_PROSE_CHARACTERS = 4_000_000;
/** What a turn takes in memory besides its text. */
const TURN_OVERHEAD = 100;
const MANY_OVERFLOWS = 5;
const MAX_REMEMBERED = 10_000;
const MAX_OPEN_CALLS = 200;
/** Where a client does not record the end of a turn, a reply that ends like this was not its end. */
const ANNOUNCES_WORK = /[:：]$|(?:^|[.!]\s+)(?:Now,? l|L)et me (?!know)[^\n]*$/;
const MAX_EDITS = 30;

export type Facts = Omit<PastSession, Exclude<keyof Transcript, 'folder'> | 'resumeCommand'>;

export interface Draft<Memo = object> {
  /** Its files are absolute, as far as the records tell. */
  facts: Facts;
  /** The folders that it worked in, the present one last. */
  folders: string[];
  open: (ToolCall & TranscriptPlace)[];
  seen: string[];
  /** The format's own. */
  memo: Memo;
}

export function emptyDraft(): Draft {
  const work = { files: [], edits: [], commits: [], pushes: [], testRuns: [], pullRequests: [], todos: [] };
  return { facts: { turns: [], ...work }, folders: [], open: [], seen: [], memo: {} };
}

const weightOf = ({ text }: Turn): number => text.length + TURN_OVERHEAD;

export class Recorder<Memo = object> {
  readonly facts: Facts;
  readonly memo: Memo;
  entry: TranscriptPlace = { line: 1 };
  private seen: Set<string>;
  private readonly files: Set<string>;
  /** Masking is the slow part, so it waits until it is known which turns stay. */
  private readonly masked: WeakSet<Turn>;
  private weight: number;
  private limit: number;
  private overflows = 0;

  constructor(
    private readonly draft: Draft<Memo>,
    private readonly mostProse = MAX_PROSE_CHARACTERS,
  ) {
    this.limit = mostProse;
    this.facts = draft.facts;
    this.memo = draft.memo;
    this.seen = new Set(draft.seen);
    this.files = new Set(draft.facts.files);
    this.masked = new WeakSet(draft.facts.turns);
    this.weight = draft.facts.turns.reduce((sum, turn) => sum + weightOf(turn), 0);
  }

  /** For a format that reads all of its memo again. */
  startOver(): void {
    Object.assign(this.facts, emptyDraft().facts, { omittedTurns: undefined, halt: undefined, failure: undefined });
    this.seen.clear();
    this.files.clear();
    this.weight = 0;
  }

  /** Dates the record that is being read. */
  time(value: unknown): void {
    const date = new Date(typeof value === 'string' || typeof value === 'number' ? value : Number.NaN);
    if (Number.isNaN(date.getTime())) return;
    const at = date.toISOString();
    const { startedAt = at, endedAt = at } = this.facts;
    this.entry = { line: this.entry.line, at };
    if (at <= startedAt) this.facts.startedAt = at;
    if (at >= endedAt) this.facts.endedAt = at;
  }

  place(folder: string | undefined, branch?: string): void {
    if (branch) this.facts.recordedBranch = this.facts.branch = branch === 'HEAD' ? undefined : branch;
    if (!folder || folder === this.draft.folders.at(-1)) return;
    this.facts.folder ??= folder;
    this.draft.folders = [...this.draft.folders.filter((known) => known !== folder).slice(-100), folder];
  }

  /** Clients write a record again when they resume, compact or update it. */
  private isNew(key: string): boolean {
    if (this.seen.has(key)) return false;
    if (this.seen.size >= 2 * MAX_REMEMBERED) this.seen = new Set([...this.seen].slice(-MAX_REMEMBERED));
    this.seen.add(key);
    return true;
  }

  say(role: Turn['role'], words: string | undefined, id?: string): void {
    const text = words?.trim();
    if (!text || (id && !this.isNew(`${id.slice(-12)}${crc32(text).toString(36)}`))) return;
    const turn = { ...this.entry, role, text };
    this.facts.turns.push(turn);
    if (role === 'reply') linkPullRequest(this.facts, text);
    if (role === 'reply' || role === 'prompt')
      this.facts.halt = role === 'prompt' || ANNOUNCES_WORK.test(text.slice(-300)) ? {} : undefined;
    this.weight += weightOf(turn);
    if (this.weight > this.limit) this.makeRoom();
  }

  /** What the user picked or typed for a question of the agent's. The brief splits the two at the arrow. */
  answer(question: unknown, answer: unknown, id?: string): void {
    this.say('answer', `${question} → ${answer}`, id);
  }

  rewind(from: number, before: number): void {
    this.facts.rewound = [...(this.facts.rewound ?? []), [from, before]];
  }

  /** The user's own words go last. In place, as discarded lists would keep their text in memory for long. */
  private makeRoom(): void {
    const { turns } = this.facts;
    const before = turns.length;
    const spared = [
      turns.find(({ role }) => role === 'prompt'),
      turns.findLast(({ role }) => role === 'compaction'),
      ...turns.slice(-2),
    ];
    // Far over the limit, the replies that pass through are what fills the memory, so they get less room.
    if (++this.overflows > MANY_OVERFLOWS) {
      const prompts = turns.reduce((sum, turn) => sum + (turn.role === 'prompt' ? weightOf(turn) : 0), 0);
      this.limit = Math.min(this.mostProse, prompts * 1.25 + MAX_PROSE_CHARACTERS / 4);
    }
    for (const sparesPrompts of [true, false]) {
      const target = this.limit * (sparesPrompts ? 0.8 : 0.9);
      let kept = 0;
      for (const turn of turns) {
        if (this.weight <= target || spared.includes(turn) || (sparesPrompts && turn.role === 'prompt')) {
          turns[kept++] = turn;
        } else {
          this.weight -= weightOf(turn);
          turn.text = '';
        }
      }
      turns.length = kept;
    }
    this.facts.omittedTurns = (this.facts.omittedTurns ?? 0) + before - turns.length;
  }

  plan(items: Pick<Todo, 'text' | 'done'>[]): void {
    this.facts.todos = items.filter(({ text }) => text).map((item) => ({ ...this.entry, ...item }));
  }

  changed(paths: readonly string[], folder?: string): void {
    const base = resolveRecorded(this.draft.folders.at(-1), folder ?? '');
    for (const path of paths.map((each) => resolveRecorded(base, each))) {
      this.files.add(path);
      const earlier = this.facts.edits.filter((edit) => edit.path !== path).slice(1 - MAX_EDITS);
      this.facts.edits = [...earlier, { ...this.entry, path }];
    }
  }

  /** Counts for nothing until `result` says how it went. */
  call(tool: ToolCall): void {
    if (this.openCall(tool.id)) return;
    const start = tool.command && commandStart(tool.command);
    this.facts.halt = { tool: start ? `${tool.name}: ${start}` : undefined, question: tool.question };
    if (tool.files.length === 0 && tool.kind !== 'shell') return;
    const command = isOfInterest(tool) ? tool.command : start;
    this.draft.open = [...this.draft.open.slice(-MAX_OPEN_CALLS), { ...tool, command, ...this.entry }];
  }

  openCall(id: string | undefined): ToolCall | undefined {
    return this.draft.open.find((call) => call.id === id);
  }

  result(id: string | undefined, result: ToolResult): void {
    const index = this.draft.open.findIndex((call) => call.id === id);
    const [call] = index < 0 ? [] : this.draft.open.splice(index, 1);
    const { halt } = this.facts;
    if (halt) this.facts.halt = { reason: halt.reason };
    if (!call) return;
    if (result.outcome === 'succeeded') this.changed(call.files, call.folder);
    const isFirst = !id || this.isNew(`${id.slice(-24)}${crc32(call.command ?? '').toString(36)}`);
    if (call.kind !== 'shell' || !isFirst) return;
    // It is dated by its end, as it may change files before it tests them.
    noteCommand(this.facts, { ...call, at: this.entry.at ?? call.at }, result, this.draft.folders.at(-1));
  }

  /** A subagent's work is the session's, but says nothing of where the turn stands: it may go on after its end. */
  asSubagent(read: () => void): void {
    const { halt } = this.facts;
    read();
    this.facts.halt = halt;
  }

  /** For clients that record a call together with its result. */
  ran(tool: ToolCall, result: ToolResult): void {
    this.call(tool);
    this.result(tool.id, result);
  }

  /** All of it masked. */
  finish(): Draft<Memo> {
    const turns = this.facts.turns.map((turn) =>
      this.masked.has(turn) ? turn : { ...turn, text: shorten(maskSecrets(turn.text), MAX_TURN_CHARACTERS) },
    );
    const draft = maskDeep({ ...this.draft, facts: { ...this.facts, turns: [], files: [...this.files] }, seen: [] });
    return { ...draft, facts: { ...draft.facts, turns }, seen: [...this.seen].slice(-MAX_REMEMBERED) };
  }
}
