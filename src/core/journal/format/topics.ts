/** Reads kept files and lessons files, from text that `decode` gave. Nothing here fails. */
import { posix } from 'node:path';
import { headingsIn } from '../../text/markdown/headings';
import { textOf } from './text';

interface KeptHeader {
  /** The log that the rounds came from, such as `.devlog/devlog.md`, or `keep-all`. */
  source?: string;
  /** `2-7`; after keep-all one entry for each origin, such as `devlog.md 2-7, 9`. */
  rounds: string[];
  keptAt?: string;
}

export interface Lesson {
  /** As written: `2026-03-02T10:25:00+08:00`. */
  at: string;
  text: string;
  /** Of its heading. */
  line: number;
}

export function readKeptHeader(text: string): KeptHeader {
  const [opening = ''] = text.split(/^## /m, 1);
  const values = (key: string): string[] =>
    [...opening.matchAll(new RegExp(`^[-*+] +${key}[:：](.*)$`, 'gim'))].map(([, value = '']) =>
      value.replaceAll('`', '').trim(),
    );
  return { source: values('source')[0], rounds: values('rounds'), keptAt: values('kept_at')[0] };
}

/** The name of the file that a kept round came from; nothing if the header gives its number to several. */
export function originsIn({ source = '', rounds }: KeptHeader): (number: number) => string | undefined {
  const origins = rounds.map((entry) => {
    const [, file = source, ranges = ''] = /^(?:(\S+\.md) )?(.*)/.exec(entry) ?? [];
    const spans = [...ranges.matchAll(/(\d+)(?:-(\d+))?/g)].map(([, from, to = from]) => [Number(from), Number(to)]);
    return { name: posix.basename(file), spans };
  });
  if (origins.length < 2) return () => origins[0]?.name ?? posix.basename(source);
  return (number) => {
    const holders = origins.filter(({ spans }) => spans.some(([from = 0, to = 0]) => from <= number && number <= to));
    return new Set(holders.map(({ name }) => name)).size === 1 ? holders[0]?.name : undefined;
  };
}

/** In the file's order, which is oldest first. */
export function readLessons(text: string): Lesson[] {
  let [line, counted] = [1, 0];
  return headingsIn(text, '##').flatMap(({ title, from }, index, all) => {
    line += text.slice(counted, from).split('\n').length - 1;
    counted = from;
    const lesson = textOf(text.slice(from + 3 + title.length, all[index + 1]?.from).trim());
    return lesson ? { at: title.trim(), text: lesson, line } : [];
  });
}
