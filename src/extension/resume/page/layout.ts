/** The order of the page: what was said last, one next action, what was done last, and then the rest of the brief. */
import { t } from '@vscode/l10n';
import { ago } from '../../../core/base/time';
import type { BriefEntry, Section } from '../../../core/brief/sections/part';
import type { ListedSession } from '../../../core/journal/commands/list-sessions';
import type { Item } from '../../../core/task/item';
import type { TerminalCommand } from '../../../core/trail/terminal';
import type { Page } from '../../background/page';
import { type Drawing, escaped, inline } from './drawing';
import { editHtml } from './edit';
import { nextAction } from './next-action';

export interface Shown extends Page {
  steps: Item[];
  /** The steps that were ticked while the page was open. */
  ticked: Item[];
  /** The quoted session, if the hooks know it. */
  heard?: ListedSession;
}

/** These quote people and agents, so each entry is a paragraph under its speaker. */
const QUOTING = ['note', 'last-request', 'other-sessions', 'session', 'summary', 'earlier'];
const FOLDED = ['session', 'summary', 'earlier', 'commits'];
/** The editor runs the slow checks by itself. */
const FOR_TEXT_ONLY = ['unchecked'];
const OPEN_ENTRIES = 6;
const OPEN_ACTIVITY = 3;

export function pageBody(drawing: Drawing, shown: Shown): string {
  const now = new Date();
  const next = nextAction(drawing, shown);
  const rest = new Map(shown.sections.map((section) => [section.id, section]));
  const take = (id: string): Section | undefined => {
    const section = rest.get(id);
    rest.delete(id);
    return section && { ...section, entries: section.entries.filter((entry) => entry !== next.entry) };
  };
  const drawn = (id: string): string => sectionHtml(drawing, take(id));
  for (const id of FOR_TEXT_ONLY) take(id);

  const header = headerHtml(drawing, shown.title, take('header')?.entries, take('goal')?.entries);
  const lead = drawn(shown.session?.isAfterNote ? 'last-request' : 'note');
  const hasWarning = rest.get('findings')?.entries.some(({ isUrgent }) => isUrgent);
  const edits = shown.edits.map((edit) => editHtml(drawing, edit, now));
  const commands = shown.commands.map((command) => commandHtml(command, now));
  const steps = take('steps');
  const boxes = [
    ...shown.ticked.map(({ id, text }) => drawing.step({ id, text }, shown.taskId, true)),
    ...(steps?.entries ?? []).map((entry) => drawing.step(entry, shown.taskId)),
  ];
  const top = [
    header,
    drawn('not-arrived'),
    lead,
    `<section id="next"><h2>${t`Next`}</h2>${next.html}</section>`,
    hasWarning ? drawn('findings') : '',
    drawn('note'),
    listHtml('edits', t`Last edits`, edits, OPEN_ACTIVITY),
    listHtml('terminal', t`In the terminal`, commands, OPEN_ACTIVITY),
    drawn('tests'),
    listHtml('steps', steps?.title ?? t`Next steps`, boxes, OPEN_ENTRIES + shown.ticked.length),
  ];
  const others = [...rest.values()].sort((a, b) => Number(isFolded(a)) - Number(isFolded(b)));
  return [...top, ...others.map(({ id }) => drawn(id))].join('');
}

function headerHtml(drawing: Drawing, place: string, lines: BriefEntry[] = [], goal: BriefEntry[] = []): string {
  const stated = goal.find(({ label }) => !label);
  const about = [...(stated ? [place] : []), ...lines.map(({ text }) => text)].map(inline).join(' · ');
  const doneWhen = goal.filter(({ label }) => label).map((entry) => `<p>${drawing.entry(entry)}</p>`);
  return `<header><h1>${inline(stated?.text ?? place)}</h1><p class="about">${about}</p>${doneWhen.join('')}</header>`;
}

function isFolded({ id, priority }: Section): boolean {
  return priority === 'background' || FOLDED.includes(id);
}

function sectionHtml(drawing: Drawing, section: Section | undefined): string {
  if (!section) return '';
  const { id, title = '', entries } = section;
  const rows = entries.map((entry) => drawing.entry(entry));
  const style = QUOTING.includes(id) ? 'quotes' : 'list';
  if (rows.length === 0 || !isFolded(section)) return listHtml(id, title, rows, OPEN_ENTRIES, style);
  const summary = `<summary><h2>${inline(title)}</h2></summary>`;
  return `<details id="${id}" class="${style}">${summary}${itemsHtml(rows)}</details>`;
}

/** The rows after the first `open` are one click away. */
function listHtml(id: string, title: string, rows: string[], open: number, style = ''): string {
  if (rows.length === 0) return '';
  // A line that offers one more row takes as much room as the row.
  const later = rows.length > open + 1 ? rows.splice(open) : [];
  const summary = `<summary>${t`${later.length} more`}</summary>`;
  const more = later.length > 0 ? `<details id="more-${id}">${summary}${itemsHtml(later)}</details>` : '';
  return `<section id="${id}" class="${style}"><h2>${inline(title)}</h2>${itemsHtml(rows)}${more}</section>`;
}

function itemsHtml(rows: string[]): string {
  return `<ul>${rows.map((row) => `<li>${row}</li>`).join('')}</ul>`;
}

function commandHtml({ command, folder, exitCode, at }: TerminalCommand, now: Date): string {
  const [style, mark] = exitCode === undefined ? ['', '·'] : exitCode === 0 ? ['passed', '✓'] : ['failed', '✗'];
  const about = [exitCode && t`exit code ${exitCode}`, folder && t`in ${folder}`, ago(at, now)].filter(Boolean);
  const sign = `<span class="${style}" title="${exitCode === undefined ? '' : t`exit code ${exitCode}`}">${mark}</span>`;
  return `${sign}<code>${escaped(command)}</code><time>${escaped(about.join(' · '))}</time>`;
}
