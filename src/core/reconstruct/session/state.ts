/** Where a session left the pull request, the commits and the tests. Only what tools or the user's shell showed counts. */
import { t } from '@vscode/l10n';
import { firstLine, listSome } from '../../base/text';
import { isTestRun } from '../../clients/commands';
import { testVerdict } from '../../clients/test-verdict';
import { codeSpan } from '../../text/markdown/inline';
import type { PastSession, SessionCommit, TestRun, Turn } from '../../transcripts/model';
import type { StateQuote } from '../proposal';

export type Cite = (text: string, line: number) => StateQuote;

/** Those after the last push. An amended commit stands in for the one before it. */
export function unpushedIn({ commits, pushes, pullRequests }: PastSession): SessionCommit[] {
  const pushed = Math.max(pushes.at(-1)?.line ?? 0, pullRequests.at(0)?.line ?? 0);
  const bySubject = new Map(commits.filter(({ line }) => line > pushed).map((commit) => [subjectOf(commit), commit]));
  return [...bySubject.values()];
}

export function subjectOf({ message }: SessionCommit): string {
  return firstLine(message);
}

export function describeCommits(commits: SessionCommit[]): string {
  return listSome(
    commits.map((commit) => [commit.hash?.slice(0, 8), subjectOf(commit)].filter(Boolean).join(' ')),
    3,
  );
}

export function stateOf(session: PastSession, cite: Cite): StateQuote[] {
  const request = session.pullRequests.at(-1);
  const about = request && [request.url, request.title && `"${request.title}"`].filter(Boolean).join(' ');
  const state: StateQuote[] = [];
  if (request && about) {
    // It is written into the task as it stands, so it is not translated.
    const text = request.base ? `Pull request ${about}, based on ${request.base}` : `Pull request ${about}`;
    state.push({ ...cite(text, request.line), kind: 'reference' });
  }
  for (const { command, result, line } of runsThatMatter(session)) {
    const code = codeSpan(command);
    const text = {
      passed: t`Tests passed: ${code}`,
      failed: t`Tests failed: ${code}`,
      unknown: t`Tests ran, result unknown: ${code}`,
    };
    state.push({ ...cite(text[result], line), kind: 'command', command });
  }
  return state;
}

/**
 * A command that failed and later passed has shown that it exercises the change, which one that always passed has not.
 * One that the user ran by hand goes first. A last run that failed is always told.
 */
function runsThatMatter({ testRuns, turns }: PastSession): TestRun[] {
  const pasted = turns.flatMap((turn) => (turn.role === 'prompt' && pastedRun(turn)) || []);
  const runs = [...testRuns, ...pasted].sort((a, b) => a.line - b.line);
  const known = runs.filter(({ result }) => result !== 'unknown');
  const failing = new Set(known.filter(({ result }) => result === 'failed').map(({ command }) => command));
  const telling = (some: TestRun[]): TestRun | undefined => some.findLast(({ command }) => failing.has(command));
  const best = telling(pasted) ?? telling(known.slice(-8)) ?? known.at(-1);
  const [latest, last] = [runs.findLast(({ command }) => command === best?.command), runs.at(-1)];
  // A failure that other runs followed may well be mended, so it is not where the work stands.
  const stands = latest && (latest.result !== 'failed' || pasted.includes(latest));
  return [...new Set([...(stands ? [latest] : []), ...(last && (!stands || last.result === 'failed') ? [last] : [])])];
}

/** A shell's prompt with a test command, and its output. */
function pastedRun({ text, line }: Turn): TestRun | undefined {
  const command = /^(?:\S{0,80} )?[❯$%➜] +(.{3,200})$/m.exec(text)?.[1]?.trim();
  if (!command || !isTestRun({ command })) return undefined;
  const result = testVerdict(command, { outcome: 'unknown', output: text });
  return result === 'unknown' ? undefined : { command, line, result };
}
