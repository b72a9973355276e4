/**
 * Brings another machine's uncommitted files, and the commits under them. A version that it has seen gives way to its
 * own. Any other is merged three ways. The steps are ordered so that a run which was killed can simply be run again.
 */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { readGit, readGitBytes, splitRecords } from '../../base/git/run';
import { gitUnattended } from '../../base/git/unattended';
import { contentHash } from '../../base/hash';
import { pathsOf } from '../../base/paths';
import type { Project } from '../../base/project/project';
import { listSome } from '../../base/text';
import { mergeWork, type Target } from '../../snapshots/merge';
import { applyFiles, type FileChange, planFiles } from '../../snapshots/restore-files';
import { type Copy, copyOf, WorkTree } from '../../snapshots/work-tree';
import { type Move, makeMove } from '../branches';
import type { Parcel, ParcelFile } from '../parcel';
import { readCommittedFiles } from './committed';
import type { FileLedger } from './ledger';
import { readConversions } from './line-ends';
import { listUncommitted, observeFiles } from './uncommitted';

export interface Incoming {
  path: string;
  /** Missing where only the commits change the file. */
  theirs?: ParcelFile;
  /** It is changed here in a way that the other machine has not seen. */
  isContested: boolean;
  /** It is changed here, and the other machine has gone on from that. */
  isOutdated: boolean;
  /** It is changed both here and by the commits, so git would not move past it. */
  isInTheWay: boolean;
  /** The other machine has no such file. */
  isGone: boolean;
}

export interface Brought {
  changes: FileChange[];
  conflicts: Target[];
}

export async function planIncoming(
  project: Project,
  ledger: FileLedger,
  parcel: Parcel,
  move: Move,
): Promise<Incoming[]> {
  const [{ all }, moved] = await Promise.all([listUncommitted(project), pathsBetween(project, move)]);
  const observed = new Set(pathsOf(await observeFiles(project, ledger, pathsOf(parcel.files))));
  const files = new Map(parcel.files.map((file) => [file.path, file]));
  const incoming = [...new Set([...files.keys(), ...moved])].flatMap((path) => {
    const [theirs, isChanged] = [files.get(path), all.has(path)];
    const order = theirs ? ledger.orderOf(path, theirs.version) : 'known';
    const isInTheWay = isChanged && moved.has(path);
    const isSame = theirs?.version.hash === ledger.of(path).hash && observed.has(path);
    if (!isInTheWay && (order === 'known' || isSame || (!isChanged && !theirs?.version.hash))) return [];
    const isOutdated = isChanged && observed.has(path) && (order === 'newer' || isSame);
    return [{ path, theirs, isInTheWay, isOutdated, isContested: isChanged && !isOutdated }];
  });
  const stuck = incoming.filter(({ isInTheWay, isContested }) => isInTheWay && isContested);
  if (stuck.length > 0 && move.branch !== move.from.branch && !(await goesOnFromHere(project, move)))
    throw new LeftoffError(
      'refused',
      t`The work is on ${move.branch ?? 'HEAD'}, and switching would mix in what you have changed here: ${listSome(pathsOf(stuck), 8)}. Commit or stash that first.`,
    );
  const committed = await readCommittedFiles(
    project,
    parcel.commits.head,
    pathsOf(incoming.filter(({ theirs }) => !theirs?.version.hash)),
  );
  return incoming.map((each) => ({ ...each, isGone: each.theirs?.data === undefined && !committed.has(each.path) }));
}

async function pathsBetween({ root }: Project, { from, to }: Move): Promise<Set<string>> {
  if (!to || to === from.commit) return new Set();
  const query = from.commit ? ['diff-tree', '--no-renames', from.commit] : ['ls-tree'];
  return new Set(splitRecords(await readGit(root, [...query.toSpliced(1, 0, '-r', '-z', '--name-only'), to])));
}

async function goesOnFromHere({ root }: Project, { from, to, theirs }: Move): Promise<boolean> {
  return to === theirs && !(from.commit && (await readGit(root, ['rev-list', '-1', from.commit, `^${to}`, '--'])));
}

/** Each file as the other machine has it, with this clone's line ends. One that it has not changed is as in `commit`. */
export async function readTheirs(
  project: Project,
  files: Pick<Incoming, 'path' | 'theirs'>[],
  commit?: string,
): Promise<Target[]> {
  const unchanged = pathsOf(files.filter(({ theirs }) => !theirs?.version.hash));
  const [conversionOf, committed] = await Promise.all([
    readConversions(project, pathsOf(files)),
    readCommittedFiles(project, commit, unchanged),
  ]);
  const tree = new WorkTree(project.root);
  const copyFor = async ({ path, theirs }: (typeof files)[number]): Promise<Copy | undefined> => {
    const blob = committed.get(path);
    const data = theirs?.data === undefined ? blob?.data : Buffer.from(theirs.data, 'base64');
    if (!data) return undefined;
    if ((blob ?? theirs)?.mode === 'link') return copyOf(data, 'link');
    const usual = theirs?.mode === 'executable' || blob?.mode === 0o755 ? 0o755 : 0o644;
    const present = tree.stat(path);
    const mode = present?.isFile() && (present.mode & 0o100) === (usual & 0o100) ? present.mode & 0o777 : usual;
    const { isFiltered, checkedOut } = conversionOf(path);
    const filter = ['cat-file', '--filters', `${commit}:${path}`];
    return copyOf(blob && isFiltered ? await readGitBytes(project.root, filter) : checkedOut(data), mode);
  };
  const targets: Target[] = [];
  for (const file of files) targets.push({ path: file.path, copy: await copyFor(file) });
  return targets;
}

