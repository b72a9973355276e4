/** What a session's subagents did is the session's work. What they said is not its conversation. */

import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unlessMissing } from '../base/errors';
import { modifiedAt } from '../base/store/glance';
import { compareText } from '../base/text';
import type { Transcript, TranscriptPlace } from './model';
import type { Facts } from './recorder';

const MOST_OF_A_TURN = 2;

export function subagentFiles({ id, path, children = [] }: Transcript): string[] {
  const folder = join(basename(dirname(path)) === id ? dirname(path) : path.replace(/\.jsonl$/, ''), 'subagents');
  const names = unlessMissing(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [];
  return [...children, ...names.filter((name) => name.endsWith('.jsonl')).map((name) => join(folder, name))];
}

/** The last few that have written since the last prompt. */
export function ofLastTurn(paths: string[], { turns }: Facts): string[] {
  const since = Date.parse(turns.findLast(({ role }) => role === 'prompt')?.at ?? '') || 0;
  const written = paths.map((path) => ({ path, at: modifiedAt(path) })).filter(({ at }) => at >= since);
  return written
    .sort((a, b) => a.at - b.at)
    .slice(-MOST_OF_A_TURN)
    .map(({ path }) => path);
}

export function addSubagentWork(facts: Facts, child: Facts): void {
  // The child's lines mean nothing in the parent's file, so each entry goes to the last turn before it.
  const lineOf = ({ at = '' }: TranscriptPlace): number =>
    facts.turns.findLast((turn) => (turn.at ?? '') <= at)?.line ?? 1;
  const merged = <T extends TranscriptPlace>(own: T[], added: T[], keyOf: (entry: T) => unknown): T[] => {
    // Some versions repeat a subagent's calls in the parent's file.
    const known = new Set(own.map(keyOf));
    const news = added.filter((entry) => !known.has(keyOf(entry))).map((entry) => ({ ...entry, line: lineOf(entry) }));
    return [...own, ...news].sort((one, other) => compareText(one.at ?? '', other.at ?? ''));
  };
  facts.files = facts.files.concat(child.files);
  facts.edits = merged(facts.edits, child.edits, ({ path, at }) => path + at);
  facts.commits = merged(facts.commits, child.commits, ({ hash, message }) => hash ?? message);
  facts.pushes = merged(facts.pushes, child.pushes, ({ at }) => at);
  facts.testRuns = merged(facts.testRuns, child.testRuns, ({ at }) => at);
  facts.pullRequests = merged(facts.pullRequests, child.pullRequests, ({ url }) => url);
}
