import { oneLine } from '../../base/text';
import { parseTypedTime } from '../../base/time';
import type { JournalFile } from '../../journal/files';
import { spellings } from '../../journal/format/labels';
import type { Block } from '../../journal/format/outline';
import { readRound } from '../../journal/format/reader';
import { STATUSES } from '../../journal/format/round';
import { readWorkspace } from '../../journal/format/workspace';
import { FROM_TASK } from '../../journal/live-sessions/closed-round';
import { scanLines } from '../../text/markdown/lines';
import type { SearchEntry } from '../model';
import { entriesOf, linesOf } from './markdown';

export interface LogFile {
  path: string;
  name: string;
  about?: JournalFile;
}

/** The format's own lines, which every round has. */
const FRAME = new RegExp(`^(?:#{2,4} .*|</?[a-z-]+>|${STATUSES.join('|')}|\\[reason: .*)\\s*$`);
const BLANKS = new Set([...spellings('none'), ...spellings('noPrompt')].flatMap((blank) => [blank, `- ${blank}`]));

/** A round, a checkpoint, a lesson, or any other section of a journal's file. */
export function blockEntries({ path, name, about }: LogFile, { kind, line }: Block, text: string): SearchEntry[] {
  // Indexes only repeat what the files that they list say.
  if (kind === 'kept' || kind === 'lessons') return [];
  const lines = linesOf(text).map((each) => each.trimEnd());
  const heading = /^## (.*)/.exec(text)?.[1]?.trim();
  const topic = about && 'topic' in about ? about.topic : undefined;
  const branch = about?.kind === 'branch' ? about.branch : undefined;
  if (kind !== 'round' && kind !== 'checkpoint') {
    const at = parseTypedTime(heading ?? '')?.toISOString();
    const title = [topic, heading].filter(Boolean).join(': ') || name;
    return text.trim() ? entriesOf(lines, { path, line, title, heading: topic, at, branch }) : [];
  }

  const scanned = scanLines(text).lines;
  const words = lines.map((each, at) => {
    const isQuoted = scanned[at]?.kind === 'code';
    const isFrame = BLANKS.has(each) || (!isQuoted && (FRAME.test(each) || each.endsWith(FROM_TASK)));
    return isFrame ? '' : each;
  });
  if (kind === 'checkpoint') return entriesOf(words, { path, line, title: heading ?? name, branch });

  const { number, at, agent, session } = readRound(text, []);
  dropRepeatedSummary(lines, words);
  const workspace = lines[lines.findIndex((each) => /^(<workspace>|#### (Workspace|工作區))/.test(each)) + 1];
  const request = words.find((each) => each.trim() && !/^(```|<!--)/.test(each));
  return entriesOf(words, {
    path,
    line,
    title: `Round ${number}${request ? `: ${request}` : ''}`,
    at: parseTypedTime(at)?.toISOString(),
    agent,
    session,
    branch: readWorkspace(workspace)?.branch ?? branch,
  });
}

/** A summary that nobody wrote is the start of the reply, and a snippet would show it twice. */
function dropRepeatedSummary(lines: string[], words: string[]): void {
  const [summary, reply] = [lines.lastIndexOf('### Summary'), lines.lastIndexOf('### Reply')];
  if (summary < 0 || reply < summary) return;
  const prose = (from: number, to?: number): string =>
    oneLine(
      words
        .slice(from, to)
        .join(' ')
        .replace(/```\w*|\\/g, ''),
    );
  if (prose(reply).startsWith(prose(summary, reply).replace(/…$/, ''))) words.fill('', summary, reply);
}
