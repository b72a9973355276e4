import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Project } from '../project/project';
import { realPath } from './containment';
import { readText } from './read';
import type { Transaction } from './transaction';

export const IGNORE_HEADER = "# Leftoff's private files. This list ignores itself too.";

/**
 * Has git ignore these name patterns in `folder`, without editing an ignore file that is not ours.
 * Call it before the first private file is written, as changes are made in order.
 */
export function keepPrivate(project: Project, transaction: Transaction, folder: string, names: string[]): void {
  const missingFrom = (text: string, home: string): string => {
    const prefix = posix.relative(home, folder).replace(/[*?[\\]/g, '\\$&');
    const patterns = names.map((name) => `/${posix.join(prefix, name)}`);
    const present = text.split(/\r?\n/);
    return patterns.map((pattern) => (present.includes(pattern) ? '' : `${pattern}\n`)).join('');
  };
  // Never at the root: our `.gitignore` ignores itself, so rules that the user adds to it later would not be committed.
  for (let home = folder; home !== '.'; home = posix.dirname(home)) {
    const path = `${home}/.gitignore`;
    const text = transaction.read(path) ?? `${IGNORE_HEADER}\n/.gitignore\n`;
    if (!text.startsWith(IGNORE_HEADER)) continue;
    const missing = missingFrom(text, home);
    if (missing) transaction.write(path, text + missing);
    return;
  }
  if (!project.git) return;
  const excludeFile = join(project.git.commonFolder, 'info', 'exclude');
  // An unpacked archive may have made it a link to any file.
  if (!realPath(excludeFile).endsWith(join('info', 'exclude'))) return;
  const missing = missingFrom(readText(excludeFile) ?? '', '.');
  try {
    mkdirSync(dirname(excludeFile), { recursive: true });
    if (missing) appendFileSync(excludeFile, `\n${missing}`);
  } catch {
    // A sandbox may keep git's folder read-only. The next write outside it adds the rules.
  }
}
