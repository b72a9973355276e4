/**
 * A file that is edited in place leaves no mark on its folder, so each file has to be looked at. Git does that several
 * times faster than Node. For a large store it is given an index of its own in the cache, and asked what differs.
 */
import { lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { tryGit } from '../../base/git/run';
import { randomId } from '../../base/hash';
import { searchFolder } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { pathWithin, realPath } from '../../base/store/containment';
import { namesIn } from '../../base/store/glance';
import { readDisposableJson, replaceFile, writeDisposableJson } from '../../base/store/user-file';
import { MINUTE } from '../../base/time';
import type { Source } from '../model';
import { type FolderSource, marksOf } from './files';

interface Witness {
  store: string;
  /** The name of its git folder. */
  id: string;
  madeAt: number;
  /** Each topic that it has, with its folder's mark and its source's version. */
  topics: [name: string, mark: number, version: string][];
}

/** Fewer files are looked at sooner than git starts. */
const MANY_FILES = 1000;
const RENEW_AFTER = 10 * MINUTE;
/** Whatever the user's settings say, every change of a file's status counts, and nothing else is started. */
const SETTINGS = [
  'core.trustctime=true',
  'core.checkStat=default',
  'core.ignoreStat=false',
  'core.safecrlf=false',
  'core.splitIndex=false',
];

/** `sourceOf` looks at the topic's files, unless it is given the version that they still have. */
export async function witnessedSources(
  project: Project,
  store: string,
  topics: string[],
  sourceOf: (topic: string, version?: string) => FolderSource[],
): Promise<Source[]> {
  const folder = join(searchFolder(project), 'witness');
  const git = (id: string, args: string[], input?: string): Promise<string | undefined> => {
    const place = [`--git-dir=${join(folder, id)}`, '--work-tree=.', ...SETTINGS.flatMap((each) => ['-c', each])];
    return tryGit(store, [...place, ...args], { input });
  };
  const stored = readDisposableJson(join(folder, 'latest')) as Witness | undefined;
  const witness = stored?.store === store && Array.isArray(stored.topics) ? stored : undefined;
  const answer = witness && git(witness.id, ['diff-files', '--name-only', '-z']);
  const marks = marksOf(topics.map((topic) => store + sep + topic));
  const differing = (await answer)?.split('\0').map((path) => path.slice(0, path.indexOf('/')));
  const suspects = new Set(differing);
  // A missing index would read as one in which nothing differs.
  const isSound = differing && marksOf([join(folder, witness?.id ?? '', 'index')])[0];
  const vouched = new Map(isSound ? witness?.topics.map(([name, ...rest]) => [name, rest]) : []);
  const sources = topics.flatMap((topic, at) => {
    const [mark, version] = vouched.get(topic) ?? [];
    return sourceOf(topic, mark === marks[at] && !suspects.has(topic) ? version : undefined);
  });

  const lookedAt = sources.reduce((sum, { filesLookedAt }) => sum + filesLookedAt, 0);
  if (lookedAt < MANY_FILES || Date.now() - (witness?.madeAt ?? 0) < RENEW_AFTER) return sources;
  if (pathWithin(project.root, realPath(store)) === undefined) return sources;
  try {
    const next: Witness = { store, id: randomId(), madeAt: Date.now(), topics: [] };
    const plain = topics.flatMap((topic, at) => plainTopic(store, topic, marks[at] ?? 0));
    for (const name of namesIn(folder)) rmSync(join(folder, name), { recursive: true, force: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await tryGit(folder, ['init', '--quiet', '--bare', '--template=', next.id]);
    // No attribute that came with a clone may start a filter.
    replaceFile(join(folder, next.id, 'info', 'attributes'), '* -filter -text\n');
    const paths = plain.flatMap(({ topic, names }) => names.map((name) => `${topic}/${name}\0`)).join('');
    // Git looks first, so an edit between its look and ours shows as a difference.
    if ((await git(next.id, ['update-index', '--add', '--info-only', '-z', '--stdin'], paths)) !== undefined) {
      next.topics = plain.flatMap(({ topic, mark }) =>
        sourceOf(topic).map(({ version }): Witness['topics'][number] => [topic, mark, version]),
      );
    }
    writeDisposableJson(join(folder, 'latest'), next);
  } catch {
    // Without a witness, each file is looked at.
  }
  return sources;
}

/** Git does not follow links, so it cannot speak for a topic that is or has one. */
function plainTopic(store: string, topic: string, mark: number): { topic: string; mark: number; names: string[] }[] {
  if (!lstatSync(join(store, topic)).isDirectory()) return [];
  const entries = readdirSync(join(store, topic), { withFileTypes: true }).filter(({ name }) => /\.md$/i.test(name));
  return entries.every((entry) => entry.isFile()) ? [{ topic, mark, names: entries.map(({ name }) => name) }] : [];
}
