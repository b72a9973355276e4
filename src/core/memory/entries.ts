/** A topic's card and a fragment, from their text. No I/O, and parsing never fails. */
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { compareText } from '../base/text';
import { headingOf, scanLines } from '../text/markdown/lines';
import { type Header, lineCount, listIn, splitHeader, textIn, wordIn } from './header';
import { FRAGMENT_TYPES, taskNumber, typeNamed } from './names';

interface ListedFile {
  id: string;
  title: string;
  /** In lower case. */
  status: string;
  /** Why the file cannot be read, or not all of it. The entry is listed all the same. */
  problem?: string;
}

export interface Topic extends ListedFile {
  /** From the project's root. Nothing for a folder that has fragments but no topic file. */
  path?: string;
  fragmentCount: number;
}

export interface Fragment extends ListedFile {
  /** From the project's root. */
  path: string;
  type: string;
  createdAt?: string;
  createdBy?: string;
  links: string[];
  relatedDocs: string[];
}

interface Content {
  /** Trimmed, with LF line ends. */
  body: string;
  /** Lines count from 1. */
  bodyLine: number;
  /** The line of each key of the header, such as `title`, `links` or `related_docs`. */
  keyLines: Record<string, number>;
  /** See `citations/anchors.ts`. */
  anchors: string[];
}

export interface FullFragment extends Fragment, Content {
  topic: string;
}

export interface TopicCard extends ListedFile, Content {
  /** From the project's root, whether or not the file exists. */
  path: string;
  relatedTopics: string[];
  keyDocs: string[];
  /** The numbers of the original's task files. */
  tasks: number[];
  archivedAt?: string;
  archivedCommit?: string;
}

export function parseFragment(path: string, text: string): FullFragment {
  const id = posix.basename(path).slice(0, -'.md'.length);
  const { header, entry } = parseEntry(id, path, text);
  return Object.assign(entry, {
    topic: posix.basename(posix.dirname(path)),
    type: typeNamed(wordIn(header, 'type')) ?? typeNamed(id.split('_')[0]) ?? wordIn(header, 'type') ?? 'other',
    createdAt: textIn(header, 'created_at'),
    createdBy: textIn(header, 'created_by'),
    links: listIn(header, 'links'),
    relatedDocs: listIn(header, 'related_docs'),
  });
}

export function parseCard(path: string, text: string): TopicCard {
  const { header, entry } = parseEntry(posix.basename(posix.dirname(path)), path, text);
  const tasks = listIn(header, 'task_indices').flatMap((each) => taskNumber(each) ?? []);
  return {
    ...entry,
    relatedTopics: listIn(header, 'related_topics'),
    keyDocs: listIn(header, 'key_docs'),
    tasks: [...new Set(tasks)].sort((a, b) => a - b),
    archivedAt: textIn(header, 'archived_at'),
    archivedCommit: wordIn(header, 'archived_commit'),
  };
}

export function docsOf(entry: FullFragment | TopicCard): string[] {
  return 'type' in entry ? entry.relatedDocs : entry.keyDocs;
}

/** By type, then the active ones first, then by id. */
export function inShownOrder<F extends Fragment>(fragments: readonly F[]): F[] {
  const rank = ({ type }: F): number => FRAGMENT_TYPES.indexOf(type) + 1 || FRAGMENT_TYPES.length + 1;
  return fragments.toSorted((a, b) => rank(a) - rank(b) || inactiveLast(a, b) || compareText(a.id, b.id));
}

export function inactiveLast(a: { status: string }, b: { status: string }): number {
  return Number(a.status !== 'active') - Number(b.status !== 'active');
}

function parseEntry(
  id: string,
  path: string,
  text: string,
): { header: Header; entry: ListedFile & Content & { path: string } } {
  const { header, body, bodyLine } = splitHeader(text);
  const content = body.replace(/^\s*\n/, '');
  const conflict = /^<{7}/m.test(text) && scanLines(text).lines.findIndex(({ kind }) => kind === 'conflict') + 1;
  const keyLines: Record<string, number> = {};
  header.forEach(({ line }, key) => {
    keyLines[key] = line;
  });
  const entry = {
    id,
    title: textIn(header, 'title') ?? (firstHeading(body) || id),
    status: wordIn(header, 'status') ?? 'active',
    path,
    problem: conflict ? t`${path} has a merge conflict at line ${conflict}.` : undefined,
    body: content.replaceAll('\r\n', '\n').trimEnd(),
    bodyLine: bodyLine + lineCount(body.slice(0, body.length - content.length)) - 1,
    keyLines,
    anchors: listIn(header, 'anchors'),
  };
  return { header, entry };
}

function firstHeading(body: string): string | undefined {
  const line = scanLines(body).lines.find(({ kind }) => kind === 'heading');
  return line && headingOf(line).title;
}
