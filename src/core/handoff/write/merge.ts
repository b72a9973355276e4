/**
 * Updates a document that people also write in. The stamp holds a key for each line that the machine last wrote;
 * any other line is a person's, and stays. What a person deleted stays deleted.
 */
import { diffArrays } from 'diff';
import { contentHash } from '../../base/hash';
import { maskSecrets } from '../../base/secrets/mask';
import type { Splice } from '../../base/store/splice';
import { BRACKETED_ADDRESS } from '../../text/markdown/inline';
import { lineEndOf } from '../../text/markdown/lines';
import { cellsOf, isSeparatorRow, tableRow } from '../../text/markdown/table';

/** A line, or a whole patch, which is worth nothing in parts. */
interface Unit {
  text: string;
  from: number;
  next: number;
  key: string;
}

const UNIT =
  /(?<text>(?<fence>`{3,})diff\r?\n(?=diff --git )(?:[^\n]*\n)*?\k<fence>(?=\r?\n|$)|[^\r\n]*)(?:\r\n?|\n|$)/g;

function unitsOf(source: string): Unit[] {
  const start = source.startsWith('\ufeff') ? 1 : 0;
  const matches = [...source.slice(start).matchAll(UNIT)].filter(([whole]) => whole);
  const texts = matches.map(({ groups }) => groups?.text ?? '');
  const keys = identities(texts).map((identity) => Buffer.from(contentHash(identity), 'hex').toString('base64url'));
  return matches.map(({ 0: whole, index }, position) => ({
    text: texts[position] ?? '',
    key: keys[position]?.slice(0, 6) ?? '',
    from: start + index,
    next: start + index + whole.length,
  }));
}

/**
 * Anyone writes blank lines, rules and closing fences, so their text cannot say whose they are.
 * The first two belong to the line below, and a fence to the one that it closes.
 */
function identities(texts: string[]): string[] {
  let opening = '';
  const own = texts.map((text) => {
    if (/^`{3,}\w+$/.test(text)) opening = text;
    return /^`{3,}$/.test(text) ? opening + text : unformatted(text.replaceAll('\r', ''));
  });
  for (let index = own.length - 1; index >= 0; index--) {
    if (own[index] === '' || own[index] === '---') own[index] = `${own[index]}\n${contentHash(own[index + 1] ?? '')}`;
  }
  return own;
}

/** As the machine wrote it, before a formatter lined up a table or put an address in angle brackets. */
function unformatted(text: string): string {
  if (text.includes('\n')) return text;
  const line = text.replace(new RegExp(`(?<!\\\\)${BRACKETED_ADDRESS}`, 'g'), '$1');
  const cells = cellsOf(line);
  return cells ? tableRow(isSeparatorRow(cells) ? cells.map(() => '---') : cells) : line;
}

/** For each of `keys`, its place in `units` if it is still there. */
function align(keys: string[], units: Unit[]): (number | undefined)[] {
  const places: (number | undefined)[] = [];
  let place = 0;
  const changes = diffArrays(
    keys,
    units.map(({ key }) => key),
  );
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count; step++) {
      if (!added) places.push(removed ? undefined : place);
      if (!removed) place++;
    }
  }
  return places;
}

/** `written` is the `keys` of the last merge. */
export function mergeDocument(present: string, written: string, wanted: string): { splices: Splice[]; keys: string } {
  const eol = lineEndOf(present);
  // Three versions meet: the keys of the last merge, the file as it is here, and the fresh text.
  const old = written.split(' ').filter(Boolean);
  // The keys must be those of the text as it is stored, and storing masks it.
  const [here, fresh] = [unitsOf(present), unitsOf(maskSecrets(wanted))];
  const [inHere, inFresh] = [align(old, here), align(old, fresh)];
  const unitHere = (index: number): Unit | undefined => here[inHere[index] ?? -1];
  const splices: Splice[] = [];

  /** Where new lines go that come before the old line at `index`. */
  const offsetBefore = (index: number): number => {
    const previous = inHere[index - 1];
    if (previous === undefined) {
      const following = inHere.slice(index).find((place) => place !== undefined);
      return (
        here[following ?? here.findLastIndex(({ text }) => text.startsWith('<!-- leftoff-handoff'))]?.from ??
        present.length
      );
    }
    // A remark that a person indented below an item stays with it.
    let last = previous;
    while (/^\s+\S/.test(here[last + 1]?.text ?? '') && !inHere.includes(last + 1)) last++;
    return here[last]?.next ?? present.length;
  };

  let placed = 0;
  for (let index = 0; index <= old.length; index++) {
    const place = index === old.length ? fresh.length : inFresh[index];
    const unit = unitHere(index);
    if (place === undefined) {
      if (unit) splices.push({ from: unit.from, to: unit.next, text: '' });
      continue;
    }
    if (place > placed) {
      const from = offsetBefore(index);
      const opening = from === present.length && /[^\r\n]$/.test(present) ? eol : '';
      const added = fresh.slice(placed, place).map(({ text }) => text + eol);
      splices.push({ from, to: from, text: opening + added.join('') });
    }
    // A patch needs its own line ends, whatever an editor has made of them.
    const text = fresh[place]?.text ?? '';
    if (unit && text.includes('\n') && unit.text !== text)
      splices.push({ from: unit.from, to: unit.next, text: text + eol });
    placed = place + 1;
  }
  return { splices, keys: fresh.map(({ key }) => key).join(' ') };
}
