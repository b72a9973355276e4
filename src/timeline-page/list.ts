import type { Timeline, TimelineEntry } from '../core/journal/timeline/model';
import { element } from './dom';
import { entryElement } from './entry';

const PAGE = 40;
const dayName = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });

/** The entries by day. It holds only as many as the reader has scrolled to, so their number never slows it. */
export class List {
  readonly root: HTMLElement;
  private readonly days = element('div');
  private readonly more: HTMLButtonElement;
  private entries: TimelineEntry[] = [];
  private sought?: RegExp;
  private drawn = 0;
  private lastDay?: { name: string; list: HTMLElement };

  constructor(private readonly timeline: Timeline) {
    this.more = element('button', { type: 'button', class: 'more' }, timeline.words.more);
    this.more.addEventListener('click', () => {
      const first = this.drawn;
      this.drawMore();
      this.heads()[first]?.focus();
    });
    const nearEnd = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && this.drawMore(), {
      rootMargin: '600px',
    });
    nearEnd.observe(this.more);
    this.root = element('div', {}, this.days, this.more);
  }

  show(entries: TimelineEntry[], words: string[]): void {
    const literals = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    this.sought = words.length > 0 ? new RegExp(`(${literals.join('|')})`, 'i') : undefined;
    this.entries = entries;
    this.drawn = 0;
    this.lastDay = undefined;
    this.days.replaceChildren(
      entries.length > 0 ? '' : element('p', { class: 'nothing' }, this.timeline.words.nothing),
    );
    this.drawMore();
  }

  /** From outside the list, to the first entry in view. */
  moveFocus(step: number): void {
    const heads = this.heads();
    const at = heads.findIndex((head) => head.closest('li')?.contains(document.activeElement));
    (at < 0 ? heads.find((head) => head.getBoundingClientRect().top > 0) : heads[at + step])?.focus();
  }

  private heads(): HTMLElement[] {
    return [...this.days.querySelectorAll<HTMLElement>('.head')];
  }

  private drawMore(): void {
    for (const entry of this.entries.slice(this.drawn, this.drawn + PAGE)) {
      const name = entry.time ? dayName.format(entry.time) : this.timeline.words.undated;
      if (this.lastDay?.name !== name) {
        this.lastDay = { name, list: element('ol', { role: 'list' }) };
        this.days.append(element('h2', { class: 'day' }, name), this.lastDay.list);
      }
      this.lastDay.list.append(entryElement(entry, this.timeline, this.sought));
      this.drawn++;
    }
    this.more.hidden = this.drawn === this.entries.length;
  }
}
