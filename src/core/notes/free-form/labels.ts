/** What stands before the colon of a line such as "**Status:** done". */
import { fieldNamed } from '../../task/format/labels';
import { splitLabel } from '../../task/format/list-syntax';
import type { Block } from './blocks';
import { anyOf } from './phrases';

const ASIDE = anyOf(
  [/notes?|why|acceptance/, /done when/, /(acceptance|success|exit) criteria/, /备注|注意|验收/, /(验收|成功)标准/],
  /^…$/,
);

/** "Decisions (with the team, in March): …" has a label too. */
export function labelOf(text: string): ReturnType<typeof splitLabel> {
  const bare = text
    .replace(/^[^\p{L}\p{N}*_`~[]+/u, '')
    .replace(/^([^:：(（]{2,30}?) ?[(（][^()（）]*[)）](?=\**[:：])/, '$1');
  // The bold may run on past the colon.
  return splitLabel(bare) ?? (bare.startsWith('**') ? splitLabel(bare.replaceAll('**', '')) : undefined);
}

export function fieldOf({ text }: Block): string | undefined {
  const label = labelOf(text)?.label ?? '';
  return fieldNamed(label) ?? (/^(?:decision|choice|chosen|[决決][定策])$/i.test(label) ? 'decision' : undefined);
}

/** Among steps, it remarks on them or says when they are done. */
export function isAside({ text }: Block): boolean {
  return ASIDE.test(labelOf(text)?.label ?? '');
}
