/** A session as a person reads it: what came of it, then the conversation. */
import { t } from '@vscode/l10n';
import { firstLine, oneLine, shorten } from '../../base/text';
import { localMinute } from '../../base/time';
import { AGENTS } from '../../clients/clients';
import { codeSpan } from '../../text/markdown/inline';
import type { PastSession, SessionCommit, TestRun, Turn } from '../model';
import { endOf, titleOf } from './list';

const SHOWN_TEST_RUNS = 10;
/** The rest is in `--json`. A terminal or an editor is no place for more. */
const MAX_SHOWN_CHARACTERS = 1_000_000;

const timeOf = (at: string): string => localMinute(new Date(at));

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`## ${title}\n${lines.map((line) => `- ${line}`).join('\n')}`] : [];
}

function testLine({ command, result }: TestRun): string {
  const run = codeSpan(shorten(oneLine(command), 200));
  return { passed: t`Passed: ${run}`, failed: t`Failed: ${run}`, unknown: t`Result unknown: ${run}` }[result];
}

/** Each command once, as it last went. */
function latestRuns({ testRuns }: PastSession): TestRun[] {
  const last = new Map(testRuns.map((run) => [run.command, run]));
  return testRuns.filter((run) => last.get(run.command) === run).slice(-SHOWN_TEST_RUNS);
}

/** Only the commit that is sought has its whole message. */
function commitText({ hash = '', message, line }: SessionCommit, from: number): string {
  const body = line === from ? message.slice(firstLine(message).length).trim() : '';
  return `${hash} ${firstLine(message)}`.trim() + (body && `\n\n${indented(body, 6)}`);
}

/** So that nothing in it reads as a heading, a link or an image. */
function indented(text: string, columns: number): string {
  return text.replace(/\r\n?/g, '\n').replace(/^(?=.)/gm, ' '.repeat(columns));
}

function overview(session: PastSession, from: number): string[] {
  const { agent, id, branch, startedAt, resumeCommand, isKept, omittedTurns, skippedRecords } = session;
  const times = [...new Set([startedAt ?? [], endOf(session)].flat().map(timeOf))].join(' – ');
  const lines = [
    `# ${titleOf(session)}`,
    [`${AGENTS[agent].label} ${id}`, branch, times].filter(Boolean).join(', '),
    resumeCommand && t`Resume it with ${codeSpan(resumeCommand)}.`,
    isKept && t`The agent has deleted this session. This is Leftoff's copy.`,
    omittedTurns && t`The session is over the size limit. Early turns left out: ${omittedTurns}.`,
    skippedRecords && t`Records that were too large to read: ${skippedRecords}.`,
  ];
  return [
    lines.filter(Boolean).join('\n'),
    ...section(
      t`Files changed`,
      session.files.map((path) => codeSpan(path)),
    ),
    ...section(
      t`Commits`,
      session.commits.map((commit) => commitText(commit, from)),
    ),
    ...section(
      t`Pull requests`,
      session.pullRequests.map(({ url, base }) => (base ? t`${url}, into ${base}` : url)),
    ),
    ...section(t`Latest test runs`, latestRuns(session).map(testLine)),
    ...section(
      t`To-do list`,
      session.todos.map(({ text, done }) => `[${done ? 'x' : ' '}] ${oneLine(text)}`),
    ),
  ];
}

function speakerOf({ role }: Turn, agent: string): string {
  const own = {
    prompt: t`You`,
    refusal: t`You, declining a step`,
    answer: t`You, answering a question`,
    command: t`Your command`,
  };
  return { ...own, reply: agent, compaction: t`Summary at compaction`, away: t`Summary while you were away` }[role];
}

/** `line` is where the turn that stood at or before the transcript's line `from` is shown. */
export function renderSession(session: PastSession, from = Infinity): { text: string; line: number } {
  const { turns } = session;
  const sought = Math.max(
    0,
    turns.findLastIndex(({ line }) => line <= from),
  );
  let [start, end, room] = [sought, sought + 1, MAX_SHOWN_CHARACTERS];
  while (room > 0 && (start > 0 || end < turns.length)) {
    if (start > 0) room -= turns[--start]?.text.length ?? 0;
    if (end < turns.length) room -= turns[end++]?.text.length ?? 0;
  }
  const left = turns.length - (end - start);
  const head = [...overview(session, from), ...(left > 0 ? [t`Turns shown only with --json: ${left}.`] : [])];
  const shown = turns.slice(start, end).map((turn) => {
    const heading = [speakerOf(turn, AGENTS[session.agent].label), turn.at && timeOf(turn.at)]
      .filter(Boolean)
      .join(', ');
    return `## ${heading}\n\n${indented(turn.text, 4)}`;
  });
  const before = [...head, ...shown.slice(0, sought - start)].join('\n\n');
  return { text: [...head, ...shown].join('\n\n'), line: before.split('\n').length + 2 };
}
