/** The lines that fragments cite. Only text files inside the project are opened, and none that holds secrets. */
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { isOwnFile, type Project } from '../base/project/project';
import { isSecretFile } from '../base/secrets/files';
import { maskSecrets } from '../base/secrets/mask';
import { isInGitFolder, pathWithin, realPath } from '../base/store/containment';
import { readText } from '../base/store/read';
import { shorten } from '../base/text';
import type { Citation } from '../task/citations';
import { leftOutAmong, parseReference, resolveReference, type Target } from './references';

export interface Excerpt {
  reference: string;
  path?: string;
  line?: number;
  endLine?: number;
  text?: string;
  /** Why there is no text. */
  note?: string;
}

const MOST_FILES = 30;
const MOST_LINES = 100;
const MOST_COLUMNS = 300;
const LINES_AROUND = 3;

/** For as many of the references as `budget` characters allow. */
export function excerptsOf(
  project: Project,
  references: string[],
  budget: number,
): { excerpts: Excerpt[]; more: number } {
  const cited = [...new Set(references)];
  const excerpts: Excerpt[] = [];
  let left = budget;
  let more = 0;
  for (const reference of cited) {
    const parsed = parseReference(reference);
    if (parsed.kind !== 'file') continue;
    if (left <= 0 || excerpts.length === MOST_FILES) {
      more++;
      continue;
    }
    const target = resolveReference(project, parsed);
    const excerpt =
      target.kind === 'file' ? excerptOf(project, target, left) : { note: whyAbsent(project, reference, target) };
    excerpts.push({ reference, ...excerpt });
    left -= excerpt.text?.length ?? 0;
  }
  return { excerpts, more };
}

function whyAbsent(project: Project, reference: string, { kind }: Target): string {
  if (kind !== 'missing') return t`It lies outside the project.`;
  return leftOutAmong(project, [reference]).size > 0
    ? t`The sparse checkout leaves it out.`
    : t`There is no such file.`;
}

function excerptOf(project: Project, { path, line, endLine }: Citation, budget: number): Omit<Excerpt, 'reference'> {
  const { text: source, note } = readCited(project, path);
  if (source === undefined) return { path, note };
  const first = line && endLine ? Math.max(1, Math.min(line, endLine)) : Math.max(1, (line ?? 1) - LINES_AROUND);
  const wanted = line ? Math.max(line, endLine ?? line + LINES_AROUND) : Infinity;
  const lines = source.replace(/^\uFEFF|\r?\n$/g, '').split(/\r?\n/, Math.min(wanted, first + MOST_LINES - 1));
  if (Math.max(first, endLine ? 0 : (line ?? 0)) > lines.length)
    return { path, note: t`The file ends at line ${lines.length}.` };
  // Masked before anything is cut, and with the line above, which may hold a value's label.
  const above = lines[first - 2] ?? '';
  const masked = maskSecrets([above, ...lines.slice(first - 1)].join('\n')).split('\n');
  const shown: string[] = [];
  let length = 0;
  for (const each of masked.slice(1)) {
    if (length >= budget) break;
    shown.push(shorten(each, MOST_COLUMNS));
    length += Math.min(each.length, MOST_COLUMNS) + 1;
  }
  return { path, line: first, endLine: first + shown.length - 1, text: shown.join('\n') };
}

function readCited(project: Project, path: string): Pick<Excerpt, 'text' | 'note'> {
  const secret = { note: t`It may hold secrets, so it is not shown.` };
  const notText = { note: t`It is not a UTF-8 text file of at most 8 MB.` };
  try {
    const target = pathWithin(project.root, realPath(join(project.root, path)));
    if (target === undefined) return { note: t`It lies outside the project.` };
    if ([path, target].some(isSecretFile) || isInGitFolder(target) || isOwnFile(project, target)) return secret;
    const text = readText(join(project.root, target));
    if (text === undefined || text.includes('\0')) return notText;
    // Lines from the middle of a key cannot be told from other text.
    return /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/.test(text) ? secret : { text };
  } catch {
    return notText;
  }
}
