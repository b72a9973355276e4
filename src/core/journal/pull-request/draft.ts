import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../../base/errors';
import { copiesOf, forkPoint, readBranches, readUnpushedCommits } from '../../base/git/branches';
import { isShallow } from '../../base/git/layout';
import { readHead } from '../../base/git/status';
import { contentHash } from '../../base/hash';
import { inEnglish } from '../../base/locale';
import { worktreeStorePath } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { locate } from '../../base/store/locate';
import { transact } from '../../base/store/transaction';
import { oneLine, shorten } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { cutOffHistory, describeUnknown, type History, historyBetween } from '../../task/history';
import { Redactor } from '../../task/redact';
import { readOpenTasks } from '../../task/tasks';
import { journalPath } from '../folder';
import { prepareJournal } from '../prepare';
import { decisionsOf } from '../report/decisions';
import { reversalsAmong } from '../report/reversals';
import { readStory, type Story } from '../report/story';
import { writeBody } from './body';
import { type Sent, sendPullRequest } from './gh';
import { readTestPlan } from './test-plan';

interface Proposal {
  branch: string;
  /** As the remote names it. */
  base: string;
  history: History;
}

const DRAFT = 'pr-body.md';
/** The hash of the text that Leftoff last drafted, and its branch. */
const DRAFTED = 'pr-body.origin';
const LONGEST_TITLE = 120;

interface DraftInput {
  title?: string;
  base?: string;
  fresh: boolean;
  draft: boolean;
  send: boolean;
  yes: boolean;
}

export interface Draft extends Partial<Sent> {
  branch: string;
  base: string;
  title: string;
  body: string;
  path: string;
  /** The body is a person's edit of a draft that the work has since overtaken. */
  isOutdated: boolean;
  /** Decisions that are not in the body, as a later one seems to take them back. */
  reversed: { text: string; by: string }[];
}

export async function draftPullRequest(input: DraftInput, context: Context): Promise<Outcome<Draft>> {
  const { project } = context;
  const { branch, base, history } = await readProposal(project, input.base);
  const story = await storyOf(context, branch);
  const sessions = story.rounds.flatMap(({ session }) => session ?? []);
  const redactor = new Redactor(context, story.tasks, sessions);
  const decided = decisionsOf(story).filter(({ isSuperseded }) => !isSuperseded);
  const reversals = reversalsAmong(decided);
  const decisions = decided.filter((decision) => !reversals.has(decision));
  const written = await inEnglish(async () =>
    writeBody({ story, decisions, history, checks: await readTestPlan(project, story) }, redactor),
  );
  const reversed = [...reversals].map(([{ text }, later]) => ({ text, by: later.text }));
  const { body, remark, isOutdated = false } = await keepDraft(project, branch, written, input.fresh, redactor);
  const named = input.title ?? story.tasks[0]?.goal ?? history.commits[0]?.subject ?? branch;
  const title = shorten(oneLine(redactor.text(named)), LONGEST_TITLE);
  const data = { branch, base, title, body, path: journalPath(project, DRAFT), isOutdated, reversed };
  const isUnpushed = (await readUnpushedCommits(project)).length > 0;
  const remarks = [
    ...reversed.map(({ text, by }) => t`"${text}" is left out, as "${by}" seems to reverse it.`),
    remark,
    describeUnknown(history),
    isUnpushed && t`${branch} has commits that are not pushed, and Leftoff pushes nothing.`,
  ];
  const withRemarks = (...lines: string[]): string => [...lines, ...remarks].filter(Boolean).join('\n');

  if (!input.send && !input.yes) {
    const advice = t`The draft is in ${journalPath(project, DRAFT)}, where you can edit it. "leftoff log pr --send" sends it with gh.`;
    return { data, text: withRemarks(`# ${title}\n\n${body}`, advice) };
  }
  if (history.commits.length === 0 && !history.unknown)
    throw new LeftoffError('refused', t`${branch} has no commit that ${base} lacks.`);
  if (!input.yes) {
    throw new ConfirmationNeeded(
      withRemarks(
        t`This runs gh to open the pull request "${title}" from ${branch} into ${base}, with the text of ${journalPath(project, DRAFT)}.`,
        t`If the branch has an open one, its description is replaced, with any edits that others made to it.`,
      ),
    );
  }
  const isGiven = { title: Boolean(input.title), base: Boolean(input.base) };
  const bodyFile = locate(project, journalPath(project, DRAFT));
  const sent = await sendPullRequest(project.root, { base, title, bodyFile, isDraft: input.draft, isGiven });
  const done = sent.action === 'created' ? t`Opened ${sent.url}` : t`Updated ${sent.url}`;
  return { data: { ...data, ...sent }, text: withRemarks(done) };
}

