/** What resume prints. The parts stand in reading order; their ranks say what goes first when it is too long. */

import { t } from '@vscode/l10n';
import { readBranches, readUnpushedCommits, withoutRemote } from '../base/git/branches';
import { changesSince } from '../base/git/changes';
import { type Commit, describeCommit, readRecentCommits } from '../base/git/history';
import { type ChangedFile, type GitStatus, readStatus } from '../base/git/status';
import type { Project } from '../base/project/project';
import { term } from '../base/terms';
import { count, listAll, listSome } from '../base/text';
import { ago } from '../base/time';
import { backgroundLine } from '../brief/background';
import { fitBrief } from '../brief/budget';
import { type BriefPart, bullets, clip } from '../brief/part';
import type { Finding } from '../checks/finding';
import { collectQuickFindings } from '../checks/findings';
import { adviceOn } from '../checks/fix-command';
import { describeResult, isLongPast, readTestResults } from '../claims/run-result';
import { claimState } from '../claims/state';
import type { JournalParts } from '../journal/brief/parts';
import { usesJournal } from '../journal/folder';
import { existingStore, memoryFolders } from '../memory/folder';
import type { Context } from '../operation';
import { relatedPart } from '../search/related/brief-part';
import { pullRequestOf } from '../sessions/branch-links';
import { readTasksElsewhere } from '../task/elsewhere';
import { liveItems } from '../task/item';
import { branchTrail, leavePointOf } from '../task/leave-point';
import type { Place } from '../task/records';
import { readOpenTasks, type Task, titleOf } from '../task/tasks';
import { groupByReason, splitUncommitted } from '../work/uncommitted';
import { taskParts } from './brief-task';

const MAX_CLAIMS = 10;

/** Git then answers side by side, and not only once the rules get to ask. */
export function askGitEarly(project: Project): void {
  void readUnpushedCommits(project);
  void readTestResults(project).then(([run]) => run && changesSince(project, run.commit ?? ''));
}

export async function buildBrief(
  context: Context,
  places: Place[],
  commands: string[] = [],
  bytes = context.project.settings.briefBytes,
): Promise<string> {
  const { project, now } = context;
  const [{ active }, status, { findings, unchecked }, others, journal] = await Promise.all([
    readOpenTasks(project),
    readStatus(project),
    collectQuickFindings(context),
    otherTasks(context),
    fromJournal(context),
  ]);
  const finished = findings.filter(({ code }) => code === 'task-maybe-finished');
  const { suggestedGoal, ...earlier } = active?.goal
    ? {}
    : await (await import('../reconstruct/brief-parts')).reconstructionParts(context, active);
  const task = taskParts(context, active, findings, suggestedGoal);
  // The gist knows more about work with no task than git does, such as that it was tested.
  const news = findings.filter(
    (finding) =>
      !finding.isRoutine && !finished.includes(finding) && !(earlier.gist && finding.code === 'unfinished-work'),
  );
  const commitLine = (commit: Commit): string => `${clip(describeCommit(commit), 120)} (${ago(commit.at, now)})`;
  // Someone whose task may be over, or who wrote none, is best helped by what they did last.
  const leadsWithWork = finished.some(({ path }) => !active || path === active.path);
  const recent = bullets(
    t`Recent commits`,
    leadsWithWork ? 4 : 16,
    3,
    leadsWithWork || !active?.goal ? await readRecentCommits(project) : [],
    commitLine,
  );
  const closing = [
    unchecked.length > 0 && t`Not checked yet: ${listAll(unchecked.map(term))} (\`leftoff check\`).`,
    backgroundLine(),
  ];
  const parts: BriefPart[] = [
    plain(0, await header(context, active, status)),
    ...task.note,
    ...(journal?.request ?? []),
    ...(leadsWithWork ? [recent, bullets(t`This may be finished`, 4, 1, finished, findingLine)] : []),
    // The work at hand may belong to one of them, as when a branch was cut after its task began.
    ...(active ? [] : [bullets(t`Open elsewhere; to go on with one here`, 3, 3, others, String)]),
    ...Object.values(earlier),
    ...task.leading,
    bullets(t`What changed or no longer holds`, 4, 6, leadsWithWork ? news : [...news, ...finished], findingLine),
    ...(journal?.next ?? []),
    ...task.middle,
    bullets(t`Tests and verified claims`, 7, 2, await checkedLines(context, active), String),
    ...task.rest,
    ...(await memoryParts(context, active)),
    ...(journal?.history ?? []),
    ...(await handoffParts(context, active)),
    bullets(t`Uncommitted work`, 9, 3, await uncommittedLines(context, active, status, findings), String),
    bullets(t`Files you were in`, 10, 3, places, ({ path, line }) => `${clip(path)}:${line}`),
    ...(leadsWithWork ? [] : [recent]),
    bullets(t`Other tasks`, 11, 3, active ? others : [], String),
    ...(journal?.offers ?? []),
    relatedPart(context, active, status),
    bullets(t`Continue in an agent`, 5, Infinity, commands, String),
    plain(1, closing),
  ];
  return fitBrief(parts, bytes);
}

