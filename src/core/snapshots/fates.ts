/** What became of the file versions that a snapshot holds. */

import { join } from 'node:path';
import { attempt } from '../base/attempt';
import { isCommitId, readCommits } from '../base/git/history';
import { readGitFile } from '../base/git/layout';
import { readStashIds } from '../base/git/stashes';
import { readOtherWorktrees } from '../base/git/worktrees';
import { paced } from '../base/pace';
import { pathsOf } from '../base/paths';
import { fingerprint, MISSING } from '../base/project/fingerprint';
import { isHandoffPath, type Project } from '../base/project/project';
import { statsOf } from '../base/store/glance';
import { isSkipped, MEGABYTE, type SnapshotFile } from './manifest';
import type { Snapshot } from './read';
import { byRepository, readCommittedSince, readUncommitted, readVersions } from './repositories';
import { readCopy } from './store';
import { type Sample, Version, Work } from './traces';
import { WorkTree } from './work-tree';

/** The uncommitted work at one time: a snapshot, or the present. */
export interface Moment {
  at: number;
  commit?: string;
  stashes: readonly string[];
  /** It came right after an agent's tool call. */
  isByAgent?: boolean;
  /** That call named no files, as a shell command does not. */
  isByCommand?: boolean;
  paths: ReadonlySet<string>;
  isUncommitted(path: string): boolean;
  hashOf(path: string): string | undefined;
  read(path: string): Buffer | undefined;
}

export interface LostFile {
  path: string;
  /** Nothing if the work was to delete the file. */
  hash?: string;
  /** Something unrelated took its place, so there is nothing to merge it with. */
  isOverwritten?: boolean;
  /** It was probably meant: a person took out some lines, or a commit made here has replaced them. */
  isMeant?: boolean;
  /** Tells that it is back, without the copy or git. */
  sample?: Sample;
  /** The fingerprint of what was at the path when it was last looked for. */
  seen: string;
}

interface Missing extends LostFile {
  work: Work;
  /** The rest of the file's work goes on. */
  isPart?: boolean;
}

const MOST_NEW_FILES = 50;
const MOST_STASHES = 10;
/** A file's times lag behind the clock by up to this. */
const FILE_CLOCK_MS = 10;
/** More would not fit a command line. */
const MOST_NAMED = 100;

export async function presentMoment(project: Project): Promise<Moment> {
  const [{ commit, files }, stashes] = await Promise.all([readUncommitted(project), readStashIds(project)]);
  const paths = new Set(pathsOf(files));
  return {
    at: Date.now(),
    commit,
    stashes,
    paths,
    isUncommitted: (path) => paths.has(path),
    hashOf: (path) => fingerprint(project, path),
    read: (path) => readPresent(project, path),
  };
}

/** The present speaks for the files that the snapshot had no room for. */
export function momentOf(snapshot: Snapshot, present: Moment): Moment {
  const { at, state } = snapshot;
  const contents = new Map(state.files.map(({ path, content }) => [path, content]));
  const isLeftOut = (path: string): boolean => !contents.has(path) && isSkipped(state, path);
  return {
    at: Date.parse(at),
    commit: state.commit,
    stashes: state.stashes ?? [],
    isByAgent: Boolean(state.by?.session),
    isByCommand: Boolean(state.by?.session && !state.by.files),
    paths: new Set(contents.keys()),
    isUncommitted: (path) => contents.has(path) || (isLeftOut(path) && present.isUncommitted(path)),
    hashOf: (path) => contents.get(path)?.hash,
    read: (path) => (isLeftOut(path) ? present.read(path) : readKept(snapshot, { path, content: contents.get(path) })),
  };
}

function readKept(snapshot: Snapshot, { path, content }: SnapshotFile): Buffer | undefined {
  return content && attempt(() => readCopy(snapshot, path, content));
}

function isOversized({ root, settings }: Project, path: string): boolean {
  return (attempt(() => new WorkTree(root).stat(path)?.size) ?? 0) > settings.snapshotFileMegabytes * MEGABYTE;
}

function readPresent(project: Project, path: string): Buffer | undefined {
  return isOversized(project, path) ? undefined : attempt(() => new WorkTree(project.root).read(path)?.data);
}

/**
 * Those of a snapshot's files whose work was neither carried on in `next`, nor is in the work tree or in git.
 * `mayHaveTyped` is false for a file that nobody can have edited since the work was in it.
 */
