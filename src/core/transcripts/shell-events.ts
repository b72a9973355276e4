/** The commits, pushes, test runs and pull requests that a shell command and its result show. */

import { stripVTControlCharacters } from 'node:util';
import { isTestRun, mayWrite } from '../clients/commands';
import type { ToolCall, ToolResult } from '../clients/events/event';
import { outputEnd } from '../clients/records/format';
import { recordedWithin, resolveRecorded } from '../clients/records/paths';
import { addPullRequest, openedPullRequest, pullRequestLinksIn } from '../clients/records/pull-requests';
import { testVerdict } from '../clients/test-verdict';
import { argumentsOf, commandsIn, optionValues } from '../text/shell';
import { errorLinesIn } from './error-lines';
import type { TranscriptPlace } from './model';
import type { Facts } from './recorder';

const MAX_COMMAND_CHARACTERS = 30_000;
const START_CHARACTERS = 300;
const CUT = '…';
const MAX_OF_A_KIND = 1000;
const GIT_WORK = /\bgit\b.{0,200}?\b(commit|push|checkout|switch)\b|\b(pr|mr) create\b/;
const COMMITTED = /^\[(\S+|detached HEAD) (?:\(root-commit\) )?([\da-f]{7,64})\] (.*)$/gm;
const NOT_COMMITTED = /^(nothing (added )?to commit|no changes added to commit|fatal: |husky - .* failed)/m;
const NOT_PUSHED = /^(fatal: |error: failed to push| ! \[(remote )?rejected\])/m;
const PUSHED = /^ [ +*] .* -> \S|^Everything up-to-date/m;
const SWITCHED = /^Switched to (?:a new |and reset )?branch '(.+)'/gm;

export function isOfInterest(tool: ToolCall): boolean {
  const { command = '' } = tool;
  return command.length <= MAX_COMMAND_CHARACTERS && (GIT_WORK.test(command) || isTestRun(tool));
}

/** Cut between words, so that no half of a secret is left. */
export function commandStart(command: string): string {
  return command.length > START_CHARACTERS ? command.slice(0, START_CHARACTERS).replace(/\S+$/, '') + CUT : command;
}

function add<T>(list: T[], item: T): void {
  if (list.push(item) > MAX_OF_A_KIND) list.shift();
}

function messageIn(words: string[]): string {
  const fromInput = optionValues(words, 'file', 'F').includes('-') ? words.slice(-1) : [];
  return [...optionValues(words, 'message', 'm'), ...fromInput].join('\n\n').trim();
}

function noteCommits(facts: Facts, entry: TranscriptPlace, calls: string[][], { outcome, output }: ToolResult): void {
  const messages = calls.filter((words) => !words.includes('--dry-run')).map(messageIn);
  const printed = messages.length > 0 ? [...output.matchAll(COMMITTED)] : [];
  const isQuiet = printed.length === 0 && outcome === 'succeeded' && !NOT_COMMITTED.test(output);
  const made = isQuiet
    ? messages.map((message) => ({ message }))
    : printed.map(([, , hash, subject = '']) => ({
        hash,
        message: messages.find((message) => message.startsWith(subject.trim())) ?? subject.trim(),
      }));
  const amended = made.length > 0 && calls[0]?.includes('--amend') ? facts.commits.pop() : undefined;
  for (const commit of made) {
    const message = amended?.message.startsWith(commit.message) ? amended.message : commit.message;
    if (message) add(facts.commits, { ...entry, ...commit, message });
  }
  const branch = printed.at(-1)?.[1];
  if (branch && branch !== 'detached HEAD') facts.branch = branch;
}

/** Such as another repository's tests. A session may have begun in a subfolder of its own project. */
function ranElsewhere({ folder: home }: Facts, { command = '', folder = '' }: ToolCall, present?: string): boolean {
  const moves = argumentsOf(commandsIn(command), 'cd').map(([to = '']) => to);
  // A variable, or a Windows path that the shell's reader has taken apart.
  if (!home || moves.some((to) => /[$~]|^[a-z]:(?!\/)/i.test(to))) return false;
  const place = moves.reduce((from, to) => resolveRecorded(from, to), resolveRecorded(present, folder));
  return recordedWithin(home, place) === undefined && recordedWithin(place, home) === undefined;
}

/** `present` is the session's folder at the time. */
export function noteCommand(facts: Facts, call: ToolCall & TranscriptPlace, raw: ToolResult, present?: string): void {
  const { command = '', line, at } = call;
  const isWhole = !command.endsWith(CUT);
  const isTest = isWhole && isTestRun(call);
  const verdict = isTest ? testVerdict(command, { ...raw, output: stripVTControlCharacters(raw.output) }) : raw.outcome;
  if (isTest && verdict !== 'succeeded' && !ranElsewhere(facts, call, present))
    add(facts.testRuns, { line, at, command, result: verdict });
  // An error may be mended once its command has run again, even if the record does not say how that went.
  const isRetry = verdict === 'unknown' && facts.failure?.command === command;
  if ((verdict !== 'unknown' || isRetry) && (verdict === 'failed' || facts.failure) && mayWrite(call)) {
    const error = verdict === 'failed' && errorLinesIn(outputEnd(raw.output)).join('\n');
    facts.failure = error ? { line, at, command: commandStart(command), error } : undefined;
  }
  if (isWhole && GIT_WORK.test(command))
    noteGitWork(facts, call, { ...raw, output: stripVTControlCharacters(raw.output) });
}

function noteGitWork(facts: Facts, { command = '', line, at }: ToolCall & TranscriptPlace, result: ToolResult): void {
  const { outcome, output } = result;
  const commands = commandsIn(command);
  const git = (verb: string): string[][] => argumentsOf(commands, 'git', verb);
  facts.branch = [...output.matchAll(SWITCHED)].at(-1)?.[1] ?? facts.branch;
  noteCommits(facts, { line, at }, git('commit'), result);
  const pushes = git('push').some((words) => !words.includes('--dry-run'));
  if (pushes && !NOT_PUSHED.test(output) && (outcome === 'succeeded' || PUSHED.test(output))) {
    add(facts.pushes, { line, at, command });
  }
  const opened = openedPullRequest(command, output);
  if (!opened) return;
  const { url, ...about } = { ...opened, line, at, branch: opened.branch ?? facts.branch };
  if (url) addPullRequest(facts.pullRequests, { ...about, url });
  else if (outcome === 'succeeded') facts.unlinkedPullRequest = about;
}

/** Where a command's output was not recorded, the reply just after it tells the new pull request's link. */
export function linkPullRequest(facts: Facts, reply: string): void {
  const { unlinkedPullRequest: opened, pullRequests, turns } = facts;
  if (!opened || (turns.findLast(({ role }) => role === 'prompt')?.line ?? 0) > opened.line) return;
  // It may also name the one that it is stacked on, which is older.
  const numberOf = (url: string): number => Number(url.slice(url.lastIndexOf('/') + 1));
  const [url] = pullRequestLinksIn(reply).sort((one, other) => numberOf(other) - numberOf(one));
  if (!url) return;
  addPullRequest(pullRequests, { ...opened, url });
  facts.unlinkedPullRequest = undefined;
}
