/** The only git commands that change a repository. They act on files by name, and only when the user asks. */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { simpleGit } from 'simple-git';
import { LeftoffError, messageOf } from '../errors';
import { NEUTRAL_FOLDER } from '../programs';
import type { Project } from '../project/project';
import { statsOf } from '../store/glance';
import { tryGit } from './run';
import type { ChangedFile } from './status';

// simple-git drops every GIT_ variable that is not named. Those that point at another repository stay dropped.
const USERS_OWN = [
  'GIT_AUTHOR_NAME',
  'GIT_AUTHOR_EMAIL',
  'GIT_AUTHOR_DATE',
  'GIT_COMMITTER_NAME',
  'GIT_COMMITTER_EMAIL',
  'GIT_COMMITTER_DATE',
  'GIT_CONFIG_GLOBAL',
  'GIT_CONFIG_SYSTEM',
  'GIT_CONFIG_NOSYSTEM',
  'GIT_EXEC_PATH',
];

const MOST_MATCHED = 500;
/** Windows allows 32,767 characters. */
const LONGEST_COMMAND = 30_000;

export async function stageFiles(project: Project, files: readonly ChangedFile[]): Promise<void> {
  // A deletion that is staged already matches nothing, which git takes for an error.
  const paths = files.filter(({ code }) => !code.endsWith(' ')).map(({ path }) => path);
  // `git add` compares each file with each path, which takes minutes for a large folder. This does not, but takes no folder.
  const isFile = (path: string): boolean => !statsOf(join(project.root, path))?.isDirectory();
  const inBulk = new Set(paths.length > MOST_MATCHED ? paths.filter(isFile) : []);
  const rest = paths.filter((path) => !inBulk.has(path));
  // simple-git waits 50 ms after a command that prints nothing.
  if (rest.length > 0) await runOnPaths(project, ['add', '--all', '--verbose'], rest);
  for (const batch of commandLines([...inBulk].map((path) => `./${path}`)))
    await runChange(project, ['update-index', '--add', '--remove', '--replace', '--verbose', '--', ...batch]);
}

function commandLines(words: string[]): string[][] {
  const batches: string[][] = [];
  let length = Infinity;
  for (const word of words) {
    length += word.length + 3;
    if (length > LONGEST_COMMAND) {
      batches.push([]);
      length = word.length;
    }
    batches.at(-1)?.push(word);
  }
  return batches;
}

/** Whatever else is staged stays staged, and out of the commit. */
export async function commitFiles(project: Project, files: readonly ChangedFile[], message: string): Promise<void> {
  const head = (): Promise<string | undefined> => tryGit(project.root, ['rev-parse', '--verify', 'HEAD']);
  const before = await head();
  await stageFiles(project, files);
  // A file that was added and then deleted is now unknown to git.
  const paths = files
    .filter(({ code }) => code !== 'AD')
    .flatMap(({ path, renamedFrom }) => (renamedFrom ? [path, renamedFrom] : path));
  const output = await runOnPaths(project, ['commit', '--only'], paths, message);
  if ((await head()) === before)
    throw new LeftoffError('failed', t`git made no commit; a hook may have refused it. ${output}`.trim());
}

/** Paths and message travel in files, so that none is read as an option and no command line grows too long. */
async function runOnPaths(project: Project, command: string[], paths: string[], message?: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'leftoff-'));
  const fileOption = (option: string, content: string): string => {
    writeFileSync(join(folder, option), content);
    return `--${option}=${join(folder, option)}`;
  };
  try {
    const pathspecs = fileOption('pathspec-from-file', paths.map((path) => `:(literal)${path}`).join('\0'));
    return await runChange(project, [
      ...command,
      '--pathspec-file-nul',
      pathspecs,
      ...(message ? [fileOption('file', message)] : []),
    ]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function runChange(project: Project, command: string[]): Promise<string> {
  try {
    return await runGit(project.root, command);
  } catch (error) {
    throw new LeftoffError('failed', t`git ${command[0] ?? ''} failed: ${messageOf(error).trim()}`, { cause: error });
  }
}

/** A command that exits with 1 and prints no error, such as a commit of nothing, does not throw. */
export function runGit(root: string, command: string[]): Promise<string> {
  const git = simpleGit({
    baseDir: NEUTRAL_FOLDER,
    allowEnvironment: USERS_OWN,
    config: ['core.quotePath=false'],
    // For `-C`, which names the project.
    unsafe: { allowUnsafeConfigPaths: true },
  });
  return git.raw(['-C', root, ...command]);
}
