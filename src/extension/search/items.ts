import { type QuickPickItem, ThemeIcon } from 'vscode';
import { aboutHit, markedSnippet } from '../../core/search/describe';
import type { Hit, Kind } from '../../core/search/model';
import { inertLine } from '../messages';

export interface SearchItem extends QuickPickItem {
  hit?: Hit;
  /** Choosing it closes the pick. */
  cancels?: boolean;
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

/** A row is narrower than a snippet, and its first match has to be in sight. */
const LONG_LEAD = /^[^«]{12,}?(?: ([^«]{20,35}«)|([^«\udc00-\udfff][^«]{19}«))/;

export function hitItem(hit: Hit): SearchItem {
  const snippet = markedSnippet(hit, (match) => `«${match}»`).replace(LONG_LEAD, '…$1$2');
  return {
    hit,
    label: inertLine(hit.title, 55),
    description: inertLine(aboutHit(hit)),
    detail: inertLine(snippet),
    iconPath: new ThemeIcon(ICONS[hit.kind]),
    // The editor would hide a hit that does not spell what was typed.
    alwaysShow: true,
  };
}

export function noteItem(text: string, icon: string): SearchItem {
  return { label: inertLine(text), iconPath: new ThemeIcon(icon), alwaysShow: true };
}
