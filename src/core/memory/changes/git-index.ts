/**
 * Finds the edited files of a large work-memory store. An edit in place does not change a folder's time, so each file
 * needs a `stat`, and git does those several times faster than Node. So the cache holds a bare repository whose index
 * lists the store's files, and `git diff-files` says which have changed since.
 */
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';
import { attempt } from '../../base/attempt';
import { gitSucceeds, splitRecords, tryGit } from '../../base/git/run';
import { groupBy } from '../../base/group';
import { randomId } from '../../base/hash';
import { worktreeFolder } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { pathWithin, realPath } from '../../base/store/containment';
import { modifiedAt, namesIn } from '../../base/store/glance';
import { listingOf, markOf } from '../../base/store/marks';
import { readDisposableJson, replaceFile, writeDisposableJson } from '../../base/store/user-file';
import { MINUTE } from '../../base/time';

interface GitIndex {
  store: string;
  /** The name of the bare repository in the cache. */
  id: string;
  madeAt: number;
  /** `settle` has run. */
  isSettled?: boolean;
  /** `mark` is the folder's. `version` holds while the files that differ from the index have the version `edits`. */
  topics: [name: string, mark: number, version: string, edits?: string][];
}

/** Below this, checking each file from Node is quicker than starting git. */
const MANY_FILES = 1000;
const RENEW_AFTER = 10 * MINUTE;
const CLOCK_TICK_MS = 20;
/** Whatever the user's settings say, every change of a file's status counts, and nothing else is started. */
const SETTINGS = [
  'core.trustctime=true',
  'core.checkStat=default',
  'core.ignoreStat=false',
  'core.safecrlf=false',
  'core.splitIndex=false',
];

type VersionOf = (topic: string) => string;

/** The versions of the indexed topics that have gained and lost no file. `versionOf` is called only for newly edited ones. */
export async function indexedVersions(
  project: Project,
  store: string,
  versionOf: VersionOf,
): Promise<Map<string, string>> {
  const index = readIndex(project, store);
  if (!index) return new Map();
  const repository = join(indexFolder(project), index.id);
  if (!index.isSettled) await settle(project, index, repository);
  const answer = differingFiles(repository, store);
  const withSameFiles = index.topics.filter(([topic, mark]) => markOf(store + sep + topic) === mark);
  const differing = await answer;
  // A missing index would read as one in which nothing differs.
  if (!differing || !markOf(join(repository, 'index'))) return new Map();
  const byTopic = groupBy(differing, (path) => path.slice(0, path.indexOf('/')));
  let hasNews = false;
  for (const entry of withSameFiles) {
    const paths = byTopic.get(entry[0]);
    const edits = paths ? listingOf(paths, store + sep).version : '';
    if (edits === (entry[3] ?? '')) continue;
    entry.splice(2, 2, versionOf(entry[0]), edits);
    hasNews = true;
  }
  if (hasNews) keepIndex(project, index);
  return new Map(withSameFiles.map(([topic, , version]) => [topic, version]));
}

async function differingFiles(repository: string, store: string): Promise<string[] | undefined> {
  const output = join(repository, `differing-${randomId()}`);
  const command = [...inRepository(repository), 'diff-files', '--name-only', '-z', `--output=${output}`];
  const isListed = await gitSucceeds(store, command);
  const paths = attempt(() => splitRecords(readFileSync(output, 'utf8')));
  attempt(() => unlinkSync(output));
  return isListed ? paths : undefined;
}

/**
 * Git distrusts the time of a file that was changed in the second in which the index was written, and reads it whole
 * on every run. Writing the index once more, in a later second, ends that.
 */
async function settle(project: Project, index: GitIndex, repository: string): Promise<void> {
  const secondOf = (time: number): number => Math.floor(time / 1000);
  const writtenAt = modifiedAt(join(repository, 'index'));
  // A missing index would be made anew, and empty.
  if (!writtenAt || secondOf(Date.now() - CLOCK_TICK_MS) <= secondOf(writtenAt)) return;
  keepIndex(project, Object.assign(index, { isSettled: true }));
  await gitSucceeds(index.store, [
    ...inRepository(repository),
    'update-index',
    '-q',
    '--refresh',
    '--force-write-index',
  ]);
}

interface Look {
  topics: string[];
  /** How many files Node had to check, as the index did not cover them. */
  lookedAt: number;
  versionOf: VersionOf;
}

export async function renewIndex(project: Project, store: string, look: Look): Promise<void> {
  if (look.lookedAt < MANY_FILES || !project.isTrusted) return;
  if (Date.now() - (readIndex(project, store)?.madeAt ?? 0) < RENEW_AFTER) return;
  if (pathWithin(project.root, realPath(store)) === undefined) return;
  const folder = indexFolder(project);
  try {
    const next: GitIndex = { store, id: randomId(), madeAt: Date.now(), topics: [] };
    const plain = look.topics.flatMap((topic) => plainTopic(store, topic));
    for (const name of namesIn(folder)) rmSync(join(folder, name), { recursive: true, force: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await tryGit(folder, ['init', '--quiet', '--bare', '--template=', next.id]);
    // No attribute that came with a clone may start a filter.
    replaceFile(join(folder, next.id, 'info', 'attributes'), '* -filter -text\n');
    const paths = plain.flatMap(({ topic, names }) => names.map((name) => `${topic}/${name}\0`)).join('');
    // Git indexes the files before we take their versions, so an edit in between shows as a difference next time.
    const command = [...inRepository(join(folder, next.id)), 'update-index', '--add', '--info-only', '-z', '--stdin'];
    if ((await tryGit(store, command, { input: paths })) !== undefined) {
      next.topics = plain.map(({ topic, mark }) => [topic, mark, look.versionOf(topic)]);
    }
    keepIndex(project, next);
  } catch {
    // Without the index, Node checks each file.
  }
}

function indexFolder(project: Project): string {
  return join(worktreeFolder(project, 'cache'), 'memory-index');
}

function readIndex(project: Project, store: string): GitIndex | undefined {
  const stored = readDisposableJson(join(indexFolder(project), 'latest')) as GitIndex | undefined;
  return project.isTrusted && stored?.store === store && Array.isArray(stored.topics) ? stored : undefined;
}

function keepIndex(project: Project, index: GitIndex): void {
  writeDisposableJson(join(indexFolder(project), 'latest'), index);
}

function inRepository(repository: string): string[] {
  return [`--git-dir=${repository}`, '--work-tree=.', ...SETTINGS.flatMap((each) => ['-c', each])];
}

/** Git does not follow links, so a topic that is or has one stays out of the index. */
function plainTopic(store: string, topic: string): { topic: string; mark: number; names: string[] }[] {
  const mark = markOf(join(store, topic));
  if (!lstatSync(join(store, topic)).isDirectory()) return [];
  const entries = readdirSync(join(store, topic), { withFileTypes: true }).filter(({ name }) => /\.md$/i.test(name));
  return entries.every((entry) => entry.isFile()) ? [{ topic, mark, names: entries.map(({ name }) => name) }] : [];
}
