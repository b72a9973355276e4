import { t } from '@vscode/l10n';
import { type QuickPickItem, ThemeIcon } from 'vscode';
import { groupBy } from '../../core/base/group';
import { oneLine, wordEnd, wordStart } from '../../core/base/text';
import { aboutHit } from '../../core/search/describe';
import type { TypedFilters } from '../../core/search/filters';
import type { Hit, Kind } from '../../core/search/model';
import { inert, inertLine } from '../messages';

export interface SearchItem extends QuickPickItem {
  hit?: Hit;
  /** Choosing it closes the pick. */
  cancels?: boolean;
  /** Choosing it searches all projects. */
  widens?: boolean;
}

const ICONS: Record<Kind, string> = {
  task: 'checklist',
  handoff: 'arrow-right',
  retro: 'history',
  note: 'note',
  journal: 'notebook',
  memory: 'library',
  session: 'comment-discussion',
  fact: 'globe',
};

const TITLE_LENGTH = 55;
/** A row is narrower than a snippet, and its first match has to be in sight. */
const LEAD = 35;

/** Hits that would read the same, such as a line that several sessions repeat, are one row. */
export function hitItems(hits: Hit[]): SearchItem[] {
  const rows = groupBy(hits.map(hitItem), ({ label, detail }) => `${label}\n${detail}`);
  return [...rows.values()].flatMap(([best]) => best ?? []);
}

export function emptyItem({ allProjects }: TypedFilters): SearchItem {
  if (allProjects) return noteItem(t`Nothing was found.`, 'search-stop');
  return { ...noteItem(t`Nothing was found here. Search all projects`, 'globe'), widens: true };
}

function hitItem(hit: Hit): SearchItem {
  const title = oneLine(hit.title);
  const label = title.length > TITLE_LENGTH ? `${title.slice(0, wordEnd(title, TITLE_LENGTH))}…` : title;
  const detail = excerptOf(hit, label);
  return {
    hit,
    label: inertLine(label),
    description: inertLine(aboutHit(hit)),
    detail: detail ? inert(detail) : undefined,
    iconPath: new ThemeIcon(ICONS[hit.kind]),
    // The editor would hide a hit that does not spell what was typed.
    alwaysShow: true,
  };
}

/** From a few words before the first match, and without what the label says already. */
function excerptOf({ snippet, highlights }: Hit, label: string): string {
  const match = highlights[0]?.[0] ?? 0;
  if (match > label.length + LEAD || (match > LEAD && !snippet.startsWith(label)))
    return `…${snippet.slice(wordStart(snippet, match - LEAD, match))}`;
  return `${snippet} `.startsWith(`${label} `) ? snippet.slice(label.length).trim() : snippet;
}

export function noteItem(text: string, icon: string): SearchItem {
  return { label: inertLine(text), iconPath: new ThemeIcon(icon), alwaysShow: true };
}
