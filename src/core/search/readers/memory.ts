import { posix } from 'node:path';
import { parseTypedTime } from '../../base/time';
import { parseCard, parseFragment } from '../../memory/entries';
import { isCardFile } from '../../memory/names';
import type { Content, SearchEntry } from '../model';
import { linesOf, plainLine } from './markdown';

/** A fragment or a topic's card, as one entry. Of its header, only the title and the files that it names are text. */
export function readMemoryFile(path: string, text: string): Content {
  const card = isCardFile(posix.basename(path)) ? parseCard(path, text) : undefined;
  const fragment = card ? undefined : parseFragment(path, text);
  const { id, title, status, body, bodyLine, keyLines } = card ?? (fragment as NonNullable<typeof fragment>);
  const header = Array.from({ length: bodyLine - 1 }, () => '');
  const place = (key: string, value: string): void => {
    const at = (keyLines[key] ?? 0) - 1;
    if (at in header) header[at] = value;
  };
  place('title', title);
  place('related_docs', fragment?.relatedDocs.join(' ') ?? '');
  place('key_docs', card?.keyDocs.join(' ') ?? '');
  const entry: SearchEntry = {
    path,
    line: 1,
    title,
    heading: `${title}\n${id}`,
    text: [...header, ...linesOf(body).map(plainLine)].join('\n'),
    keepsLines: true,
    at: parseTypedTime(fragment?.createdAt ?? '')?.toISOString(),
    agent: fragment?.createdBy,
    superseded: status === 'superseded' || undefined,
  };
  return { entries: [entry] };
}
