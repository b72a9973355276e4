import { stashState } from '../base/git/stashes';
import { type GitStatus, readStatus } from '../base/git/status';
import { shownLanguage } from '../base/locale';
import type { Project } from '../base/project/project';
import type { Build } from '../base/project/settings';
import { CachedAnswer } from '../base/store/cache';
import type { Context } from '../operation';
import { readWorkspaceState } from '../task/leave-point';
import { readOpenTasks } from '../task/tasks';
import { keyOf, readDismissals } from './dismissals';
import type { Finding, Inspection, Rule, Severity } from './finding';
import { foreignWip } from './rules/foreign-wip';
import { gitOperation } from './rules/git-operation';
import { staleReference } from './rules/stale-reference';
import { stepMaybeDone } from './rules/step-maybe-done';
import { taskFiles } from './rules/task-files';
import { taskMaybeFinished } from './rules/task-maybe-finished';
import { uncommittedWork } from './rules/uncommitted-work';
import { unfinishedWork } from './rules/unfinished-work';
import { unverifiedClaim } from './rules/unverified-claim';
import { workspaceDrift } from './rules/workspace-drift';

const QUICK_RULES: Rule[] = [
  taskFiles,
  gitOperation,
  workspaceDrift,
  staleReference,
  unverifiedClaim,
  taskMaybeFinished,
  stepMaybeDone,
  foreignWip,
  unfinishedWork,
  uncommittedWork,
];

interface SlowRule {
  subject: string;
  applies(project: Project): Promise<boolean> | boolean;
  /** Whether the brief says that it has not run. By default it does. */
  isMissed?(status: GitStatus): boolean;
  load(): Promise<(inspection: Inspection) => Promise<Finding[]>>;
}

const SLOW_RULES: SlowRule[] = [
  {
    subject: 'imports',
    applies: (project) => Boolean(project.git),
    isMissed: ({ files }) => files.some(({ code }) => code === '??'),
    load: async () => (await import('./rules/untracked-import')).untrackedImport,
  },
  {
    subject: 'stashes',
    applies: async (project) => Boolean(await stashState(project)),
    load: async () => (await import('./rules/stale-stash')).staleStash,
  },
  {
    subject: 'builds',
    applies: (project) => Boolean(project.settings.builds?.length),
    load: async () => (await import('./builds/check-build')).staleBuild,
  },
];

const RANK: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export type KeyedFinding = Finding & { key: string };

interface CheckOptions {
  withDismissed?: boolean;
  /** Only for a check that the user asked for. */
  mayRunDocker?: boolean;
}

/** Runs every rule. The worst findings come first. */
export async function collectFindings(
  context: Context,
  { withDismissed, mayRunDocker }: CheckOptions = {},
): Promise<KeyedFinding[]> {
  const { project } = context;
  const runSlow = async (rule: SlowRule): Promise<Finding[]> =>
    (await rule.applies(project)) ? (await rule.load())({ ...context, mayRunDocker }) : [];
  const [cache, quick, memory, exposed, tests, ...slow] = await Promise.all([
    slowFindings(project),
    runQuick(context),
    // Upkeep, which has no place in the brief.
    import('./rules/work-memory').then(({ workMemory }) => workMemory(context)),
    import('./rules/private-files').then(({ privateFiles }) => privateFiles(project)),
    // The brief has a part for them.
    import('./rules/failed-tests').then(({ failedTests }) => failedTests(context)),
    ...SLOW_RULES.map(runSlow),
  ]);
  // The brief must not use what Docker said, as nothing here would tell when an image is rebuilt.
  const askedDocker = mayRunDocker && project.settings.builds?.some(({ image }) => image);
  if (project.isTrusted) (askedDocker ? lastDockerCheck(project) : cache).keep(slow.flat());
  return present(project, [...quick, ...tests, ...slow.flat(), ...memory, ...exposed], withDismissed);
}

/** For the brief: the slow rules count only if they last ran on the files as they are now. */
export async function collectQuickFindings(
  context: Context,
): Promise<{ findings: KeyedFinding[]; unchecked: string[] }> {
  const { project } = context;
  const [cache, quick] = await Promise.all([slowFindings(project), runQuick(context)]);
  const slow = cache.read();
  const unchecked = slow ? [] : (await missedSlowRules(project)).map(({ subject }) => subject);
  return { findings: present(project, [...quick, ...(slow ?? [])]), unchecked };
}

/** Docker is not asked again, so a finding about an image is the one that `check` last showed. */
export async function findByKey(context: Context, key: string): Promise<KeyedFinding | undefined> {
  const { project } = context;
  const fresh = await collectFindings(context, { withDismissed: true });
  return [...fresh, ...present(project, lastDockerCheck(project).read() ?? [], true)].find((each) => each.key === key);
}

function lastDockerCheck(project: Project): CachedAnswer<Finding[]> {
  return new CachedAnswer(project, 'last check with Docker', project.settings.builds ?? []);
}

async function runQuick(context: Context): Promise<Finding[]> {
  const situation = { ...context, tasks: await readOpenTasks(context.project) };
  return (await Promise.all(QUICK_RULES.map((rule) => rule(situation)))).flat();
}

async function missedSlowRules(project: Project): Promise<SlowRule[]> {
  const status = await readStatus(project);
  const applies = await Promise.all(SLOW_RULES.map((rule) => rule.applies(project)));
  return SLOW_RULES.filter((rule, index) => applies[index] && (rule.isMissed?.(status) ?? true));
}

async function slowFindings(project: Project): Promise<CachedAnswer<Finding[]>> {
  const { files } = await readStatus(project);
  const { builds = [] } = project.settings;
  const builtAt = async ({ output }: Build): Promise<number | undefined> =>
    output ? (await (await import('./builds/output')).readOutput(project.root, output))?.builtAt : undefined;
  const basis = await Promise.all([readWorkspaceState(project), stashState(project), ...builds.map(builtAt)]);
  return new CachedAnswer(project, `slow findings in ${shownLanguage()}`, [
    basis,
    files.map(({ code }) => code),
    builds,
  ]);
}

function present(project: Project, findings: Finding[], withDismissed = false): KeyedFinding[] {
  const dismissed = readDismissals(project);
  return findings
    .map((finding) => ({ ...finding, key: keyOf(finding, dismissed) }))
    .filter(({ key }) => withDismissed || !dismissed.has(key))
    .sort((a, b) => RANK[a.severity] - RANK[b.severity]);
}
