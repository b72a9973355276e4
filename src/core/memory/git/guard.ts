/** Proves that a commit holds a topic as it is on disk. Silence from `git status` proves nothing. */
import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { GitError, readGit, splitRecords } from '../../base/git/run';
import type { Project } from '../../base/project/project';
import { listFolder } from '../../base/store/read';
import { listSome } from '../../base/text';
import { filesInCommit, findCommit, findOwner, type Owner, requireCommit } from './owner';

export interface Proof {
  commit: string;
  fileCount: number;
}

/** File managers leave these in any folder that they show, and nothing is lost with them. */
function isContent(path: string): boolean {
  return !/\/(?:\.DS_Store|Thumbs\.db|desktop\.ini)$/i.test(path);
}

export async function proveCommitted(project: Project, folder: string, revision?: string): Promise<Proof> {
  const owner = await findOwner(project);
  const topic = posix.basename(folder);
  const refusal = (causes: string[]): LeftoffError => {
    const lead = t`${folder} is not safely in the repository at ${owner.root}, so nothing was changed.`;
    return new LeftoffError('refused', [lead, ...causes].join('\n'));
  };
  const paths = filesUnder(owner.root, owner.prefix + topic).filter(isContent);
  try {
    const causes = await uncommitted(owner, owner.prefix + topic, paths);
    if (causes.length > 0) throw refusal(causes);
    const commit = revision ? await requireCommit(owner, revision) : await findCommit(owner, 'HEAD');
    if (!commit) throw refusal([t`The repository has no commit yet.`]);
    const differing = await differingFrom(owner, commit, topic, paths);
    if (differing.length === 0) return { commit, fileCount: paths.length };
    throw refusal([t`Commit ${commit} does not hold these as they are now: ${listSome(differing, 10)}`]);
  } catch (error) {
    throw error instanceof GitError ? refusal([error.message]) : error;
  }
}

/** Links are not followed. A repository inside counts as a file that is not tracked. */
function filesUnder(root: string, path: string): string[] {
  if (posix.basename(path) === '.git' || !lstatSync(join(root, path)).isDirectory()) return [path];
  return listFolder(join(root, path)).flatMap((name) => filesUnder(root, `${path}/${name}`));
}

async function uncommitted({ root }: Owner, folder: string, paths: string[]): Promise<string[]> {
  const list = async (...command: string[]): Promise<string[]> =>
    splitRecords(await readGit(root, [...command, '-z', '--', folder])).filter(isContent);
  const [tracked, ignored, status] = await Promise.all([
    list('ls-files'),
    list('ls-files', '--others', '--ignored', '--exclude-standard'),
    list('status', '--porcelain', '--no-renames', '--untracked-files=no'),
  ]);
  const known = new Set([...tracked, ...ignored].map((path) => path.normalize()));
  const untracked = paths.filter((path) => !known.has(path.normalize()));
  const changed = status.map((record) => record.slice(3));
  return [
    ignored.length > 0 && t`Ignored (change the ignore rule, then add and commit): ${listSome(ignored, 10)}`,
    untracked.length > 0 && t`Untracked (add and commit): ${listSome(untracked, 10)}`,
    changed.length > 0 && t`Changed (commit): ${listSome(changed, 10)}`,
  ].filter((cause) => cause !== false);
}

/** By content, which also finds a change that git was told to overlook. */
async function differingFrom(owner: Owner, commit: string, topic: string, paths: string[]): Promise<string[]> {
  const tree = await filesInCommit(owner, commit, topic);
  const held = new Map(tree.map(({ name, object }) => [`${owner.prefix}${topic}/${name}`.normalize(), object]));
  const files = paths.filter((path) => lstatSync(join(owner.root, path)).isFile());
  const input = files.map((path) => `./${path}\n`).join('');
  const hashes = async (...options: string[]): Promise<string[]> =>
    (await readGit(owner.root, ['hash-object', ...options, '--stdin-paths'], { input })).split('\n');
  // A commit holds a file either as it is, or with its line ends converted.
  const [converted, exact] = await Promise.all([hashes(), hashes('--no-filters')]);
  const differing = new Set(
    files.filter((path, index) => ![converted[index], exact[index]].includes(held.get(path.normalize()))),
  );
  return paths.filter((path) => differing.has(path) || !held.has(path.normalize()));
}
