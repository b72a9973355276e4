/** Hits as text, for a terminal and for an agent. */

import { t } from '@vscode/l10n';
import { term } from '../base/terms';
import { localDate } from '../base/time';
import type { Found } from './hits';
import type { Hit, Neighbour } from './model';

const MAX_PROBLEMS = 3;

export function describeFound({ hits, problems }: Found): string {
  const notes = problems.slice(0, MAX_PROBLEMS).map((problem) => t`Not searched: ${problem}`);
  if (problems.length > MAX_PROBLEMS) notes.push(t`${problems.length} files in all were not searched.`);
  return [...(hits.length > 0 ? hits.map(describeHit) : [t`Nothing was found.`]), ...notes].join('\n\n');
}

/** What it is, whose and when. */
export function aboutHit({ kind, superseded, agent, branch, at }: Hit): string {
  return [superseded && t`superseded`, term(kind), agent, branch, at && localDate(new Date(at))]
    .filter(Boolean)
    .join(' · ');
}

function markedSnippet({ snippet, highlights }: Hit): string {
  const pieces = highlights.map(
    ([from, to], at) => `${snippet.slice(highlights[at - 1]?.[1] ?? 0, from)}«${snippet.slice(from, to)}»`,
  );
  return pieces.join('') + snippet.slice(highlights.at(-1)?.[1] ?? 0);
}

function describeHit(hit: Hit): string {
  const { title, path, line, role, id, before, after } = hit;
  const turn = (other?: Neighbour): string | undefined => other && `  ${other.role}: ${other.text}`;
  return [
    `## ${title}${id ? ` [${id}]` : ''}`,
    `${path}:${line} (${aboutHit(hit)})`,
    turn(before),
    `> ${role ? `${role}: ` : ''}${markedSnippet(hit)}`,
    turn(after),
  ]
    .filter(Boolean)
    .join('\n');
}
