/** Erases a wording from Leftoff's private files, and finds the places that are not Leftoff's to change. */
import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { attempt } from '../base/attempt';
import { LeftoffError } from '../base/errors';
import { splitRecords, tryGit } from '../base/git/run';
import { readOtherWorktrees } from '../base/git/worktrees';
import { contentHash } from '../base/hash';
import { cachesOf } from '../base/project/folders';
import { isOwnFile, type Project } from '../base/project/project';
import { mapTexts } from '../base/secrets/mask';
import type { Span } from '../base/secrets/spans';
import { pathWithin } from '../base/store/containment';
import { entriesIn } from '../base/store/glance';
import { MAX_FILE_BYTES } from '../base/store/read';
import { readSourceText } from '../base/store/source';
import { transact } from '../base/store/transaction';
import { replaceFile } from '../base/store/user-file';
import { firstLine, listSome } from '../base/text';
import { listStored, readCopy, readManifest, replaceTaskCopies } from '../snapshots/store';
import { trailFolder } from '../task/leave-point';
import { noteErased } from '../transcripts/erased';
import { findTranscripts } from '../transcripts/find';
import { keptFolder } from '../transcripts/folders';
import type { Transcript } from '../transcripts/model';
import { readSession } from '../transcripts/read';
import type { Wording } from './wording';

const MOST_COMMITS = 200;

export interface Erasure {
  wording: Wording;
  /** The absolute folders and files to erase it from, beside the copies of sessions and the caches. */
  places: string[];
  /** By default, all sessions are. */
  isMeant?(transcript: Transcript): boolean;
  /** The same for the copies of task files in snapshots. */
  isMeantTask?(text: string): boolean;
  /** Why nothing is to be erased where the store is read-only. */
  refusalInSandbox?: string;
}

/** Returns the places that still hold the words. */
export async function eraseCopies(project: Project, erasure: Erasure): Promise<string[]> {
  const { wording, places, isMeant = () => true } = erasure;
  const transcripts = (await findTranscripts(project)).filter(isMeant);
  const quoted = new Map<string, Span[]>();
  const holders: Transcript[] = [];
  for (const transcript of transcripts) {
    // One that cannot be read is not quoted either.
    const session = await readSession(project, transcript).catch(() => undefined);
    mapTexts(session, (text) => {
      const spans = wording.spansIn(text);
      if (spans.length > 0) quoted.set(contentHash(text), spans);
      if (spans.length > 0 && holders.at(-1) !== transcript) holders.push(transcript);
      return text;
    });
  }
  const kept = holders.map(({ agent, id }) => join(keptFolder(project), `${agent}.${id}.jsonl`));
  const stuck = await transact(project, (transaction) => {
    if (transaction.usesInbox && erasure.refusalInSandbox) throw new LeftoffError('refused', erasure.refusalInSandbox);
    const stuck: string[] = [];
    for (const path of new Set([...places, ...kept].flatMap(regularFiles))) {
      const before = readFileSync(path);
      if (!wording.mayBeIn(before)) continue;
      const text = before.toString();
      const after = wording.erasedFromFile(path, text);
      if (after === text) continue;
      // The inbox would keep a copy of what is to be erased.
      if (!isUtf8(before) || (transaction.usesInbox && pathWithin(project.store, path))) {
        stuck.push(path);
        continue;
      }
      // A kept session's time is that of its last turn, and a task's tells when it was left.
      const { atime, mtime } = lstatSync(path);
      // The timeline's page is made anew on request.
      transaction.rewrite(path, before, path.endsWith('.html') ? undefined : Buffer.from(after));
      transaction.followUps.push(() => attempt(() => utimesSync(path, atime, mtime)));
    }
    if (quoted.size > 0) noteErased(project, transaction, quoted);
    return stuck;
  });
  const snapshots = eraseFromSnapshots(project, erasure);
  const trails = await eraseFromTrails(project, wording);
  const caches = await eraseCaches(project, wording);
  const originals = holders.filter(({ isKept }) => !isKept).map(({ path }) => path);
  return [...stuck, ...trails, ...caches, ...snapshots, ...new Set(originals)].map(
    (path) => pathWithin(project.root, path) ?? path,
  );
}

function succeeds(action: () => void): boolean {
  return attempt(() => [action()]) !== undefined;
}

export function filesWith(folders: string[], wording: Wording): string[] {
  return folders.flatMap(regularFiles).filter((path) => wording.spansIn(readFileSync(path, 'utf8')).length > 0);
}

