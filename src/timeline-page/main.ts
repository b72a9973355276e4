/** The timeline's script. It runs in a browser or a webview, on the data that the page carries. */
import type { Timeline, TimelineEntry } from '../core/journal/timeline/model';
import { Chart } from './chart';
import { Controls } from './controls';
import { element } from './dom';
import { matches } from './filter';
import { List } from './list';
import { isWithin, periodsBetween } from './periods';

const timeline: Timeline = JSON.parse(document.getElementById('timeline')?.textContent ?? '');
const { project, entries, words } = timeline;
const [first, last] = [entries.findLast(({ time }) => time)?.time, entries[0]?.time];

const controls = new Controls(timeline, update);
const periods = first && last ? periodsBetween(first, last) : [];
const chart = new Chart(timeline, periods, (period) => controls.togglePeriod(period));
const list = new List(timeline);

function update(): void {
  const { filter } = controls;
  const { kinds, period } = filter;
  const isOfKind = ({ kind }: TimelineEntry): boolean => kinds.length === 0 || kinds.includes(kind);
  const found = entries.filter((entry) => matches(entry, filter));
  const inPeriod = period ? found.filter(({ time }) => isWithin(time, period)) : found;
  const shown = inPeriod.filter(isOfKind);
  chart.draw(found.filter(isOfKind), period);
  controls.show(inPeriod, shown.length);
  list.show(shown, filter.words);
  // Far down the old list, the new one would begin out of sight.
  if (list.root.getBoundingClientRect().top < 0) window.scrollTo(0, chart.root.offsetTop + chart.root.offsetHeight);
}

document.addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (key === 'Enter' && target === controls.search && !event.isComposing) {
    event.preventDefault();
    list.moveFocus(0);
  }
  if (ctrlKey || metaKey || altKey || (target instanceof Element && target.matches('input, select'))) return;
  if (key === '/') controls.search.focus();
  else if (/^[jk]$/i.test(key)) list.moveFocus(key.toLowerCase() === 'j' ? 1 : -1);
  else return;
  event.preventDefault();
});

const span = first && last ? new Intl.DateTimeFormat(undefined, { dateStyle: 'long' }).formatRange(first, last) : '';
document.title = `${project} · ${words.timeline}`;
document.body.append(
  element(
    'main',
    {},
    element(
      'header',
      {},
      element('h1', {}, project),
      element('p', {}, [words.timeline, span].filter(Boolean).join(' · ')),
    ),
    chart.root,
    controls.root,
    element('p', { class: 'keys' }, words.keys),
    list.root,
  ),
);
update();
