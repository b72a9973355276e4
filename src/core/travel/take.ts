/** Takes one parcel in. What it has done is noted last, so a run that was cut off is done again. */
import { t } from '@vscode/l10n';
import { LeftoffError, messageOf } from '../base/errors';
import { shortId } from '../base/git/history';
import { pathsOf } from '../base/paths';
import { type Term, term } from '../base/terms';
import { listSome, padded } from '../base/text';
import { ago } from '../base/time';
import { type Context, lookAgain } from '../operation';
import { capture } from '../snapshots/capture';
import { describeSkipped, section } from '../snapshots/describe';
import { conflictLines, keepResult } from '../snapshots/restore';
import { keepParcel, keepState } from '../snapshots/take';
import { lookAtWorkspace, replaceTrail } from '../task/leave-point';
import { advanceOthers, keepCommits, type Meeting, type Move, planMove } from './branches';
import { type Clone, saveClone, type Taken } from './clone';
import { receiveCommits, refreshRemoteBranches } from './commits';
import { bringFiles, type Incoming, planIncoming, readTheirs } from './files/bring';
import { FileLedger } from './files/ledger';
import { printSwapper } from './files/prints';
import { listUncommitted } from './files/uncommitted';
import type { Parcel, ParcelTask } from './parcel';
import { bringStory } from './story';
import { bringTasks, previewTasks } from './tasks/bring';
import type { Delivery } from './waiting';

/** All of it comes, or only its tasks and sessions: as it is on another branch, or a later parcel includes its work. */
export type Role = 'work' | 'tasks' | 'included';

interface Plan {
  /** What happens, for a person. */
  lines: string[];
  move?: Move;
  /** Missing while the files cannot come. */
  files?: { ledger: FileLedger; incoming: Incoming[] };
}

interface Result {
  lines: string[];
  files: string[];
  conflicts: string[];
  undo?: string;
  needsAttention: boolean;
}

async function plan(context: Context, clone: Clone, { sender, parcel }: Delivery, role: Role): Promise<Plan> {
  const { project, now } = context;
  const { machine, commits } = parcel;
  const tasks = (await previewTasks(context, clone, parcel.tasks)).map((line) => `${padded(term('task'), 9)} ${line}`);
  const heading = t`From ${machine}, pushed ${ago(parcel.at, now)} on ${commits.branch ?? 'HEAD'}:`;
  if (role !== 'work') {
    const hint = role === 'tasks' ? [t`For its branch and files: leftoff pull --from ${sender.slice(0, 8)}`] : [];
    return { lines: section(heading, [...tasks, ...hint]) };
  }
  await receiveCommits(context, parcel);
  const move = await planMove(context, commits);
  if (move.relation === 'diverged') return { lines: section(heading, [...tasks, describeDivergence(move)]), move };
  const ledger = new FileLedger(project, clone);
  const incoming = await planIncoming(project, ledger, parcel, move);
  const own = await describeOwnFiles(context, parcel, move, incoming);
  const lines = [...describeMove(move), ...own, ...tasks, ...incoming.map(describeIncoming)];
  const behind = describeSkipped(parcel.behind, t`These stayed on ${machine}:`);
  return {
    lines: [
      ...section(heading, lines.length > 0 ? lines : [t`Its tasks and files hold nothing new for this clone.`], 200),
      ...behind,
    ],
    move,
    files: { ledger, incoming },
  };
}

function describeMove({ branch, from, to, relation, ours, theirs = '' }: Move): string[] {
  const [name, id] = [branch ?? 'HEAD', shortId(theirs)];
  if (!branch && from.branch) return [t`switch to commit ${id}, on no branch`];
  return [
    ...(relation === 'behind' ? [ours ? t`move ${name} forward to ${id}` : t`create ${name} at ${id}`] : []),
    ...(branch === from.branch || (from.commit && !to) ? [] : [t`switch to ${name}`]),
    ...(relation === 'ahead' ? [t`keep the later commits that ${name} has here`] : []),
  ];
}

/** Git takes uncommitted files along to another branch, where they would pass for part of its work. */
async function describeOwnFiles(
  { project }: Context,
  { files }: Parcel,
  move: Move,
  incoming: Incoming[],
): Promise<string[]> {
  if (move.branch === move.from.branch) return [];
  const theirs = new Set(pathsOf([...incoming, ...files.filter(({ version }) => version.hash)]));
  const own = [...(await listUncommitted(project)).travelling.keys()].filter((path) => !theirs.has(path));
  return own.length > 0 ? [t`take along what is uncommitted here: ${listSome(own, 8)}`] : [];
}

function describeDivergence({ branch = 'HEAD', theirs = '' }: Move): string {
  const id = shortId(theirs);
  return t`${branch} has diverged: each machine has commits that the other lacks. It stays as it is, and the uncommitted files wait. On ${branch}, run git merge ${id} or git rebase ${id}, and pull again.`;
}

function describeIncoming({ path, theirs, isContested, isGone }: Incoming): string {
  const line = (action: Term, note = ''): string => `${padded(term(action), 9)} ${path}${note}`;
  if (isContested) return line('merge', isGone ? t` (deleted there, and changed here)` : '');
  if (isGone) return line('delete');
  return theirs?.data === undefined ? line('restore', t` (to what is committed)`) : line('write');
}

export async function previewDelivery(
  context: Context,
  clone: Clone,
  delivery: Delivery,
  role: Role,
): Promise<string[]> {
  return (await plan(context, clone, delivery, role)).lines;
}