async function fromJournal(context: Context): Promise<JournalParts | undefined> {
  if (!usesJournal(context.project)) return undefined;
  const { journalParts } = await import('../journal/brief/parts');
  return journalParts(context, (await readOpenTasks(context.project)).active);
}

async function handoffParts(context: Context, task: Task | undefined): Promise<BriefPart[]> {
  return task && !task.record?.handoff ? [] : (await import('../handoff/brief-parts')).handoffParts(context, task);
}

async function memoryParts({ project }: Context, task: Task | undefined): Promise<BriefPart[]> {
  const topic = task?.record?.topic;
  const store = !task && existingStore(project);
  if (store) return [bullets(t`Work memory`, 11, 1, [store], (path) => `${clip(path)}: \`leftoff memory topics\``)];
  return topic ? [await (await import('../memory/task/brief-part')).pitfallPart(project, topic)] : [];
}

function plain(rank: number, lines: (string | false | undefined)[]): BriefPart {
  return { rank, essential: Infinity, entries: lines.flatMap((line) => (line ? () => line : [])) };
}

async function header(
  { project, now }: Context,
  task: Task | undefined,
  status: GitStatus,
): Promise<(string | false)[]> {
  const { base } = await readBranches(project);
  const { branch, commit } = status;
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
  const left = task ? leavePointOf(project, task) : branchTrail(project, status);
  const reason = task?.record?.pauseReason;
  const when = left && (task?.status === 'paused' ? t`Paused ${ago(left.at, now)}` : t`Left ${ago(left.at, now)}`);
  const since = when && (reason ? t`${when}: ${clip(reason, 200)}` : t`${when}.`);
  return [
    `# ${[clip(project.name, 100), place].filter(Boolean).join(' ')}`,
    [since, !task && t`No task is open here.`].filter(Boolean).join(' '),
    !project.isTrusted && t`The folder is not trusted, so nothing was checked against git.`,
  ];
}

function findingLine(finding: Finding): string {
  const { severity, message, path, line, item, code } = finding;
  const place = path && line && !item && code !== 'task-maybe-finished' ? ` (${clip(path)}:${line})` : '';
  return `${severity === 'info' ? '' : `**${term(severity)}**: `}${clip(message, 600)}${place}${adviceOn(finding)}`;
}

/** Claims in any other state are findings. */
async function checkedLines({ project, now }: Context, task: Task | undefined): Promise<string[]> {
  const lines: string[] = [];
  for (const run of (await readTestResults(project))
    .filter(({ passed }, index) => index === 0 || !passed)
    .slice(0, 3)) {
    if (!run.passed && (await isLongPast(project, run, now))) continue;
    lines.push(t`Tests ${await describeResult(project, run)} (${ago(run.at, now)}): \`${clip(run.command ?? '')}\``);
  }
  for (const claim of liveItems(task?.items ?? [], 'claim').slice(-MAX_CLAIMS)) {
    if (task && (await claimState(project, task, claim)) === 'verified') lines.push(t`Verified: ${clip(claim.text)}`);
  }
  return lines;
}

async function uncommittedLines(
  context: Context,
  task: Task | undefined,
  { files }: GitStatus,
  findings: Finding[],
): Promise<string[]> {
  const { own, foreign } = task ? await splitUncommitted(context, task) : { own: files, foreign: [] };
  const groups = [
    { files: own, whose: foreign.length > 0 ? t` of this task` : '' },
    ...groupByReason(foreign).map((group) => ({
      files: group.files,
      whose: t` ${group.reason}, so leave out of its commits`,
    })),
  ];
  const lines = groups
    .filter((group) => group.files.length > 0)
    .map(
      (group) =>
        t`${count(group.files.length, 'file')}${group.whose}: ${listSome(fileNames(context, group.files), 10)}`,
    );
  const unpushed = findings.filter(({ code, evidence }) => code === 'uncommitted-work' && evidence);
  return [...lines, ...unpushed.map(({ message }) => message)].map((line) => clip(line, 700));
}

/** One pitfall makes up to four files, whose long names would bury the work itself. */
function fileNames({ project }: Context, files: ChangedFile[]): string[] {
  const folder = memoryFolders(project).find((each) => files.some(({ path }) => path.startsWith(`${each}/`)));
  const work = files.filter(({ path }) => !folder || !path.startsWith(`${folder}/`));
  const names = work.map(({ path, state }) => `${path} (${term(state)})`);
  return folder ? [...names, `${folder}/ (${count(files.length - work.length, 'file')})`] : names;
}

async function otherTasks({ project }: Context): Promise<string[]> {
  const [{ all, active }, elsewhere] = await Promise.all([readOpenTasks(project), readTasksElsewhere(project)]);
  const line = (task: Task, place: string): string =>
    t`${clip(titleOf(task), 120)} (${clip(place)}): \`leftoff task switch ${task.id}\``;
  return [
    ...all
      .filter((task) => task !== active)
      .map((task) => line(task, task.branch ? t`on ${task.branch}` : t`also open`)),
    ...elsewhere.map((other) =>
      line(other.task, other.where === 'worktree' ? t`in ${other.root}` : t`its file is gone; the vault has it`),
    ),
  ];
}
