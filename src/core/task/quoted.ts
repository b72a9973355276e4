import { clip } from '../base/secrets/mask';
import type { Item } from './item';

/** Names an item in a message. A hand-written one may hold a secret, which is masked before it is cut. */
export function quoted({ text }: Pick<Item, 'text'>): string {
  return `"${clip(text, 80)}"`;
}
