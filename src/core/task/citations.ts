import { resolve, sep } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import type { Project } from '../base/project/project';
import { pathWithin, realPath } from '../base/store/containment';
import type { ItemContent } from './item';

export interface Citation {
  path: string;
  line?: number;
  endLine?: number;
}

export function parseCitation(citation: string): Citation {
  const [, path, line, endLine] = /^(.+?)(?::|#L)(\d+)(?:-L?(\d+)|:\d+)?$/.exec(citation) ?? [];
  if (!path) return { path: citation };
  return { path, line: Number(line), endLine: endLine ? Number(endLine) : undefined };
}

/** Turns a path as typed in `folder` into one from the project's root. The file need not exist yet. */
export function citeFile(project: Project, folder: string, typed: string): string {
  const { path } = parseCitation(typed);
  const absolute = resolve(realPath(folder), path);
  const [asTyped, real] = [absolute, realPath(absolute)].map((each) => pathWithin(project.root, each));
  // Where the disk ignores letter case, git still has one spelling.
  const inner = asTyped === undefined || asTyped.toLowerCase() === real?.toLowerCase() ? real : asTyped;
  if (!inner || /[\r\n]/.test(inner)) {
    throw new LeftoffError('bad-input', t`${JSON.stringify(typed)} is not a file in the project at ${project.root}.`);
  }
  return inner + typed.slice(path.length);
}

const EXTENSIONS =
  'tsx?|[cm]?jsx?|[cm]ts|jsonc?|mdx?|ya?ml|toml|py|rb|go|rs|java|kt|swift|c|h|cpp|hpp|cs|php|sql|sh|s?css|html|vue|svelte|txt|prisma|proto|xml|csv';
const PRODUCT_NAMES = /^(node|next|nuxt|vue|react|nest|express|three|d3|chart|angular|ember|alpine|solid|moment)\.js$/i;
const FILE_NAME = new RegExp(`^[^./].*\\.(${EXTENSIONS})$`);

/** True for `src/cart.ts:12` and `README.md`, but not for `and/or`, `user.name`, `Node.js` or an address. */
export function looksLikePath(candidate: string): boolean {
  const { path } = parseCitation(candidate);
  if (/^[/~@-]|^\.\.|[:*?<>|"$={}\\]|\s\/|\/\s|^[\w-]+\.(com|org|net|io|dev)\//.test(path)) return false;
  if (path.includes('/'))
    return /[^/]\.[a-z]\w{0,7}$/i.test(path) && !/^[\d./]+x$/.test(path) && !/^\S+ /.test(path.split('/')[0] ?? '');
  return FILE_NAME.test(path) && !PRODUCT_NAMES.test(path) && !path.includes(' ');
}

export interface CitationInText {
  citation: string;
  index: number;
}

export function citationsInText(text: string): CitationInText[] {
  if (!/\.[a-z]/i.test(text)) return [];
  // Outside backticks a path stops at Chinese text, which is written without spaces around it. Unicode's classes are
  // slow to parse, so the pattern is made only here.
  const candidate =
    /`([^`\n]+)`|\w+:\/\/\S+|[\w.@~/-]+(?:\/[\p{L}\p{N}_-]+\.[a-z]\w{0,7}|(?<=\/)[\p{L}\p{N}_-]+\.[a-z]\w{0,7})?(?::\d+(?:-\d+)?)?/gu;
  // A path may be spelled as on Windows, wherever the text is read.
  return [...text.replaceAll('\\', '/').matchAll(candidate)].flatMap(({ 0: word, 1: code, index }) => {
    const citation = code ?? word.replace(/[.-]{1,3}$/, '');
    return looksLikePath(citation) ? [{ citation, index: code ? index + 1 : index }] : [];
  });
}

/** One spelling for a path from the project's root. */
export function plainCitation(citation: string): string {
  return citation.replaceAll(sep, '/').replace(/^\.\/|\/$/g, '');
}

/** The files that an item is about, whether they were given as its files or written in its text. */
export function citationsOf(item: ItemContent): string[] {
  const inText = citationsInText(`${item.text}\n${item.why ?? ''}`).map(({ citation }) => citation);
  return [...new Set([...item.files, ...inText].map(plainCitation))];
}

export function isInsideProject(citation: string): boolean {
  return !/^([/\\~]|[a-z]:[/\\])|(^|[/\\])\.\.([/\\]|$)/i.test(citation);
}

export function citedPaths(item: ItemContent): string[] {
  return [
    ...new Set(
      citationsOf(item)
        .filter(isInsideProject)
        .map((citation) => parseCitation(citation).path),
    ),
  ];
}
