import { posix } from 'node:path';
import { parseTypedTime } from '../../base/time';
import { readOutline } from '../../handoff/read/outline';
import { findStamp } from '../../handoff/stamp';
import { headingOf, scanLines } from '../../text/markdown/lines';
import type { Content } from '../model';
import { entriesOf, plainLine } from './markdown';

/** A handoff, a retro or a note, with an entry for each section. */
export function readDocument(path: string, text: string, knownTitle?: string): Content {
  const name = posix.parse(path).name;
  const { date = '', branch, ...outline } = readOutline(text);
  const title = knownTitle ?? outline.title ?? name;
  const at = (parseTypedTime(name) ?? parseTypedTime(date))?.toISOString();
  const task = findStamp(text)?.stamp.task;
  const { lines } = scanLines(text);
  const starts = lines.filter(({ kind, number }) => kind === 'heading' || number === 1);
  const entries = starts.flatMap((start, index) => {
    const section = lines.slice(start.number - 1, (starts[index + 1]?.number ?? Infinity) - 1);
    const name = start.kind === 'heading' ? plainLine(headingOf(start).title) : '';
    const isOpening = index === 0;
    // A heading with nothing below it says nothing.
    if (!isOpening && section.slice(1).every(({ kind }) => kind === 'blank')) return [];
    return entriesOf(
      section.map((line) => (line.kind === 'comment' ? '' : line.text)),
      {
        path,
        line: start.number,
        title: isOpening || !name ? title : `${title}: ${name}`,
        heading: name,
        at,
        branch,
        task,
      },
    );
  });
  return { entries };
}
