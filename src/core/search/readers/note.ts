import { posix } from 'node:path';
import { type PlanRecord, readHeader, readLists, textOf } from '../../notes/plans/records';
import { toolOf } from '../../notes/tools';
import { headingOf, scanLines } from '../../text/markdown/lines';
import type { Content, SearchEntry } from '../model';
import { readDocument } from './document';
import { plainLine } from './markdown';

/** What the tools call the fields that people write in. The rest is ids, times and statuses. */
const WRITTEN = [
  'description',
  'details',
  'design',
  'acceptance_criteria',
  'acceptanceCriteria',
  'testStrategy',
  'notes',
  'close_reason',
];

/** Someone's note or plan, with an entry for each section or, in JSON, for each task. */
export function readNoteFile(path: string, text: string): Content {
  if (toolOf(path)?.format === 'records')
    return {
      entries: readLists(path, text).flatMap(({ entries }) => entries.flatMap((task) => entriesOf(path, task))),
    };
  const { lines } = scanLines(text);
  const heading = lines.find((line) => line.kind === 'heading' && headingOf(line).level === 1);
  const title = textOf(readHeader(lines).value, 'title', 'name') || (heading && plainLine(headingOf(heading).title));
  return readDocument(path, text, title || posix.basename(path));
}

function entriesOf(path: string, { text: title, line, fields, parts }: PlanRecord): SearchEntry[] {
  const written = WRITTEN.flatMap((key) => fields[key]).filter((value) => typeof value === 'string' && value !== title);
  const at = textOf(fields, 'updated_at', 'updatedAt') || undefined;
  const own = title ? [{ path, line, title, heading: title, text: [title, ...written].join('\n'), at }] : [];
  return [...own, ...parts.flatMap((part) => entriesOf(path, part))];
}
