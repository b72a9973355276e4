import type { RoundStatus } from '../core/journal/format/round';
import type { Timeline, TimelineEntry } from '../core/journal/timeline/model';
import { element, glyph } from './dom';
import { isWithin, type Period } from './periods';

const AXIS_LABELS = 4;

/** Stacked bars of what each period holds. The bars are one stop for Tab, and the arrow keys move among them. */
export class Chart {
  readonly root: HTMLElement;
  private readonly bars: HTMLButtonElement[];
  private readonly readout = element('p', { class: 'readout', 'aria-hidden': 'true' });
  private readonly peak = element('span', { class: 'peak', 'aria-hidden': 'true' });
  /** From the bottom up, each with its name. */
  private readonly layers: [string, string][];

  constructor(
    private readonly timeline: Timeline,
    private readonly periods: Period[],
    choose: (period: Period) => void,
  ) {
    const { words, statuses } = timeline;
    this.layers = [...Object.entries(statuses), ['other', words.other]];
    this.bars = periods.map((period, index) => {
      const bar = element('button', { type: 'button', class: 'bar', tabindex: index ? '-1' : '0' });
      bar.addEventListener('click', () => choose(period));
      for (const event of ['focus', 'mouseenter']) bar.addEventListener(event, () => this.tell(bar.ariaLabel));
      bar.addEventListener('keydown', (event) => this.move(event, index));
      return bar;
    });
    const plot = element(
      'div',
      { class: 'plot', role: 'toolbar', 'aria-label': words.chartHelp },
      this.peak,
      ...this.bars,
    );
    for (const event of ['focusout', 'mouseleave']) plot.addEventListener(event, () => this.tell());
    const every = Math.ceil(periods.length / AXIS_LABELS);
    const ticks = periods.map(({ shortName }, index) =>
      element('span', {}, index % every === 0 && element('span', {}, shortName)),
    );
    const legend = this.layers.map(([layer, name]) => element('li', {}, glyph(layer), name));
    this.root = element(
      'section',
      { class: 'chart', 'aria-labelledby': 'activity' },
      element('header', {}, element('h2', { id: 'activity' }, words.activity), this.readout),
      plot,
      element('div', { class: 'axis', 'aria-hidden': 'true' }, ...ticks),
      element('ul', { class: 'legend', 'aria-hidden': 'true' }, ...legend),
    );
    this.root.hidden = periods.length === 0;
    this.tell();
  }

  /** `entries` are newest first. */
  draw(entries: TimelineEntry[], chosen: Period | undefined): void {
    const tallies = this.periods.map(() => new Map<RoundStatus | 'other', number>());
    let index = this.periods.length - 1;
    for (const { time, status = 'other' } of entries) {
      while (index > 0 && time < (this.periods[index]?.from ?? 0)) index--;
      const [period, tally] = [this.periods[index], tallies[index]];
      if (period && isWithin(time, period)) tally?.set(status, (tally.get(status) ?? 0) + 1);
    }
    const highest = Math.max(1, ...tallies.map((tally) => [...tally.values()].reduce((a, b) => a + b, 0)));
    this.peak.textContent = highest.toLocaleString();
    this.bars.forEach((bar, at) => {
      const filled = this.layers.flatMap(([layer, name]) => {
        const amount = tallies[at]?.get(layer as RoundStatus);
        return amount ? { layer, name, amount } : [];
      });
      const pieces = filled.map(({ layer, amount }) => {
        const piece = element('span', { class: layer });
        piece.style.height = `${(amount * 100) / highest}%`;
        return piece;
      });
      bar.replaceChildren(...pieces);
      bar.ariaLabel = `${this.periods[at]?.name}: ${filled.map(({ name, amount }) => `${name} ${amount}`).join(', ') || 0}`;
      bar.ariaPressed = String(this.periods[at] === chosen);
    });
  }

  private tell(text?: string | null): void {
    this.readout.textContent = text ?? this.timeline.words.chartHelp;
  }

  private move(event: KeyboardEvent, from: number): void {
    const targets: Record<string, number> = {
      ArrowLeft: from - 1,
      ArrowRight: from + 1,
      Home: 0,
      End: this.bars.length - 1,
    };
    const target = this.bars[targets[event.key] ?? -1];
    if (!target) return;
    event.preventDefault();
    for (const bar of this.bars) bar.tabIndex = bar === target ? 0 : -1;
    target.focus();
  }
}
