/** Reads handoffs from remote branches as they were last fetched, with two git processes however many there are. */

import { join, posix } from 'node:path';
import { t } from '@vscode/l10n';
import { type Branch, readBranches } from '../../base/git/branches';
import { readObjects } from '../../base/git/objects';
import { HANDOFF_NAME, type Project } from '../../base/project/project';
import { CachedAnswer } from '../../base/store/cache';
import { modifiedAt } from '../../base/store/glance';
import { compareText, oneLine } from '../../base/text';

const MOST_READ = 200;

interface RemoteFile {
  path: string;
  text: string;
  /** Those that hold this version of it. */
  branches: Branch[];
}

interface Version {
  path: string;
  blob: string;
  /** Their places in the list of remote branches. */
  holders: number[];
}

export async function readRemoteFiles(
  project: Project,
  folder: string,
  unreadable: string[] = [],
): Promise<RemoteFile[]> {
  const remote = (await readBranches(project)).all.filter(({ isRemote }) => isRemote);
  const versions = remote.length > 0 ? await newestVersions(project, folder, remote) : [];
  const blobs = await readObjects(
    project,
    versions.map(({ blob }) => blob),
  );
  return versions.flatMap(({ path, holders }, index) => {
    const text = blobs[index]?.content.toString();
    const branches = holders.flatMap((place) => remote[place] ?? []);
    if (text !== undefined) return { path, text, branches };
    const name = branches[0]?.name ?? '';
    unreadable.push(t`${name} has ${oneLine(path)}, which this partial clone gets when you switch to that branch.`);
    return [];
  });
}

/** Git would look into each branch for every brief, so the answer is kept until one of them moves. */
async function newestVersions(project: Project, folder: string, remote: Branch[]): Promise<Version[]> {
  const names = remote.map(({ commit }) => `${commit}:${folder === '.' ? '' : folder}`);
  // A partial clone gets a branch's folders later, in a new pack.
  const packedAt = project.git && modifiedAt(join(project.git.commonFolder, 'objects', 'pack'));
  const cache = new CachedAnswer<Version[]>(project, 'remote handoffs', [names, packedAt]);
  const known = cache.read();
  if (known) return known;
  const trees = await readObjects(project, names);
  const versions = new Map<string, Version>();
  for (const [place, { commit }] of remote.entries()) {
    const tree = trees[place];
    for (const { name, blob } of tree?.type === 'tree' ? filesOf(tree.content, commit.length / 2) : []) {
      if (!HANDOFF_NAME.test(name)) continue;
      const version = versions.get(`${name} ${blob}`) ?? { path: posix.join(folder, name), blob, holders: [] };
      version.holders.push(place);
      versions.set(`${name} ${blob}`, version);
    }
  }
  const newest = [...versions.values()].sort((a, b) => compareText(b.path, a.path)).slice(0, MOST_READ);
  return trees.length > 0 ? cache.keep(newest) : newest;
}

/** A tree's entries are `<mode> <name>\0<id>`. Links and folders have other modes. */
function filesOf(tree: Buffer, idBytes: number): { name: string; blob: string }[] {
  const files = [];
  for (let offset = 0; offset < tree.length; ) {
    const idStart = tree.indexOf(0, offset) + 1;
    if (idStart === 0) break;
    const name = /^100\d{3} (.+)$/.exec(tree.toString('utf8', offset, idStart - 1))?.[1];
    offset = idStart + idBytes;
    if (name) files.push({ name, blob: tree.toString('hex', idStart, offset) });
  }
  return files;
}
