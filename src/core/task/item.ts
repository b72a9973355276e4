import type { ItemKind } from './kinds';

export { ITEM_KINDS, type ItemKind } from './kinds';

/** The labelled lines below an item that hold plain text. */
export interface ItemFields {
  why?: string;
  when?: string;
  insteadOf?: string;
  /** The plan that a decision departs from. */
  deviatesFrom?: string;
  /** The command that checks a claim. */
  run?: string;
  status?: string;
  supersededBy?: string;
}

/** What a person or an agent recorded. All of it is plain text, not Markdown. */
export interface ItemContent extends ItemFields {
  kind: ItemKind;
  text: string;
  /** Citations such as `src/cart.ts` and `src/cart.ts:12-20`. */
  files: string[];
  /** A step is ticked, a risk or a question is settled. */
  done: boolean;
}

export interface Item extends ItemContent {
  id: string;
  /** From 1. */
  line: number;
  /** Other bullets that a person wrote below it. */
  details: string[];
  superseded: boolean;
  blocker: boolean;
}

/** Still in force: neither done nor superseded. */
export function isLive(item: Item): boolean {
  return !item.done && !item.superseded;
}

export function liveItems<T extends Item>(items: readonly T[], kind: ItemKind): T[] {
  return items.filter((item) => item.kind === kind && isLive(item));
}

/** What is worth keeping in work memory when the task ends. */
export function lastingItems(items: readonly Item[]): Item[] {
  return [...liveItems(items, 'decision'), ...liveItems(items, 'insight')];
}

export function contentOf(item: ItemContent): ItemContent {
  const { kind, text, files, done, why, when, insteadOf, deviatesFrom, run, status, supersededBy } = item;
  return { kind, text, files, done, why, when, insteadOf, deviatesFrom, run, status, supersededBy };
}

/** A quoted decision may hold its own reason, which is then not said a second time. */
export function withWhyOnce({ text, why }: Pick<ItemContent, 'text' | 'why'>): Pick<ItemContent, 'text' | 'why'> {
  const start = why ? text.lastIndexOf(why) : -1;
  if (!why || start < 0) return { text, why };
  const choice = text
    .slice(0, start)
    .replace(/(?:why:\s*)?$/i, '')
    .replace(/[\s,，:：(（–—-]{1,9}$/, '');
  const endsWithIt = /^[\s).。）]*$/.test(text.slice(start + why.length));
  return choice && endsWithIt ? { text: choice, why } : { text, why: undefined };
}

/** A step always has a box, and any other item once it is settled. */
export function checkboxOf({ kind, done }: ItemContent): string {
  if (done) return '[x] ';
  return kind === 'step' ? '[ ] ' : '';
}

/** As the journal repeats an item. */
export function copyOf({ id, text, why }: Item): string {
  return `${text}${why ? ` — why: ${why}` : ''} [${id}]`;
}

/** How such a copy ends. A masked secret has the shape of an id too. */
export const COPIED_ID = / \[(?!masked)([a-hjkmnp-z][a-hjkmnp-z2-9]{5})\]$/;
