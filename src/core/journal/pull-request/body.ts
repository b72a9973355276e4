/** A pull request's text. Only what was recorded goes in, and all of it as text. */

import { shortId } from '../../base/git/history';
import { count, oneLine, shorten } from '../../base/text';
import { describeUnknown, type History } from '../../task/history';
import type { Redactor } from '../../task/redact';
import { codeSpan, escapeMentioning } from '../../text/markdown/inline';
import { sentencesOf } from '../../text/sentences';
import type { Decision } from '../report/decisions';
import type { Story } from '../report/story';
import type { Check } from './test-plan';

// Together they keep the text below GitHub's limit of 65,536 characters.
const MOST = { summaries: 8, decisions: 25, commits: 40, files: 60, checks: 20, characters: 300 };

interface Recorded {
  story: Story;
  /** Those that stand. */
  decisions: Decision[];
  history: History;
  checks: Check[];
}

export function writeBody({ story, decisions, history, checks }: Recorded, redactor: Redactor): string {
  const clean = (source: string): string => shorten(oneLine(redactor.text(source)), MOST.characters);
  const text = (source: string): string => escapeMentioning(clean(source));
  const code = (source: string): string => codeSpan(clean(source));
  const commits = history.commits.filter(({ parents }) => parents.length < 2);
  const goals = story.tasks.flatMap(({ goal }) => (goal ? `${text(goal)}\n` : []));
  const results = resultsOf(story);
  const summary = results.length + goals.length > 0 ? results : commits.map(({ subject }) => subject);
  const { files, insertions, deletions, hasEarlier, unknown } = history;
  const lineCounts = unknown ? '' : `, +${insertions} −${deletions}`;
  const fileList = bullets(files, MOST.files, ({ path, insertions: added, deletions: removed }) =>
    added === undefined ? code(path) : `${code(path)} (+${added} −${removed})`,
  );
  const sections = {
    Summary: [...goals, ...bullets(summary, MOST.summaries, text)],
    Decisions: bullets(decisions, MOST.decisions, ({ text: decided, why, insteadOf }) =>
      [text(decided), why && `  - Why: ${text(why)}`, insteadOf && `  - Instead of: ${text(insteadOf)}`]
        .filter(Boolean)
        .join('\n'),
    ),
    Changes: [
      ...(hasEarlier ? ['- Earlier commits are not counted here.'] : []),
      ...bullets(commits, MOST.commits, ({ id, subject }) => `${shortId(id)} ${text(subject)}`),
      ...(files.length > 0 ? ['', `${count(files.length, 'file')} changed${lineCounts}:`, '', ...fileList] : []),
      ...(unknown ? ['', text(describeUnknown(history) ?? '')] : []),
    ],
    'Test plan': bullets(checks, MOST.checks, ({ isPassed, command, text: result }) =>
      [isPassed ? '[x]' : '[ ]', command && `${code(command)}:`, text(result)].filter(Boolean).join(' '),
    ),
  };
  return Object.entries(sections)
    .map(([title, lines]) => `## ${title}\n\n${lines.join('\n').trim() || 'None recorded.'}\n`)
    .join('\n');
}

/** The summaries of rounds that changed something; where no round says, of all that were not cut off. */
function resultsOf({ rounds }: Story): string[] {
  const told = rounds.filter(({ summary, status }) => summary && status !== 'INTERRUPTED');
  const changing = told.filter(({ handoff }) => handoff.files);
  return [...new Set((changing.length > 0 ? changing : told).map(({ summary }) => withoutQuestions(summary)))].filter(
    Boolean,
  );
}

/** An agent's closing questions were for the user, and mean nothing to a reviewer. */
function withoutQuestions(summary: string): string {
  let rest = summary.trim();
  for (const sentence of rest.split('\n').flatMap(sentencesOf).reverse()) {
    if (!/[?？]$/.test(sentence)) break;
    rest = rest.slice(0, -sentence.length).trimEnd();
  }
  return rest;
}

/** The last ones, after a line that counts the rest. */
function bullets<T>(items: T[], most: number, write: (item: T) => string): string[] {
  const rest = items.length > most ? [`- (${items.length - most} more, not listed)`] : [];
  return [...rest, ...items.slice(-most).map((item) => `- ${write(item)}`)];
}
