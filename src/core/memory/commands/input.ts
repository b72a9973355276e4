/** What the commands that write a fragment take from the command line. */
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { pathWithin, realPath } from '../../base/store/containment';
import { readText } from '../../base/store/read';
import type { Context } from '../../operation';
import { parseCitation } from '../../task/citations';
import { splitList } from '../header';

/** Given both, the text comes first and the file after it. */
export function bodyFrom({ folder }: Context, text: string | undefined, file: string | undefined): string {
  const path = file && resolve(folder, file);
  const fromFile = file === '-' || file === '/dev/stdin' ? readFileSync(0, 'utf8') : path && readText(path);
  if (path && fromFile === undefined) throw new LeftoffError('bad-input', t`There is no file ${path}.`);
  return [text, fromFile?.replace(/\r\n?/g, '\n').trim()].filter(Boolean).join('\n\n');
}

/** Paths start at the project's root. One that is absolute, or only found from the current folder, is made to. */
export function docsFrom({ project, folder }: Context, docs: string | string[] = []): string[] {
  return (Array.isArray(docs) ? docs : splitList(docs)).map((reference) => {
    const { path } = parseCitation(reference);
    const slashed = path.replaceAll('\\', '/');
    const found = [project.root, folder].map((start) => resolve(start, slashed)).find(existsSync);
    const place = found ?? (isAbsolute(slashed) && resolve(slashed));
    const inner = place && pathWithin(project.root, realPath(place));
    const isFromRoot = !isAbsolute(slashed) && place === resolve(project.root, slashed);
    // It is committed, so it takes the spelling that git and other systems know. A link keeps its own name.
    const spelled = !isFromRoot || (inner && inner.toLowerCase() === slashed.toLowerCase()) ? inner : slashed;
    return spelled ? spelled + reference.slice(path.length) : reference;
  });
}
