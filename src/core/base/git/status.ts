import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../errors';
import { installedFolderOf } from '../paths';
import { isOwnFile, oncePerProject, type Project } from '../project/project';
import { parentsOf, pathWithin, realPath } from '../store/containment';
import { MAX_FILE_BYTES } from '../store/read';
import { readSourceText } from '../store/source';
import { gitFoldersOf, loggedStashes, looseHead } from './layout';
import { readGit, readGitSync, splitRecords, tryGit } from './run';

export interface Head {
  /** Nothing when detached, or without git. */
  branch?: string;
  /** Nothing before the first commit, or without git. */
  commit?: string;
}

export interface ChangedFile {
  path: string;
  /** The two letters of `git status --short`, such as ` M`, `A ` and `??`. */
  code: string;
  state: 'changed' | 'staged' | 'partly staged' | 'untracked' | 'deleted' | 'conflicted';
  renamedFrom?: string;
}

export interface GitStatus extends Head {
  /** False without a repository, and when git cannot be asked: an empty `files` then says nothing. */
  isKnown: boolean;
  failure?: string;
  files: ChangedFile[];
  /** The counts are missing when the upstream branch is gone. */
  upstream?: { name: string; ahead?: number; behind?: number };
  stashes: number;
}

const STATUS = ['status', '--porcelain=v2', '--branch', '--show-stash', '--untracked-files=all', '-z'];
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, '2': 9, u: 10, '?': 1 };

export const readStatus = oncePerProject(async (project): Promise<GitStatus> => {
  const unknown = { isKnown: false, files: [], stashes: 0 };
  if (!project.git) return unknown;
  try {
    const [output, submodules] = await Promise.all([readGit(project.root, STATUS), changedSubmodules(project.root)]);
    const status = parseStatus(output);
    const files = installedLast(
      status.files.filter(({ path }) => !isOwnFile(project, path) && !isWorktree(project, path)),
    );
    for (const path of submodules)
      if (!files.some((file) => file.path === path)) files.push({ path, code: ' M', state: 'changed' });
    return { ...status, files, stashes: status.stashes || loggedStashes(project.git) };
  } catch (error) {
    return { ...unknown, failure: messageOf(error) };
  }
});

/** Git lists a work tree that lies inside another as an untracked folder. */
function isWorktree({ root, git }: Project, path: string): boolean {
  const inner = path.endsWith('/') && gitFoldersOf(join(root, path));
  return Boolean(inner && git && realPath(inner.commonFolder) === realPath(git.commonFolder));
}

/** Only the first so many files are followed, and an unignored `node_modules` must not use them up. */
function installedLast(files: ChangedFile[]): ChangedFile[] {
  const isInstalled = ({ path, code }: ChangedFile): boolean => code === '??' && Boolean(installedFolderOf(path));
  return [...files.filter((file) => !isInstalled(file)), ...files.filter(isInstalled)];
}

/** Each is asked by itself, so that its settings are switched off as the project's are. */
async function changedSubmodules(root: string): Promise<string[]> {
  const sections = (readSourceText(root, '.gitmodules', MAX_FILE_BYTES) ?? '').split(/^[ \t]*\[/m);
  const paths = sections.flatMap((section) =>
    /^[ \t]*ignore *= *(all|dirty)/m.test(section) ? [] : (/^[ \t]*path *= *"?([^"\r\n]+)/m.exec(section)?.[1] ?? []),
  );
  const changed = [...new Set(paths)].map(async (path) => {
    const folder = join(root, path);
    if (!existsSync(join(folder, '.git')) || pathWithin(root, realPath(folder)) !== path) return [];
    const own = await tryGit(folder, ['status', '--porcelain']);
    return own || (await changedSubmodules(folder)).length > 0 ? [path] : [];
  });
  return (await Promise.all(changed)).flat();
}

/** Cheaper than the status, as it does not look at the work tree. */
export const readHead = oncePerProject(async (project): Promise<Head> => {
  if (!project.git) return {};
  // Starting git is a tenth of a small write.
  const loose = looseHead(project.git);
  if (loose) return loose;
  const answer = readStatus.isStarted(project)
    ? undefined
    : await tryGit(project.root, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']);
  const [commit, ref] = answer?.split('\n') ?? [];
  if (commit) return { commit, branch: /^refs\/heads\/(.+)/.exec(ref ?? '')?.[1] };
  const status = await readStatus(project);
  return { commit: status.commit, branch: status.branch };
});

/** More would not fit a command line. */
const MOST_NAMED = 100;

/** Those of the paths that a sparse checkout leaves out: they are not on the disk, but not gone either. */
export function notCheckedOut(project: Project, paths: readonly string[]): Set<string> {
  const isSparse = paths.length > 0 && project.git && existsSync(join(project.git.folder, 'info', 'sparse-checkout'));
  if (!isSparse) return new Set();
  const named = paths.length > MOST_NAMED ? [] : paths;
  const records = splitRecords(readGitSync(project.root, ['ls-files', '-z', '-t', '--', ...named]).stdout);
  const files = records.flatMap((record) => (record.startsWith('S ') ? record.slice(2) : []));
  const skipped = new Set(files.flatMap((file) => [file, ...parentsOf(file)]));
  return new Set(paths.filter((path) => skipped.has(path.replace(/\/$/, ''))));
}

function parseStatus(output: string): GitStatus {
  const headers = new Map<string, string>();
  const files: ChangedFile[] = [];
  const records = splitRecords(output).values();
  for (const record of records) {
    const fields = record.split(' ');
    const [type = '', letters = ''] = fields;
    if (type === '#') headers.set(letters, fields.slice(2).join(' '));
    if (!FIELDS_BEFORE_PATH[type]) continue;
    const code = type === '?' ? '??' : letters.replaceAll('.', ' ');
    const file: ChangedFile = {
      path: fields.slice(FIELDS_BEFORE_PATH[type]).join(' '),
      code,
      state: type === 'u' ? 'conflicted' : stateOf(code),
    };
    if (type === '2') file.renamedFrom = records.next().value;
    files.push(file);
  }
  const named = (key: string, none: string): string | undefined =>
    headers.get(key) === none ? undefined : headers.get(key);
  const upstream = headers.get('branch.upstream');
  const [ahead, behind] = headers.get('branch.ab')?.match(/\d+/g)?.map(Number) ?? [];
  return {
    isKnown: true,
    branch: named('branch.head', '(detached)'),
    commit: named('branch.oid', '(initial)'),
    upstream: upstream ? { name: upstream, ahead, behind } : undefined,
    stashes: Number(headers.get('stash') ?? 0),
    files,
  };
}

function stateOf(code: string): ChangedFile['state'] {
  if (code === '??') return 'untracked';
  if (code.includes('D')) return 'deleted';
  if (code.startsWith(' ')) return 'changed';
  return code.endsWith(' ') ? 'staged' : 'partly staged';
}