export async function findLostFiles(
  project: Project,
  snapshot: Snapshot,
  entries: readonly SnapshotFile[],
  next: Moment,
  mayHaveTyped: (path: string) => boolean = () => true,
): Promise<LostFile[]> {
  const differing = entries.filter(
    ({ path, content }) =>
      content &&
      content.hash !== next.hashOf(path) &&
      content.hash !== fingerprint(project, path) &&
      !isHandoffPath(path) &&
      !isOversized(project, path),
  );
  let missing = await notCarriedOn(project, snapshot, differing, next, mayHaveTyped);
  for (const search of [inWorkTrees, inGit]) {
    const found = missing.length > 0 ? await search(project, snapshot, missing, next) : [];
    const settled = new Set(found);
    missing = missing.filter((file) => !settled.has(file));
  }
  if (missing.length === 0) return [];
  // A deletion that was undone loses nothing by itself, but is part of the work round it.
  const undeleted = entries.filter(
    ({ path, content }) => !content && !next.isUncommitted(path) && readPresent(project, path),
  );
  const deletions = undeleted.map(({ path }) => ({ path, seen: fingerprint(project, path) }));
  return [...missing.map(({ work, isPart, ...file }) => ({ ...file, sample: work.sample() })), ...deletions];
}

async function notCarriedOn(
  project: Project,
  snapshot: Snapshot,
  entries: SnapshotFile[],
  next: Moment,
  mayHaveTyped: (path: string) => boolean,
): Promise<Missing[]> {
  const { state } = snapshot;
  const doubtful: { path: string; hash?: string; kept: Version; edited?: Version }[] = [];
  await paced(entries, (entry) => {
    const { path, content } = entry;
    const data = readKept(snapshot, entry);
    if (!data) return;
    const [kept, edited] = [new Version(data), next.isUncommitted(path) ? new Version(next.read(path)) : undefined];
    // Where lines were only added, git need not be asked.
    if (!edited || kept.shareIn(edited) < 1) doubtful.push({ path, hash: content?.hash, kept, edited });
  });
  const bases = await readVersions(project, state, doubtful);
  const missing: Missing[] = [];
  await paced(doubtful, (file) => {
    const { path, hash, kept, edited } = file;
    const base = new Version(bases.get(file));
    const work = new Work(base, kept);
    // A person may rewrite a short file from scratch. One tool call that leaves nothing of it has written over it.
    const isWrittenOver = next.isByAgent && edited && !kept.resembles(edited);
    const isByHand = !next.isByAgent && !state.stash && wasEditedInPlace(project, path, snapshot.at);
    if (work.goesOnIn(edited ?? base, mayHaveTyped(path) && !isWrittenOver)) {
      const isEditing = next.isByAgent ? !next.isByCommand : isByHand || state.stash;
      if (isEditing || !edited || !work.isCutDownIn(edited)) return;
      const [seen, isMeant] = [fingerprint(project, path), !next.isByAgent || undefined];
      missing.push({ path, hash, seen, isMeant, isPart: true, work: new Work(edited, kept) });
      return;
    }
    if (isByHand && base.text && work.isSmall && !work.isOverwrittenBy(edited ?? base)) return;
    const isOverwritten = (edited && work.isOverwrittenBy(edited)) || undefined;
    missing.push({ path, hash, isOverwritten, seen: fingerprint(project, path), work });
  });
  return missing;
}

/**
 * Tells taking out a debugging line from a checkout: git makes a new file, and most editors write into the old one.
 * Windows gives a new file the birth time of the one that it replaces.
 */
function wasEditedInPlace({ root }: Project, path: string, since: string): boolean {
  const bornAt = process.platform !== 'win32' && statsOf(join(root, path))?.birthtimeMs;
  return Boolean(bornAt && bornAt < Date.parse(since) - FILE_CLOCK_MS);
}

/** At its own path, under a new name, or in another work tree, to which a stash may have taken it. */
async function inWorkTrees(
  project: Project,
  { state }: Snapshot,
  missing: Missing[],
  next: Moment,
): Promise<Missing[]> {
  const [{ changes }, others] = await Promise.all([readCommittedSince(project, state), readOtherWorktrees(project)]);
  const known = new Set(pathsOf(state.files));
  const committed = changes.flatMap(({ path, renamedTo, change }) => renamedTo ?? (change === 'added' ? path : []));
  const appeared = [...next.paths, ...committed].filter((path) => !known.has(path));
  const hashes = new Set(appeared.map((path) => next.hashOf(path) ?? fingerprint(project, path)));
  const newFiles = appeared
    .slice(0, MOST_NEW_FILES)
    .map((path) => new Version(next.read(path) ?? readPresent(project, path)));
  const found: Missing[] = [];
  await paced(missing, (file) => {
    const { path, hash = '', work, isPart } = file;
    const [here, ...elsewhere] = [project.root, ...others].map((root) => readPresent({ ...project, root }, path));
    const isFound =
      hashes.has(hash) ||
      [here, ...elsewhere].some((data) => data && work.isMostlyIn(new Version(data))) ||
      ((!here || isPart) && newFiles.some((version) => work.isMovedTo(version)));
    if (isFound) found.push(file);
  });
  return found;
}

