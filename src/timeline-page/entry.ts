/** One entry of the list. */
import type { Timeline, TimelineEntry } from '../core/journal/timeline/model';
import { editor, element, fill, glyph } from './dom';

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

/** `sought` finds the words to mark, in its one group. */
export function entryElement(entry: TimelineEntry, timeline: Timeline, sought?: RegExp): HTMLElement {
  const { kind, time, status, title, note, details = [], isSuperseded } = entry;
  const head = [
    element('span', { class: 'title' }, ...marked(title, sought)),
    note && element('span', { class: 'note' }, ...marked(note, sought)),
    facts(entry, timeline),
  ];
  const body =
    details.length > 0
      ? disclosure(element('summary', { class: 'head' }, ...head), details, sought)
      : element('div', { class: 'head', tabindex: '-1' }, ...head);
  return element(
    'li',
    { class: `entry ${kind}${isSuperseded ? ' superseded' : ''}` },
    time ? element('time', { datetime: new Date(time).toISOString() }, clock.format(time)) : element('time'),
    glyph(status ?? kind),
    body,
    placeOf(entry, timeline),
  );
}

function facts(
  { kind, tag, status, isSuperseded, branch, agent, author }: TimelineEntry,
  timeline: Timeline,
): HTMLElement {
  const [kindName] = timeline.kinds[kind];
  const parts = [
    status && element('span', { class: `status ${status}` }, timeline.statuses[status]),
    isSuperseded && element('span', { class: 'status' }, timeline.words.superseded),
    element('span', {}, kind === 'round' || kind === 'checkpoint' ? tag : [kindName, tag].join(' ').trim()),
    branch && element('span', { class: 'branch' }, branch),
    ...[agent, author].map((name) => name && element('span', {}, name)),
  ];
  // The spaces keep the words apart for a screen reader and the clipboard.
  return element('span', { class: 'facts' }, ...parts.flatMap((part) => (part ? [' ', part] : [])));
}

/** It is filled when first opened, so a long reply costs nothing before. */
function disclosure(summary: HTMLElement, details: [string, string][], sought?: RegExp): HTMLElement {
  const root = element('details', {}, summary);
  const addRows = (): void => {
    const rows = details.flatMap(([label, text]) => [
      element('dt', {}, label),
      element('dd', {}, ...marked(text, sought)),
    ]);
    root.append(element('dl', {}, ...rows));
  };
  root.addEventListener('toggle', addRows, { once: true });
  return root;
}

function placeOf({ path, line }: TimelineEntry, { words }: Timeline): HTMLElement | undefined {
  if (!path) return undefined;
  const place = `${path.slice(path.lastIndexOf('/') + 1)}:${line ?? 1}`;
  if (!editor) return element('span', { class: 'place' }, place);
  const button = element(
    'button',
    { type: 'button', class: 'place link', 'aria-label': fill(words.open, place) },
    place,
  );
  button.addEventListener('click', () => editor?.postMessage({ path, line }));
  return button;
}

function marked(text: string, sought?: RegExp): (string | HTMLElement)[] {
  return (sought ? text.split(sought) : [text]).map((part, index) => (index % 2 ? element('mark', {}, part) : part));
}
