/** What `memory read` found, and its text. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { term } from '../../base/terms';
import { codeBlock } from '../../text/markdown/inline';
import type { Fragment, TopicCard } from '../entries';
import type { Excerpt } from '../excerpts';
import { addressOf } from '../names';
import { type LinkedTask, marked, taskRow } from './describe';

export interface ShownFragment extends Omit<Fragment, 'links'> {
  topic: string;
  links: { link: string; status: string }[];
  /** Nothing for one that no longer holds, unless all were asked for. */
  body?: string;
}

export interface Reading {
  topic: Omit<TopicCard, 'keyLines' | 'bodyLine' | 'anchors' | 'tasks'>;
  /** Where it was read, if not from the folder. */
  commit?: string;
  tasks: LinkedTask[];
  fragments: ShownFragment[];
  /** Superseded and closed ones, unless all were asked for. */
  retired: ShownFragment[];
  linked: ShownFragment[];
  excerpts: Excerpt[];
  omitted: { fragments: number; ids: string[]; excerpts: number };
}

export function readingText(reading: Reading): string {
  const { fragments, retired, linked, excerpts, omitted } = reading;
  return [
    ...cardText(reading),
    omitted.fragments > 0 && t`Only the newest fragments are shown. --all adds the other ${omitted.fragments}.`,
    fragments.length + retired.length === 0 && t`There are no fragments to show.`,
    ...fragments.map((fragment) => fragmentText(fragment, fragment.id)),
    retired.length > 0 && `# ${t`No longer hold (--all shows their text)`}`,
    retired
      .map((each) => [`- ${marked(each.id, each.status)}`, linksText(each), each.problem].filter(Boolean).join(' '))
      .join('\n'),
    linked.length > 0 && `# ${t`Linked fragments`}`,
    ...linked.map((fragment) => fragmentText(fragment, addressOf(fragment))),
    excerpts.length > 0 && `# ${t`Cited files, as they are now`}`,
    ...excerpts.map(excerptText),
    omitted.excerpts > 0 && t`Cited files that are not shown: ${omitted.excerpts}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function cardText({ topic, commit, tasks }: Reading): string[] {
  const { id, title, status, body, keyDocs, relatedTopics, archivedCommit, problem } = topic;
  const facts = [
    problem,
    commit && t`This is the topic as commit ${commit} holds it.`,
    status === 'archived' &&
      archivedCommit &&
      t`It was archived at commit ${archivedCommit}, and is no longer kept up.`,
    keyDocs.length > 0 && t`Key documents: ${keyDocs.join(', ')}`,
    relatedTopics.length > 0 && t`Related topics: ${relatedTopics.join(', ')}`,
    ...tasks.map(taskRow),
  ];
  return [marked(`# ${title} (${id})`, status), body === title ? '' : body, facts.filter(Boolean).join('\n')];
}

function fragmentText(fragment: ShownFragment, name: string): string {
  const { type, title, status, createdAt, createdBy, relatedDocs, problem, body } = fragment;
  const lines = [
    marked(`## ${term(type)}: ${title}`, status),
    [marked(name, status), createdBy, createdAt].filter(Boolean).join(', '),
    problem,
    relatedDocs.length > 0 && `→ ${relatedDocs.join(', ')}`,
    linksText(fragment),
    body && `\n${body}`,
  ];
  return lines.filter(Boolean).join('\n');
}

function linksText({ links }: ShownFragment): string {
  return links.length > 0 ? `↔ ${links.map(({ link, status }) => marked(link, status)).join(', ')}` : '';
}

function excerptText({ reference, path = '', line, endLine, text, note }: Excerpt): string {
  if (text === undefined) return `## ${reference}\n${note}`;
  return `## ${path}:${line}-${endLine}\n${codeBlock(text, /^\.(\w+)$/.exec(posix.extname(path))?.[1])}`;
}
