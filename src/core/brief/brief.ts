/** The one brief, for a person and for an agent. Its parts stand in reading order. */

import { t } from '@vscode/l10n';
import { readBranches, readUnpushedCommits, withoutRemote } from '../base/git/branches';
import { changesSince } from '../base/git/changes';
import { type GitStatus, readStatus } from '../base/git/status';
import { pathsOf } from '../base/paths';
import { neighbourRoots } from '../base/project/neighbours';
import type { Project } from '../base/project/project';
import { clip } from '../base/secrets/mask';
import { term } from '../base/terms';
import { listAll } from '../base/text';
import { ago } from '../base/time';
import type { Finding } from '../checks/finding';
import { collectQuickFindings } from '../checks/findings';
import { remediesOf } from '../checks/fix-command';
import { usesJournal } from '../journal/folder';
import { existingStore } from '../memory/folder';
import type { Context } from '../operation';
import { readTestResults } from '../task/claims/run-result';
import { readTasksElsewhere } from '../task/elsewhere';
import { branchTrail, leavePointOf } from '../task/leave-point';
import type { Place } from '../task/records';
import { cameAlongLine, readLeftBehind, readOpenTasks, type Task, titleOf } from '../task/tasks';
import { pullRequestOf } from '../transcripts/branch-links';
import { readConversation, type Work } from './conversation/conversation';
import type { JournalParts } from './parts/journal';
import { notesPart } from './parts/notes';
import { relatedPart } from './parts/related';
import { commitsPart, uncommittedPart } from './parts/repository';
import { namedAsUncommitted, sessionParts } from './parts/sessions';
import { taskParts } from './parts/task';
import { testsPart } from './parts/tests';
import { bytesTaken, fitParts } from './sections/budget';
import { type Brief, type BriefEntry, type BriefPart, part } from './sections/part';

/** What stands round the brief is another text for each reader. All leave it this much, so that all get the same brief. */
const FRAME = { bytes: 380, share: 0.1 };
/** The sessions are quoted in what the other parts leave, but get at least this share. */
const LEAST_QUOTED = 0.45;
const MOST_COMMAND_CHARACTERS = 300;

/** Git then answers side by side, and not only once the rules get to ask. */
export function askGitEarly(project: Project): void {
  void readUnpushedCommits(project);
  void readTestResults(project).then(([run]) => run && changesSince(project, run.commit ?? ''));
}

export interface Drafted {
  /** The session that it quotes. */
  work?: Work;
  /** The brief in `bytes`, of which the caller uses `frame` itself. */
  within(bytes: number, frame: number): Brief;
  /** With every entry. The sessions are still quoted, in `quotedBytes`. */
  whole(quotedBytes: number): Brief;
}

export async function draftBrief(context: Context, places: Place[] = []): Promise<Drafted> {
  const { project } = context;
  const { active } = await readOpenTasks(project);
  const checking = collectQuickFindings(context);
  // If it fails, it does so below.
  checking.catch(() => {});
  const journal = await fromJournal(context, active);
  const [conversation, status, { findings, unchecked }, others] = await Promise.all([
    readConversation(context, active, journal?.rounds),
    readStatus(project),
    checking,
    otherTasks(context),
  ]);
  const { work } = conversation;
  const uncommitted = pathsOf(status.files);
  const [title, notes, tests, memory, handoffs, dirty, commits] = await Promise.all([
    titleLine(context, status),
    notesPart(context, active, work),
    testsPart(context, active, work),
    memoryParts(context, active),
    handoffParts(context, active),
    uncommittedPart(context, active, status, namedAsUncommitted(work, uncommitted)),
    commitsPart(context, active, status, work),
  ]);
  const neighbours = active || !project.isTrusted ? [] : neighbourRoots(project.root);
  const nearby = neighbours.length > 0 ? [await (await import('./parts/nearby')).nearbyPart(neighbours)] : [];
  const branches = (await readBranches(project)).all.map(({ name }) => name);
  const task = taskParts(context, active, findings, work);
  const quote = sessionParts(context, conversation, { ...status, uncommitted, branches });
  // The brief has its own parts for work that no task holds.
  const news = findings.filter(({ isRoutine, code }) => !isRoutine && code !== 'unfinished-work');
  const skipped =
    unchecked.length > 0 ? [t`Not checked yet: ${listAll(unchecked.map(term))} (\`leftoff check\`).`] : [];
  const around = ({
    now = [],
    purpose = [],
    next = [],
    earlier = [],
  }: Partial<ReturnType<typeof quote>>): BriefPart[] => [
    part({ id: 'header', priority: 'always' }, headerLines(context, active, status), String),
    ...task.note,
    ...now,
    // The work at hand may belong to one of them, as when a branch was cut after its task began.
    part({ id: 'other-tasks', title: t`Other tasks`, priority: 'warnings', essential: 3 }, active ? [] : others, same),
    ...nearby,
    ...task.purpose,
    ...purpose,
    part(
      { id: 'findings', title: t`What changed or no longer holds`, priority: 'warnings', essential: 6 },
      news,
      findingEntry,
    ),
    tests,
    ...(journal?.next ?? []),
    ...task.next,
    ...next,
    ...notes,
    ...task.settled,
    ...task.background,
    ...earlier,
    ...memory,
    ...(journal?.settled ?? []),
    ...handoffs,
    dirty,
    commits,
    part(
      { id: 'places', title: t`Files you were in`, priority: 'settled', essential: 3 },
      places,
      ({ path, line }) => `${clip(path)}:${line}`,
    ),
    part(
      { id: 'other-tasks', title: t`Other tasks`, priority: 'background', essential: 3 },
      active ? others : [],
      same,
    ),
    relatedPart(context, active, [...(work?.ids ?? []), ...conversation.others.map(({ id }) => id)]),
    part({ id: 'unchecked', priority: 'always' }, skipped, String),
  ];
  const within = (bytes: number, frame: number): Brief => {
    const room =
      bytes - Math.max(frame, Math.min(FRAME.bytes, bytes * FRAME.share)) - Buffer.byteLength(`# ${title}\n`);
    const rest = around({});
    const fixed = bytesTaken(
      rest.filter(({ priority }) => priority === 'always' || priority === 'rules'),
      room,
    );
    const quoted = Math.max(room - bytesTaken(rest, room), (room - fixed) * LEAST_QUOTED);
    return { title, sections: fitParts(around(quote(quoted)), room) };
  };
  const whole = (quotedBytes: number): Brief => ({ title, sections: fitParts(around(quote(quotedBytes)), Infinity) });
  return { work, within, whole };
}

