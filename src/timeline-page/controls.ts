import type { EntryKind, Timeline, TimelineEntry } from '../core/journal/timeline/model';
import { editor, element, fill, glyph } from './dom';
import { type Filter, noFilter, wordsOf } from './filter';
import type { Period } from './periods';

/** The filter bar, which owns the filter. */
export class Controls {
  readonly root: HTMLElement;
  readonly search: HTMLInputElement;
  filter = editor?.getState() ?? noFilter();
  private readonly selects: HTMLSelectElement[] = [];
  private readonly chips = new Map<EntryKind, HTMLButtonElement>();
  private readonly count = element('p', { class: 'count', role: 'status' });
  private readonly clearButton: HTMLButtonElement;

  constructor(
    private readonly timeline: Timeline,
    private readonly changed: () => void,
  ) {
    const { words, entries, statuses, kinds } = timeline;
    this.search = element('input', { type: 'search', placeholder: words.search, 'aria-label': words.search });
    this.search.value = this.filter.words.join(' ');
    this.search.addEventListener('input', () => this.change({ words: wordsOf(this.search.value) }));
    const valuesOf = (key: 'branch' | 'agent'): [string, string][] =>
      [...new Set(entries.flatMap((entry) => entry[key] ?? []))].sort().map((value) => [value, value]);
    this.addSelect('status', words.anyStatus, Object.entries(statuses));
    this.addSelect('branch', words.anyBranch, valuesOf('branch'));
    this.addSelect('agent', words.anyAgent, valuesOf('agent'));
    for (const kind of Object.keys(kinds) as EntryKind[]) {
      if (entries.some((entry) => entry.kind === kind)) this.addChip(kind);
    }
    this.clearButton = element('button', { type: 'button', class: 'link' }, words.clear);
    this.clearButton.addEventListener('click', () => this.clear());
    const chips = element('div', { class: 'chips', role: 'group', 'aria-label': words.kinds }, ...this.chips.values());
    this.root = element(
      'div',
      { class: 'controls', role: 'search', 'aria-label': words.filters },
      element('div', { class: 'fields' }, this.search, ...this.selects),
      element('div', { class: 'result' }, chips, this.count, this.clearButton),
    );
  }

  togglePeriod(period: Period): void {
    this.change({ period: this.filter.period === period ? undefined : period });
  }

  /** `candidates` pass every filter but that of kinds. */
  show(candidates: TimelineEntry[], shown: number): void {
    const { words, entries, kinds } = this.timeline;
    for (const [kind, chip] of this.chips) {
      const amount = candidates.filter((entry) => entry.kind === kind).length.toLocaleString();
      chip.replaceChildren(glyph(kind), `${kinds[kind][1]} `, element('b', {}, amount));
      chip.ariaPressed = String(this.filter.kinds.includes(kind));
    }
    const count = fill(words.shown, shown.toLocaleString(), entries.length.toLocaleString());
    this.count.textContent = [this.filter.period?.name, count].filter(Boolean).join(' · ');
    this.clearButton.hidden = JSON.stringify(this.filter) === JSON.stringify(noFilter());
  }

  private clear(): void {
    for (const field of [this.search, ...this.selects]) field.value = '';
    this.change({ ...noFilter(), period: undefined });
    this.search.focus();
  }

  private change(changes: Partial<Filter>): void {
    this.filter = { ...this.filter, ...changes };
    // The periods are cut anew after a reload.
    editor?.setState({ ...this.filter, period: undefined });
    this.changed();
  }

  private addSelect(key: 'status' | 'branch' | 'agent', any: string, choices: [value: string, name: string][]): void {
    const options = [['', any], ...choices].map(([value = '', name]) => element('option', { value }, name));
    const select = element('select', { 'aria-label': this.timeline.words[key] }, ...options);
    if (!choices.some(([value]) => value === this.filter[key])) this.filter[key] = '';
    select.value = this.filter[key];
    select.addEventListener('change', () => this.change({ [key]: select.value }));
    this.selects.push(select);
  }

  private addChip(kind: EntryKind): void {
    const chip = element('button', { type: 'button', class: 'chip' });
    chip.addEventListener('click', () => {
      const { kinds } = this.filter;
      this.change({ kinds: kinds.includes(kind) ? kinds.filter((other) => other !== kind) : [...kinds, kind] });
    });
    this.chips.set(kind, chip);
  }
}