export async function takeDelivery(context: Context, clone: Clone, delivery: Delivery, role: Role): Promise<Result> {
  const { sender, commit, parcel } = delivery;
  const { branch, head } = parcel.commits;
  const { lines, move, files } = await plan(context, clone, delivery, role);
  if (files) await refreshRemoteBranches(context, parcel.commits);
  // From here on nothing is cancelled halfway.
  context.signal?.throwIfAborted();
  await saveClone(context.project, clone);
  const undo = await keepPresent(context, pathsOf(files?.incoming ?? []));
  const result: Result = { lines, files: [], conflicts: [], undo, needsAttention: Boolean(move && !files) };
  try {
    if (move && files) await bringWork(context, parcel, move, files, result);
    else if (move) {
      await keepCommits(context.project, move);
      if (parcel.files.some(({ version }) => version.hash)) lines.push(await keepTheirFiles(context, parcel));
    }
    const staying = move ? await advanceOthers(lookAgain(context), parcel.commits) : [];
    for (const { branch = '', theirs = '' } of staying)
      lines.push(t`${branch} stays as it is. The other machine has it at ${shortId(theirs)}, which you can merge.`);
    const unreached = move && !files ? [move, ...staying] : staying;

    const arrived = lookAgain(context);
    const { project } = arrived;
    const { tasks, story }: Pick<Parcel, 'tasks' | 'story'> = withOwnPrints(arrived, parcel);
    const workspace = files && (await lookAtWorkspace(arrived));
    await bringStory(arrived, clone, story, { branch, commit: head });
    const id = parcel.activeTask;
    const { conflicts, notes } = await bringTasks(
      arrived,
      clone,
      tasks.map((task) => withoutWorkOn(unreached, task)),
      id && workspace ? { id, workspace } : undefined,
    );
    if (workspace) {
      const left = tasks.find((task) => task.id === id)?.position?.left;
      replaceTrail(project, id, { ...workspace.point, at: left?.at ?? parcel.at, commit: head, places: story.places });
      await keepResult(project, [undo]);
    }
    lines.push(...section(t`Changed on both machines. Keep one wording, and forget the other:`, conflicts), ...notes);
    result.needsAttention ||= conflicts.length > 0;
  } catch (error) {
    const advice = t`The pull stopped there, and can be run again. Snapshot ${undo} has the uncommitted work as it was.`;
    throw new LeftoffError('failed', `${messageOf(error)}\n${advice}`, { cause: error });
  }
  const work: Taken['work'] = files || role === 'included' ? 'brought' : move ? 'waiting' : 'passed';
  clone.history.taken[sender] = { sequence: parcel.sequence, commit, work };
  await saveClone(context.project, clone);
  return result;
}

async function bringWork(
  context: Context,
  parcel: Parcel,
  move: Move,
  files: NonNullable<Plan['files']>,
  result: Result,
): Promise<void> {
  const { changes, conflicts } = await bringFiles(context.project, files.ledger, parcel, move, files.incoming);
  Object.assign(result, {
    files: pathsOf(changes),
    conflicts: pathsOf(conflicts),
    needsAttention: conflicts.length > 0,
  });
  if (conflicts.length > 0) result.lines.push(...conflictLines(conflicts), await keepTheirFiles(context, parcel));
}

function withOwnPrints({ project }: Context, { tasks, story, prints }: Parcel): Pick<Parcel, 'tasks' | 'story'> {
  const swap = printSwapper(project, prints);
  return {
    tasks: tasks.map((task) => ({ ...JSON.parse(swap(JSON.stringify(task))), text: task.text && swap(task.text) })),
    story: { ...story, tests: story.tests && swap(story.tests) },
  };
}

/** Commits and files that have yet to come would pass for lost ones. */
function withoutWorkOn(branches: Meeting[], task: ParcelTask): ParcelTask {
  const { position } = task;
  if (!position?.left || !branches.some(({ branch }) => branch === position.left?.branch)) return task;
  const { commit: _commit, files: _files, ...left } = position.left;
  return { ...task, position: { ...position, left } };
}

async function keepPresent({ project }: Context, paths: string[]): Promise<string> {
  const present = await capture(project, 'restore', paths);
  const atRisk = present.state.skipped.filter(({ path }) => paths.includes(path));
  if (atRisk.length > 0)
    throw new LeftoffError(
      'refused',
      describeSkipped(atRisk, t`Nothing was pulled, as no snapshot can keep these. Move them away first:`).join('\n'),
    );
  return keepState(project, present, 'restore');
}

/** For when they cannot all be merged. Returns a line that says how to get at them. */
async function keepTheirFiles({ project }: Context, { machine, commits, files }: Parcel): Promise<string> {
  const changed = files.flatMap((theirs) => (theirs.version.hash ? { path: theirs.path, theirs } : []));
  const targets = await readTheirs(project, changed);
  const entries = targets.map(({ path, copy }) => ({ path, content: copy?.content }));
  const state = { branch: commits.branch, commit: commits.head, files: entries, staged: [], tasks: [], skipped: [] };
  const copies = new Map(targets.flatMap(({ copy }) => (copy ? [[copy.content.hash, copy.data] as const] : [])));
  const id = await keepParcel(project, { state, copies });
  return t`Snapshot ${id} has the uncommitted files of ${machine}. To take one as it is: leftoff snapshot restore ${id} --exact --file <path>`;
}
