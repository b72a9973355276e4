type Child = Node | string | false | undefined;

/** Strings become text nodes. The page builds everything with this, and never parses markup. */
import type { OpenRequest } from '../core/journal/timeline/model';
import type { Filter } from './filter';

interface Editor {
  postMessage(request: OpenRequest): void;
  getState(): Filter | undefined;
  setState(filter: Filter): void;
}
declare const acquireVsCodeApi: (() => Editor) | undefined;

/** Nothing in a browser. */
export const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function fill(template: string, ...values: string[]): string {
  return template.replace(/\{(\d)\}/g, (_all, index: string) => values[Number(index)] ?? '');
}

/** The shape and colour of a status or a kind. The word for it always stands beside it. */
export function glyph(name: string): HTMLElement {
  return element('span', { class: `glyph ${name}`, 'aria-hidden': 'true' });
}
