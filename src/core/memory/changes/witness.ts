/**
 * A file that is edited in place leaves no mark on its folder, so each file has to be looked at. Git does that several
 * times faster than Node. For a large store it is given an index of its own in the cache, and asked what differs.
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

interface Witness {
  store: string;
  /** The name of its git folder. */
  id: string;
  madeAt: number;
  /** Its index was written again, in a later second than any of its files. */
  isSettled?: boolean;
  /** Each topic that it has: its folder's mark, and its version while the files that differ have those marks. */
  topics: [name: string, mark: number, version: string, edits?: string][];
}

/** Fewer files are looked at sooner than git starts. */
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

/** The versions of the topics that the witness speaks for. It asks for that of one which was edited since its last look. */
export async function vouchedVersions(
  project: Project,
  store: string,
  versionOf: VersionOf,
): Promise<Map<string, string>> {
  const witness = readWitness(project, store);
  if (!witness) return new Map();
  const repository = join(witnessFolder(project), witness.id);
  if (!witness.isSettled) await settle(project, witness, repository);
  const answer = differingFiles(repository, store);
  const withSameFiles = witness.topics.filter(([topic, mark]) => markOf(store + sep + topic) === mark);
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
  if (hasNews) keepWitness(project, witness);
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

/** Git reads a file whole for as long as its time is in the same second as that of the index, as after a checkout. */
async function settle(project: Project, witness: Witness, repository: string): Promise<void> {
  const secondOf = (time: number): number => Math.floor(time / 1000);
  const writtenAt = modifiedAt(join(repository, 'index'));
  // A missing index would be made anew, and empty.
  if (!writtenAt || secondOf(Date.now() - CLOCK_TICK_MS) <= secondOf(writtenAt)) return;
  keepWitness(project, Object.assign(witness, { isSettled: true }));
  await gitSucceeds(witness.store, [
    ...inRepository(repository),
    'update-index',
    '-q',
    '--refresh',
    '--force-write-index',
  ]);
}

interface Look {
  topics: string[];
  /** How many files no witness spoke for. */
  lookedAt: number;
  versionOf: VersionOf;
}

export async function renewWitness(project: Project, store: string, look: Look): Promise<void> {
  if (look.lookedAt < MANY_FILES || !project.isTrusted) return;
  if (Date.now() - (readWitness(project, store)?.madeAt ?? 0) < RENEW_AFTER) return;
  if (pathWithin(project.root, realPath(store)) === undefined) return;
  const folder = witnessFolder(project);
  try {
    const next: Witness = { store, id: randomId(), madeAt: Date.now(), topics: [] };
    const plain = look.topics.flatMap((topic) => plainTopic(store, topic));
    for (const name of namesIn(folder)) rmSync(join(folder, name), { recursive: true, force: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await tryGit(folder, ['init', '--quiet', '--bare', '--template=', next.id]);
    // No attribute that came with a clone may start a filter.
    replaceFile(join(folder, next.id, 'info', 'attributes'), '* -filter -text\n');
    const paths = plain.flatMap(({ topic, names }) => names.map((name) => `${topic}/${name}\0`)).join('');
    // Git looks first, so an edit between its look and ours shows as a difference.
    const command = [...inRepository(join(folder, next.id)), 'update-index', '--add', '--info-only', '-z', '--stdin'];
    if ((await tryGit(store, command, { input: paths })) !== undefined) {
      next.topics = plain.map(({ topic, mark }) => [topic, mark, look.versionOf(topic)]);
    }
    keepWitness(project, next);
  } catch {
    // Without a witness, each file is looked at.
  }
}

function witnessFolder(project: Project): string {
  return join(worktreeFolder(project, 'cache'), 'witness');
}

function readWitness(project: Project, store: string): Witness | undefined {
  const stored = readDisposableJson(join(witnessFolder(project), 'latest')) as Witness | undefined;
  return project.isTrusted && stored?.store === store && Array.isArray(stored.topics) ? stored : undefined;
}

function keepWitness(project: Project, witness: Witness): void {
  writeDisposableJson(join(witnessFolder(project), 'latest'), witness);
}

function inRepository(repository: string): string[] {
  return [`--git-dir=${repository}`, '--work-tree=.', ...SETTINGS.flatMap((each) => ['-c', each])];
}

/** Git does not follow links, so it cannot speak for a topic that is or has one. */
function plainTopic(store: string, topic: string): { topic: string; mark: number; names: string[] }[] {
  const mark = markOf(join(store, topic));
  if (!lstatSync(join(store, topic)).isDirectory()) return [];
  const entries = readdirSync(join(store, topic), { withFileTypes: true }).filter(({ name }) => /\.md$/i.test(name));
  return entries.every((entry) => entry.isFile()) ? [{ topic, mark, names: entries.map(({ name }) => name) }] : [];
}
