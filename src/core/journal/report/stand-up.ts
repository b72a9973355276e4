/** What was done, decided and blocked since some time, by branch. */
import { t } from '@vscode/l10n';
import { describeCommit } from '../../base/git/history';
import { tryGit } from '../../base/git/run';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { oneLine, shorten } from '../../base/text';
import type { Context } from '../../operation';
import { liveItems } from '../../task/item';
import { readStamp } from '../../task/records';
import type { Task } from '../../task/tasks';
import { FROM_TASK, TEST_RUN } from '../live-sessions/closed-round';
import { readBranchCommits, type ToldCommit } from './commits';
import { decisionsOf, withReason } from './decisions';
import { type BranchUpdate, LISTS, standUpOutline } from './stand-up-outline';
import { readStory, type ToldRound } from './story';

export async function standUp(context: Context, since: Date, withInput: boolean): Promise<BranchUpdate[]> {
  const [story, commits] = await Promise.all([
    readStory(context, { allBranches: true, since, withInput }),
    ownCommits(context.project, since),
  ]);
  const updates = new Map<string | undefined, Record<(typeof LISTS)[number], Set<string>>>();
  const add = (branch: string | undefined, list: (typeof LISTS)[number], text = ''): void => {
    if (!text) return;
    const update = updates.get(branch) ?? (Object.fromEntries(LISTS.map((name) => [name, new Set()])) as never);
    updates.set(branch, update);
    update[list].add(oneLine(text));
  };
  const lastRounds = new Map<string | undefined, ToldRound>();
  for (const round of story.rounds) {
    const { branch, status, input, summary } = round;
    if (round.isOpen && status === 'IN_PROGRESS' && !summary) continue;
    if (status === 'INTERRUPTED') {
      // One that changed nothing is no news once the work has gone on.
      if (round.handoff.files || round === story.rounds.findLast((other) => other.branch === branch))
        add(branch, 'in_progress', describeInterrupted(round));
      continue;
    }
    lastRounds.set(branch, round);
    add(branch, status === 'DONE' ? 'done' : 'in_progress', [input, summary].filter(Boolean).join(' — '));
  }
  for (const commit of commits) add(commit.branch, 'commits', describeCommit(commit));
  for (const decision of decisionsOf(story)) {
    if (decision.time >= since.getTime() && !decision.isSuperseded)
      add(decision.branch, 'decided', withReason(decision));
  }
  // Only a branch's last round says how it stands: an earlier blocker has been cleared.
  for (const [branch, { status, summary, handoff }] of lastRounds) {
    const state = handoff.state?.split('\n').filter((line) => !TEST_RUN.test(line));
    if (status === 'BLOCKED') add(branch, 'blocked', state?.join(' ') || summary || t`No reason was recorded.`);
    if (status !== 'DONE' && !handoff.next?.endsWith(FROM_TASK)) add(branch, 'next', handoff.next);
  }
  for (const task of story.tasks) {
    const { branch, goal, items, record } = task;
    for (const step of tickedSince(task, since)) add(branch, 'done', step);
    if (record?.finished) {
      if (goal && new Date(record.finished) >= since) add(branch, 'done', t`Finished the task: ${goal}`);
      continue;
    }
    for (const { text, blocker } of liveItems(items, 'risk')) if (blocker) add(branch, 'blocked', text);
    if (updates.has(branch)) add(branch, 'next', liveItems(items, 'step')[0]?.text);
  }
  return [...updates].map(([branch = null, lists]) => ({
    branch,
    ...(Object.fromEntries(LISTS.map((name) => [name, [...lists[name]]])) as Omit<BranchUpdate, 'branch'>),
  }));
}

function describeInterrupted({ input, summary, handoff }: ToldRound): string {
  const files = handoff.files?.split('\n').filter((line) => line && !/[:：]$/.test(line));
  return [input, t`Interrupted: ${summary}`, files?.join('; ')].filter(Boolean).join(' — ');
}

/** A step that was ticked by hand has no time, so it counts only if it was also added in the period. */
function tickedSince({ items, document, record }: Task, since: Date): string[] {
  return items.flatMap(({ kind, done, id, text }) => {
    if (kind !== 'step' || !done) return [];
    const stamp = readStamp(document.meta, id);
    return Date.parse(stamp?.changed ?? stamp?.at ?? record?.started ?? '') >= since.getTime() ? text : [];
  });
}

async function ownCommits(project: Project, since: Date): Promise<ToldCommit[]> {
  const identity = project.git && (await tryGit(project.root, ['var', 'GIT_AUTHOR_IDENT']));
  const address = /<.+>/.exec(identity ?? '')?.[0];
  return address ? readBranchCommits(project, '--branches', since, ['--fixed-strings', `--author=${address}`]) : [];
}

export function describeStandUp(updates: BranchUpdate[], since: Date): string {
  const { title, sections } = standUpOutline(updates, since);
  if (sections.length === 0) return title;
  const text = sections.flatMap(({ title, lists }) => [
    `\n## ${title}`,
    ...lists.flatMap(({ title, lines }) => [
      `${title}:`,
      // A secret that is cut in half would no longer be recognised.
      ...lines.map(({ text }) => `- ${shorten(maskSecrets(text), 240)}`),
    ]),
  ]);
  return [`# ${title}`, ...text].join('\n');
}