const same = (entry: BriefEntry): BriefEntry => entry;

async function fromJournal(context: Context, task: Task | undefined): Promise<JournalParts | undefined> {
  return usesJournal(context.project) ? (await import('./parts/journal')).journalParts(context, task) : undefined;
}

async function handoffParts(context: Context, task: Task | undefined): Promise<BriefPart[]> {
  return task && !task.record?.handoff ? [] : (await import('./parts/handoff')).handoffParts(context, task);
}

async function memoryParts({ project }: Context, task: Task | undefined): Promise<BriefPart[]> {
  const topic = task?.record?.topic;
  if (topic) return [await (await import('./parts/memory')).pitfallPart(project, topic)];
  const store = task ? undefined : existingStore(project);
  const entry = (path: string): BriefEntry => ({ text: clip(path), action: { command: 'leftoff memory topics' } });
  return [part({ id: 'memory', title: t`Work memory`, priority: 'background' }, store ? [store] : [], entry)];
}

async function titleLine({ project, now }: Context, { branch, commit }: GitStatus): Promise<string> {
  const { base } = await readBranches(project);
  const hasBase = base && branch && withoutRemote(base) !== branch;
  // The main branch has none, whatever a session that had left it by then opened.
  const request = branch && (hasBase || !base) ? pullRequestOf(project, branch, now) : undefined;
  const target = request?.base ?? (hasBase && base.name);
  const ties = [target && t`base ${clip(target, 100)}`, request && t`pull request ${clip(request.url)}`].filter(
    Boolean,
  );
  const place = branch
    ? t`on ${clip(branch, 100)}${ties.length > 0 ? ` (${ties.join(', ')})` : ''}`
    : commit && t`at a detached HEAD`;
  return [clip(project.name, 100), place].filter(Boolean).join(' ');
}

function headerLines({ project, now }: Context, task: Task | undefined, status: GitStatus): string[] {
  const left = task ? leavePointOf(project, task) : branchTrail(project, status);
  const reason = task?.record?.pauseReason;
  const when = left && (task?.status === 'paused' ? t`Paused ${ago(left.at, now)}` : t`Left ${ago(left.at, now)}`);
  const since = when && (reason ? t`${when}: ${clip(reason, 200)}` : t`${when}.`);
  return [
    [since, !task && t`No task is open here.`].filter(Boolean).join(' '),
    task?.cameAlong ? clip(cameAlongLine(task)) : '',
    project.isTrusted ? '' : t`The folder is not trusted, so nothing was checked against git.`,
  ].filter(Boolean);
}

function findingEntry(finding: Finding): BriefEntry {
  const { severity, message, path, line, item, code, fix, otherFix } = finding;
  const place = path && line && !item && code !== 'task-maybe-finished' ? ` (${clip(path)}:${line})` : '';
  const [remedy] = remediesOf(finding);
  return {
    ...(severity === 'info' ? {} : { label: term(severity), isUrgent: true }),
    text: clip(message, 600) + place,
    code,
    action: remedy && remedy.command.length < MOST_COMMAND_CHARACTERS ? { ...remedy, fix: fix ?? otherFix } : undefined,
  };
}

async function otherTasks({ project }: Context): Promise<BriefEntry[]> {
  const [{ all, active }, elsewhere] = await Promise.all([readOpenTasks(project), readTasksElsewhere(project)]);
  const leftBehind = await readLeftBehind(project);
  const offerToFinish = (task: Task): BriefEntry => ({
    text: t`${clip(titleOf(task), 120)} (left behind by later work; to go on with it: leftoff task switch ${task.id})`,
    action: {
      title: t`Finish it`,
      command: `leftoff finish --task ${task.id}`,
      fix: { operation: 'finish', input: { task: task.id } },
    },
  });
  const entry = (task: Task, place: string): BriefEntry => ({
    text: `${clip(titleOf(task), 120)} (${clip(place)})`,
    action: { command: `leftoff task switch ${task.id}`, fix: { operation: 'switchTask', input: { id: task.id } } },
  });
  return [
    ...all
      .filter((task) => task !== active)
      .map((task) =>
        leftBehind.includes(task)
          ? offerToFinish(task)
          : entry(task, task.branch ? t`on ${task.branch}` : t`also open`),
      ),
    ...elsewhere.map((other) =>
      entry(other.task, other.where === 'worktree' ? t`in ${other.root}` : t`its file or work tree is gone`),
    ),
  ];
}