/** The branch's own rounds and tasks, wherever they have been moved. Its active task comes first. */
async function storyOf(context: Context, branch: string): Promise<Story> {
  const [story, { active }] = await Promise.all([
    readStory(context, { allBranches: false }),
    readOpenTasks(context.project),
  ]);
  const isOwn = (each: { branch?: string }): boolean => each.branch === branch;
  const others = story.tasks.filter((task) => isOwn(task) && task.id !== active?.id);
  // A checkpoint repeats its rounds, and also what they have since reversed.
  return { rounds: story.rounds.filter(isOwn), checkpoints: [], tasks: [...(active ? [active] : []), ...others] };
}

/** An edited draft stands until a fresh one is asked for or the branch changes, and is then put aside. */
async function keepDraft(
  project: Project,
  branch: string,
  written: string,
  isFresh: boolean,
  redactor: Redactor,
): Promise<{ body: string; remark?: string; isOutdated?: boolean }> {
  await prepareJournal(project);
  return transact(project, (transaction) => {
    const stored = transaction.read(journalPath(project, DRAFT)) ?? '';
    const [hash, itsBranch] = transaction.read(worktreeStorePath(project, DRAFTED))?.split(' ') ?? [];
    const isEdited = stored.trim() !== '' && contentHash(stored) !== hash;
    if (isEdited && itsBranch === contentHash(branch) && !isFresh) {
      const body = redactor.text(stored);
      transaction.write(journalPath(project, DRAFT), body);
      const isOutdated = contentHash(maskSecrets(written)) !== hash;
      const remark = isOutdated
        ? t`The draft has been edited, so it was kept, but it lacks the work done since. --fresh writes a new one.`
        : t`The draft has been edited, so it was kept. --fresh writes a new one.`;
      return { body, remark, isOutdated };
    }
    const aside = `${journalPath(project)}/pr-body.${contentHash(stored).slice(0, 8)}.md`;
    if (isEdited) transaction.copy(aside, stored);
    const body = maskSecrets(written);
    transaction.write(journalPath(project, DRAFT), body);
    transaction.write(worktreeStorePath(project, DRAFTED), `${contentHash(body)} ${contentHash(branch)}`);
    return { body, remark: isEdited ? t`The draft that was there is now ${aside}.` : undefined };
  });
}

/** The branch that a pull request would come from, and what it adds to its base. */
async function readProposal(project: Project, givenBase?: string): Promise<Proposal> {
  if (!project.git) throw new LeftoffError('bad-input', t`${project.root} is not a git repository.`);
  const [{ branch, commit }, { all, base: usual }] = await Promise.all([readHead(project), readBranches(project)]);
  if (!branch) throw new LeftoffError('refused', t`HEAD is detached. Switch to the branch of the pull request.`);
  const [base, defaultBranch] = [givenBase ?? usual?.name, usual?.name].map((name) => name?.replace(/^origin\//, ''));
  if (branch === defaultBranch || /^(main|master)$/i.test(branch)) {
    throw new LeftoffError('refused', t`${branch} is the default branch. A pull request comes from another one.`);
  }
  if (!base) throw new LeftoffError('bad-input', t`No default branch was found. Name the target with --base.`);
  if (base === branch) throw new LeftoffError('bad-input', t`${branch} cannot be merged into itself.`);
  const bases = copiesOf(all, base);
  const fork = commit && (await forkPoint(project, commit, bases));
  // Such a clone usually has just the one branch.
  if (!fork && isShallow(project.git)) return { branch, base, history: cutOffHistory(base) };
  if (bases.length === 0) throw new LeftoffError('bad-input', t`There is no branch named ${base}.`);
  if (!fork) throw new LeftoffError('bad-input', t`${branch} and ${base} have no commit in common.`);
  return { branch, base, history: await historyBetween(project, fork, commit, base) };
}
