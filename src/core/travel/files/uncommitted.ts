/** The uncommitted work as it travels. */
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { readStatus } from '../../base/git/status';
import { contentHash } from '../../base/hash';
import { installedFolderOf } from '../../base/paths';
import { isOwnFile, type Project } from '../../base/project/project';
import { holdsPrivateKey, isSecretFile } from '../../base/secrets/files';
import { isInGitFolder } from '../../base/store/containment';
import { isEntry, type Skipped } from '../../snapshots/manifest';
import { WorkTree } from '../../snapshots/work-tree';
import type { ParcelFile } from '../parcel';
import { readCommittedFiles } from './committed';
import type { FileLedger } from './ledger';
import { readConversions, readCoreSettings } from './line-ends';

const DELETED = 'deleted';
const MOST_KEY_FILE_BYTES = 20_000;

export interface Uncommitted {
  /** With their sizes. */
  travelling: Map<string, number>;
  behind: Skipped[];
  /** Of both kinds. */
  all: Set<string>;
}

/** Why such a file neither leaves nor arrives. `link` is its target, if it is a link. */
export function reasonToStay(project: Project, path: string, link?: Buffer): string | undefined {
  if (isSecretFile(path)) return t`such files hold secrets`;
  if (!isEntry({ path }) || isOwnFile(project, path)) return t`not a file of the project`;
  return link && leadsOutside(path, String(link)) ? t`a link that leads out of the project` : undefined;
}

/** After a name, `..` could start from wherever another link leads. */
function leadsOutside(path: string, link: string): boolean {
  const target = link.replaceAll('\\', '/');
  const reached = posix.join(posix.dirname(path), target);
  const climbsLate = /(^|\/)\.\.(\/|$)/.test(target.replace(/^(\.\.?(\/|$))*/, ''));
  return /^(\/|[a-z]:)/i.test(target) || /^\.\.(\/|$)/.test(reached) || climbsLate || isInGitFolder(reached);
}

export async function listUncommitted(project: Project): Promise<Uncommitted> {
  const { files, isKnown, failure = '' } = await readStatus(project);
  if (!isKnown) throw new LeftoffError('failed', failure);
  const tree = new WorkTree(project.root);
  const [travelling, behind, all] = [new Map<string, number>(), new Map<string, string>(), new Set<string>()];
  for (const { path: name, code, renamedFrom } of files) {
    for (const path of renamedFrom ? [name, renamedFrom] : [name]) {
      all.add(path);
      const packages = code === '??' && installedFolderOf(path);
      const reason = packages ? t`installed packages` : obstacleAt(project, tree, path, code);
      if (reason) behind.set(packages || path, reason);
      else travelling.set(path, tree.stat(path)?.size ?? 0);
    }
  }
  return { travelling, behind: [...behind].map(([path, reason]) => ({ path, reason })), all };
}

function obstacleAt(project: Project, tree: WorkTree, path: string, code: string): string | undefined {
  const stats = tree.stat(path);
  if (stats?.isDirectory() && (!code.includes('D') || tree.stat(`${path}/.git`))) return t`a repository of its own`;
  if (!stats && path.includes('\ufffd')) return t`its name is not UTF-8`;
  const isSmallAndNew = code === '??' && stats?.isFile() && stats.size < MOST_KEY_FILE_BYTES;
  if (isSmallAndNew && holdsPrivateKey(String(tree.read(path)?.data))) return t`it holds a private key`;
  return reasonToStay(project, path, stats?.isSymbolicLink() ? tree.read(path)?.data : undefined);
}

/** Brings the ledger up to date for these paths, and returns those that may travel. It keeps copies if they are `leaving`. */
export async function observeFiles(
  project: Project,
  ledger: FileLedger,
  paths: string[],
  { leaving = false } = {},
): Promise<ParcelFile[]> {
  const [{ travelling, all }, { commit }] = await Promise.all([listUncommitted(project), readStatus(project)]);
  const changed = paths.filter((path) => travelling.has(path));
  const cleaned = paths.filter((path) => !all.has(path) && ledger.of(path).hash);
  const [conversionOf, committed, { filemode }] = await Promise.all([
    readConversions(project, changed),
    readCommittedFiles(project, commit, [...changed, ...cleaned]),
    readCoreSettings(project),
  ]);
  const tree = new WorkTree(project.root);
  return paths.flatMap((path): ParcelFile[] => {
    const base = committed.get(path);
    if (!travelling.has(path)) {
      // A file that git has been told to ignore is still there, and must not be deleted elsewhere.
      if (all.has(path) || (ledger.of(path).hash && !base && tree.stat(path)?.isDirectory() === false)) return [];
      ledger.observe(path, '');
      return [{ path, version: ledger.of(path) }];
    }
    const copy = tree.read(path);
    if (!copy) {
      ledger.observe(path, DELETED);
      return [{ path, version: ledger.of(path) }];
    }
    const bits = copy.content.mode;
    // Where the disk has no such bit, a file keeps the one that it came with.
    const wasExecutable = ledger.of(path).hash ? ledger.of(path).hash.startsWith('executable') : base?.mode === 0o755;
    const mode =
      bits === 'link' ? bits : (filemode === 'false' ? wasExecutable : bits & 0o100) ? 'executable' : 'plain';
    const data = mode === 'link' ? copy.data : conversionOf(path).stored(copy.data, base?.data);
    ledger.observe(path, `${mode} ${contentHash(data)}`);
    if (leaving) ledger.keepCopy(path, ledger.of(path).seen, data, base?.object);
    return [{ path, version: ledger.of(path), mode, data: data.toString('base64') }];
  });
}
