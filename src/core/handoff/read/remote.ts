/** Reads handoffs from remote branches as they were last fetched, with two git processes however many there are. */

import { posix } from 'node:path';
import { type Branch, readBranches } from '../../base/git/branches';
import { readObjects } from '../../base/git/objects';
import type { Project } from '../../base/project/project';
import { HANDOFF_NAME } from '../../base/project/project';
import { compareText } from '../../base/text';

const MOST_READ = 200;

interface RemoteFile {
  path: string;
  text: string;
  /** Those that hold this version of it. */
  branches: Branch[];
}

export async function readRemoteFiles(project: Project, folder: string): Promise<RemoteFile[]> {
  const branches = (await readBranches(project)).all.filter(({ isRemote }) => isRemote);
  const trees = await readObjects(
    project,
    branches.map(({ commit }) => `${commit}:${folder === '.' ? '' : folder}`),
  );
  const versions = new Map<string, { path: string; blob: string; branches: Branch[] }>();
  for (const [index, branch] of branches.entries()) {
    const tree = trees[index];
    for (const { name, blob } of tree?.type === 'tree' ? filesOf(tree.content, branch.commit.length / 2) : []) {
      if (!HANDOFF_NAME.test(name)) continue;
      const version = versions.get(`${name} ${blob}`) ?? { path: posix.join(folder, name), blob, branches: [] };
      version.branches.push(branch);
      versions.set(`${name} ${blob}`, version);
    }
  }
  const newest = [...versions.values()].sort((a, b) => compareText(b.path, a.path)).slice(0, MOST_READ);
  const blobs = await readObjects(
    project,
    newest.map(({ blob }) => blob),
  );
  return newest.flatMap(({ path, branches }, index) => {
    const text = blobs[index]?.content.toString();
    return text === undefined ? [] : { path, branches, text };
  });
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