/** What the files should hold. `base` is the commit that both sides' changes were made on. */
async function resolve(
  project: Project,
  ledger: FileLedger,
  parcel: Parcel,
  incoming: Incoming[],
  { base, to }: { base?: string; to?: string },
): Promise<Target[]> {
  if (incoming.length === 0) return [];
  const head = parcel.commits.head;
  // With later commits here, even a file that nobody has changed since must be merged with those.
  const [outdated, others] = [incoming.filter((each) => each.isOutdated), incoming.filter((each) => !each.isOutdated)];
  const [replacements, files, committed, tracked, conversionOf] = await Promise.all([
    readTheirs(project, outdated, to),
    readTheirs(project, others, head),
    readCommittedFiles(project, base, pathsOf(others)),
    base === to ? undefined : readCommittedFiles(project, to, pathsOf(others)),
    readConversions(project, pathsOf(others)),
  ]);
  const tree = new WorkTree(project.root);
  const label = `${parcel.machine} ${contentHash(String(parcel.sequence)).slice(0, 6)}`;
  const commonVersions = new Map<string, Buffer>();
  const settled: Target[] = [];
  const merging = files.filter((file, index) => {
    const { path, theirs, isContested } = others[index] as Incoming;
    const present = tree.read(path);
    const isIgnored = present && !isContested && !(tracked ?? committed).has(path);
    const common = theirs && ledger.commonVersion(path, theirs.version.seen, committed.get(path)?.object);
    if (common) commonVersions.set(path, conversionOf(path).checkedOut(common));
    if (present?.data.includes(`>>>>>>> ${label}`)) settled.push({ path, copy: present, conflict: 'lines' });
    else if (isIgnored && !file.copy?.data.equals(present.data))
      settled.push({ path, copy: present, conflict: 'whole' });
    else if (present && !isContested && base === to) settled.push(file);
    else return true;
    return false;
  });
  const merged = await mergeWork(project, { commit: base, label, files: merging, commonVersions });
  const sent = new Map(merging.map(({ path, copy }) => [path, copy]));
  const withMode = (target: Target): Target => {
    const { path, renamedFrom: name = path, copy, conflict } = target;
    const mode = mergeModes(committed.get(name)?.mode, tree.read(path), sent.get(name));
    return copy && mode && conflict !== 'whole' ? { ...target, copy: copyOf(copy.data, mode) } : target;
  };
  return [...replacements, ...settled, ...merged.map(withMode)];
}

/** Merging goes by the bytes alone, and would drop one side's `chmod`. */
function mergeModes(base: number | 'link' | undefined, ours?: Copy, theirs?: Copy): number | undefined {
  const [here, there] = [ours?.content.mode, theirs?.content.mode];
  if (typeof here !== 'number' || typeof there !== 'number') return undefined;
  return Boolean(here & 0o100) === (base === 0o755) ? there : here;
}

/** A folder or a file in the way of another holds work of this machine's, which stays. */
async function write(project: Project, targets: Target[], brought: Brought): Promise<void> {
  const planned = await planFiles(project.root, targets);
  const leaving = new Set(pathsOf(targets.filter(({ copy }) => !copy)));
  const blocked = new Set(planned.flatMap(({ path, clearsWayFor }) => (leaving.has(path) ? [] : (clearsWayFor ?? []))));
  const changes = await planFiles(
    project.root,
    targets.filter(({ path }) => !blocked.has(path)),
  );
  await applyFiles(project.root, changes);
  brought.changes.push(...changes);
  brought.conflicts.push(...targets.filter(({ conflict }) => conflict));
  for (const path of blocked) brought.conflicts.push({ path, conflict: 'whole' });
}

export async function bringFiles(
  project: Project,
  ledger: FileLedger,
  parcel: Parcel,
  move: Move,
  incoming: Incoming[],
): Promise<Brought> {
  const brought: Brought = { changes: [], conflicts: [] };
  const { head } = parcel.commits;
  const early = incoming.filter(({ isInTheWay }) => isInTheWay);
  const merged = await resolve(project, ledger, parcel, early, { base: move.from.commit, to: move.to });
  // Git moves past a changed file if the index already has the new commit's version, but not past one that it lacks.
  const staying = await readCommittedFiles(project, move.to, pathsOf(early));
  const aside = merged.filter(({ path, renamedFrom }) => !renamedFrom && !staying.has(path));
  await write(
    project,
    merged.map((target) => (aside.includes(target) ? { path: target.path } : target)),
    brought,
  );
  try {
    if (early.length > 0) {
      const reset = ['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul', move.to ?? ''];
      await gitUnattended(project.root, reset, { input: pathsOf(early).join('\0'), isPatient: true });
    }
    await makeMove(project, move);
  } finally {
    await write(project, aside, brought);
  }
  const moved = { ...project };
  const late = incoming.filter(({ isInTheWay }) => !isInTheWay);
  await write(moved, await resolve(moved, ledger, parcel, late, { base: head, to: move.to }), brought);

  const news = parcel.files.filter(({ path, version }) => ledger.orderOf(path, version) !== 'known');
  const bases = await readCommittedFiles(moved, head, pathsOf(news.filter(({ data }) => data !== undefined)));
  for (const { path, version, data } of news) {
    ledger.take(path, version);
    if (data !== undefined) ledger.keepCopy(path, version.seen, Buffer.from(data, 'base64'), bases.get(path)?.object);
  }
  await ledger.save();
  return brought;
}