/**
 * In a commit of any branch, or in a stash. What was put there before `next` may have been edited first.
 * It also marks the files that such a commit has replaced.
 */
async function inGit(project: Project, { at, state }: Snapshot, missing: Missing[], next: Moment): Promise<Missing[]> {
  const places: { path: string; revision: string; file: Missing; holds(version: Version): boolean }[] = [];
  // Git keeps whole seconds.
  const since = Math.floor(Date.parse(at) / 1000) * 1000;
  for (const [{ project: owner, prefix, commit }, files] of await byRepository(project, state, missing)) {
    const paths = files.length > MOST_NAMED ? [] : files.map(({ path }) => path.slice(prefix.length));
    const tips = ['--ignore-missing', 'HEAD', '--branches', '--remotes', ...(isCommitId(commit) ? [`^${commit}`] : [])];
    const commits = (await readCommits(owner, tips, { withFiles: true, paths })) ?? [];
    const moves = commits.length > 0 ? movesOfHead(owner, since) : [];
    // After a reset or from someone else, the next commit does not follow from the uncommitted work.
    const mayBeRetyped = (moves.find(({ from }) => from === commit)?.kind ?? 'commit') === 'commit';
    // What a reset to the same commit has wiped, no later commit replaces.
    const wasWiped = moves.some(({ from, to, kind }) => kind === 'reset' && from === commit && to === commit);
    const stashes = (await readStashIds(owner)).slice(0, MOST_STASHES);
    const byPath = new Map(files.map((file) => [file.path.slice(prefix.length), file]));
    for (const { id, author, at: made, files: changed } of commits) {
      const isNext = Date.parse(made) >= since && Date.parse(made) <= next.at;
      const isMadeHere =
        !wasWiped && moves.some(({ to, by, kind }) => to === id && by === author && !/pull|merge/.test(kind));
      for (const file of changed.flatMap((path) => byPath.get(path) ?? [])) {
        if (isNext && isMadeHere) file.isMeant = true;
        const holds = (version: Version): boolean =>
          file.work.isMostlyIn(version) || (isNext && file.work.goesOnIn(version, mayBeRetyped));
        places.push({ path: file.path, revision: id, file, holds });
      }
    }
    for (const id of stashes) {
      const isNext = !state.stash && !state.stashes?.includes(id);
      for (const file of files) {
        const holds = (version: Version): boolean =>
          isNext ? file.work.goesOnIn(version, true) : file.work.isWhollyIn(version);
        // A stash's third parent has its untracked files.
        for (const revision of [id, `${id}^3`]) places.push({ path: file.path, revision, file, holds });
      }
    }
  }
  const versions = await readVersions(project, state, places);
  return [...versions].flatMap(([{ file, holds }, data]) => (holds(new Version(data)) ? file : []));
}

/** Oldest first, from git's reflog. */
function movesOfHead({ git }: Project, since: number): Record<'from' | 'to' | 'by' | 'kind', string>[] {
  const log = git ? readGitFile(join(git.folder, 'logs', 'HEAD')) : '';
  return [...log.matchAll(/^(\w+) (\w+) (.*?) <.*> (\d+) [+-]\d+\t(commit|reset|pull|merge)/gm)].flatMap(
    ([, from = '', to = '', by = '', seconds, kind = '']) =>
      Number(seconds) * 1000 >= since ? { from, to, by, kind } : [],
  );
}

/** Without the files that are back in the work tree. Only those that have changed since the last look are read. */
export function stillLost(project: Project, files: readonly LostFile[]): LostFile[] {
  const lost = files.flatMap((file) => {
    const seen = fingerprint(project, file.path);
    if (seen === file.seen) return file;
    const present = file.sample && readPresent(project, file.path);
    const isBack =
      seen === (file.hash ?? MISSING) || (file.sample && present && new Version(present).shows(file.sample));
    return isBack ? [] : { ...file, seen };
  });
  return lost.some(({ hash }) => hash) ? lost : [];
}