/** No link is followed. */
function regularFiles(path: string): string[] {
  const stats = attempt(() => lstatSync(path));
  if (stats?.isDirectory()) return entriesIn(path).flatMap(({ name }) => regularFiles(join(path, name)));
  return stats?.isFile() ? [path] : [];
}

/** The user's own files stay exact. Of those only Markdown is read, as that is what Leftoff writes. */
function eraseFromSnapshots(project: Project, { wording, isMeantTask = () => true }: Erasure): string[] {
  const holds = new Map<string, boolean>();
  return listStored(project).flatMap((snapshot) => {
    const erase = (text: string): string => (isMeantTask(text) ? wording.erasedFrom(text) : text);
    const isErased = succeeds(() => replaceTaskCopies(snapshot, erase));
    const inFiles = readManifest(snapshot)?.state.files.some(({ path, content }) => {
      if (!content || !path.endsWith('.md')) return false;
      const read = (): string => attempt(() => readCopy(snapshot, path, content).toString()) ?? '';
      if (!holds.has(content.hash)) holds.set(content.hash, wording.spansIn(read()).length > 0);
      return holds.get(content.hash);
    });
    return inFiles || !isErased ? snapshot.folder : [];
  });
}

/** The words may have been typed in a terminal. Returns what could not be changed. */
async function eraseFromTrails(project: Project, wording: Wording): Promise<string[]> {
  const folders = [project.root, ...(await readOtherWorktrees(project))].map((root) => trailFolder({ root }));
  const erase = (path: string): void => replaceFile(path, wording.erasedFromFile(path, readFileSync(path, 'utf8')));
  return filesWith(folders, wording).filter((path) => !succeeds(() => erase(path)));
}

/** Returns what could not be deleted. */
async function eraseCaches(project: Project, { clues }: Wording): Promise<string[]> {
  const roots = [project.root, ...(await readOtherWorktrees(project))];
  const isDeleted = (path: string): boolean =>
    succeeds(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));
  const caches = cachesOf(project, roots);
  const indexes = caches.filter(({ path, isIndex }) => isIndex && !isDeleted(path)).map(({ path }) => path);
  const folders = caches.filter(({ isIndex }) => !isIndex).map(({ path }) => path);
  const mayHold = (path: string): boolean => {
    const bytes = clues && attempt(() => readFileSync(path));
    return !clues || clues.some((clue) => bytes?.includes(clue));
  };
  return [...indexes, ...folders.flatMap(regularFiles).filter((path) => mayHold(path) && !isDeleted(path))];
}

/** Handoffs, retros and work memory are the user's files, and may have been edited, committed and shared. */
export async function documentsWith(project: Project, wording: Wording): Promise<string[]> {
  if (!project.git || wording.clues?.length === 0) return [];
  const patterns = (wording.openings ?? [[]]).flatMap((words) => ['-e', words.join('[^A-Za-z0-9]*')]);
  const grep = ['grep', '-lzIE', '--untracked', '--no-color', ...patterns];
  const found = await tryGit(project.root, ['--no-literal-pathspecs', ...grep, '--', ':(icase)*.md']);
  return splitRecords(found).filter(
    (path) =>
      !isOwnFile(project, path) && wording.spansIn(readSourceText(project.root, path, MAX_FILE_BYTES) ?? '').length > 0,
  );
}

/** The latest commits whose message holds the words, or which added them to a Markdown file. */
export async function commitsWith({ git, root }: Project, wording: Wording, since?: string): Promise<string[]> {
  if (!git || wording.clues?.length === 0) return [];
  const time = Date.parse(since ?? '');
  const log = ['log', '--branches', '--remotes', 'HEAD', '--format=%x00%h%n%B', `--max-count=${MOST_COMMITS}`];
  if (time) log.push(`--since=@${Math.floor(time / 1000)} +0000`);
  const patches = ['--patch', '--unified=0', '--diff-filter=AM'];
  const outputs = await Promise.all([
    tryGit(root, [...log, '--']),
    tryGit(root, ['--no-literal-pathspecs', ...log, ...patches, '--', '*.md']),
  ]);
  const holders = outputs
    .flatMap(splitRecords)
    .filter(
      (commit) => wording.mayBeIn(commit) && wording.spansIn(commit.replace(/\ndiff --git .*/s, addedLines)).length > 0,
    );
  return [...new Set(holders.map(firstLine))].map((id) => `commit ${id}`);
}

function addedLines(patch: string): string {
  return patch.replace(/^[^+\n].*|^\+/gm, '');
}

export function describeRemaining(remaining: readonly string[]): string {
  return remaining.length > 0
    ? t`\nThese still hold the words, and are yours to edit or delete: ${listSome(remaining, 10)}. What was committed or sent stays as it is.`
    : '';
}
