/** A topic as a commit holds it. */
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError, passOver } from '../../base/errors';
import { readObjects } from '../../base/git/objects';
import type { Project } from '../../base/project/project';
import { isInGitFolder } from '../../base/store/containment';
import { isInsideProject } from '../../task/citations';
import { requireMemoryFolder } from '../folder';
import { assertUsableName } from '../names';
import { findTopic, fragmentFiles, readCard, requireTopic } from '../store';
import { findTombstone } from '../tombstones';
import { filesInCommit, findCommit, findOwner, requireCommit } from './owner';

export interface PastTopic {
  /** Where it lay, from the project's root. */
  folder: string;
  commit: string;
  /** What it is now. */
  status: string;
  /** By the path from its folder. */
  files: Map<string, Buffer>;
}

/** From the given commit, else from that of a topic whose files are gone. Nothing means that the folder is to be used. */
export async function pastTopic(project: Project, name: string, revision?: string): Promise<PastTopic | undefined> {
  const present = findTopic(project, name);
  const tombstone = present ? undefined : findTombstone(project, name);
  if (!revision && !tombstone) {
    return emptiedArchive(project, requireTopic(project, name));
  }
  const topic = present ? posix.basename(present) : (tombstone?.topic ?? name);
  assertUsableName(topic);
  const owner = await findOwner(project);
  const commit = revision
    ? await requireCommit(owner, revision)
    : tombstone?.commit && (await findCommit(owner, tombstone.commit));
  if (!commit) {
    throw new LeftoffError(
      'bad-input',
      t`The topic "${topic}" was deleted, and its commit ${tombstone?.commit ?? '?'} is not in the repository at ${owner.root}. Fetch it, or name another with --commit.`,
    );
  }
  // A commit can be made to hold any name.
  const tree = (await filesInCommit(owner, commit, topic)).filter(
    ({ name, isRegular }) => isRegular && isInsideProject(name) && !isInGitFolder(name),
  );
  if (tree.length === 0) throw new LeftoffError('bad-input', t`Commit ${commit} does not hold the topic "${topic}".`);
  const objects = await readObjects(
    owner,
    tree.map(({ object }) => object),
  );
  const files = new Map<string, Buffer>();
  for (const [index, { name }] of tree.entries()) {
    const content = objects[index]?.content;
    if (!content) throw new LeftoffError('failed', t`This clone lacks ${name} of commit ${commit}. Fetch it.`);
    files.set(name, content);
  }
  const status = present ? readCard(project, present).status : 'deleted';
  return { folder: posix.join(requireMemoryFolder(project), topic), commit, status, files };
}

async function emptiedArchive(project: Project, folder: string): Promise<PastTopic | undefined> {
  const { id, archivedCommit } = readCard(project, folder);
  if (!archivedCommit || fragmentFiles(project, folder).length > 0) return undefined;
  // The card is still worth reading where its commit is not at hand.
  return pastTopic(project, id, archivedCommit).catch(passOver);
}
