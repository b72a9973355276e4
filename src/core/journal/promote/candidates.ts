/** What could become a standing rule. Leftoff gathers and orders; a person or an agent judges. */

import { posix } from 'node:path';
import { derivedId } from '../../base/hash';
import { oneLine } from '../../base/text';
import type { Context } from '../../operation';
import { findJournal, readJournalText } from '../folder';
import { entriesOf } from '../format/reader';
import { readLessonTopics } from '../lessons/read';
import { decisionsOf, gist } from '../report/decisions';
import { reversalsAmong } from '../report/reversals';
import { readStory } from '../report/story';

/** In the order in which they are listed. */
const KINDS = ['correction', 'lesson', 'kept', 'decision'] as const;

export interface Candidate {
  /** From its words, so it stays the same when the list changes. */
  id: string;
  text: string;
  kind: (typeof KINDS)[number];
  /** A file's name, with a line where it is known. */
  source: string;
  /** A later decision that seems to take it back. */
  reversedBy?: string;
}

type Found = Omit<Candidate, 'id'>;

/** How devlog-tracker marks a lesson in which the user corrected the agent. */
const CORRECTION = /^\[(糾正|correction)\]\s*/i;
const ANALYSIS = 'keep-all.analysis.md';

export async function readCandidates(context: Context): Promise<Candidate[]> {
  const { project } = context;
  const folder = findJournal(project);
  const lessons = readLessonTopics(project).flatMap(({ path, lessons }) =>
    lessons.map(({ text, line }): Found => {
      const kind = CORRECTION.test(text) ? 'correction' : 'lesson';
      return { text: text.replace(CORRECTION, ''), kind, source: `${posix.basename(path)}:${line}` };
    }),
  );
  const decisions = decisionsOf(await readStory(context, { allBranches: true }));
  const reversed = new Set(decisions.filter(({ isSuperseded }) => isSuperseded).map(({ text }) => gist(text)));
  const reversals = reversalsAmong(decisions);
  const standing = decisions
    .filter(({ text, isSuperseded, isInTask }) => (isInTask ? !isSuperseded : !reversed.has(gist(text))))
    .map((decision): Found => {
      const { text, why, topic, path, line, branch } = decision;
      const source = path ? `${posix.basename(path)}:${line}` : (branch ?? '');
      return {
        text: why ? `${text} — why: ${why}` : text,
        kind: topic ? 'kept' : 'decision',
        source,
        reversedBy: reversals.get(decision)?.text,
      };
    });
  const found = [...(folder ? analysed(readJournalText(project, folder, ANALYSIS)) : []), ...lessons, ...standing];
  const candidates = new Map<string, Candidate>();
  for (const { text, ...origin } of found.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))) {
    const key = gist(text);
    if (key && !candidates.has(key)) candidates.set(key, { id: derivedId(key), text: oneLine(text), ...origin });
  }
  return [...candidates.values()];
}

/** The rules that devlog-tracker's keep-all has proposed. */
function analysed(analysis: string): Found[] {
  const corrections = [...analysis.matchAll(/應遵守的規則[：:](.*)/g)]
    .flatMap(([, rule]) => entriesOf(rule))
    .filter((rule) => !rule.startsWith('已被推翻'));
  const proposed = [...analysis.matchAll(/^規範候選[：:] *\n((?:[-*] .*\n?)+)/gm)].flatMap(([, list]) =>
    entriesOf(list),
  );
  return [
    ...corrections.map((text): Found => ({ text, kind: 'correction', source: ANALYSIS })),
    ...proposed.map((text): Found => ({ text, kind: 'kept', source: ANALYSIS })),
  ];
}
