import { t } from '@vscode/l10n';
import { shortId } from '../../base/git/history';
import { readHead } from '../../base/git/status';
import { maskDeep, maskSecrets } from '../../base/secrets/mask';
import { oneLine, shorten } from '../../base/text';
import { agentLabel, isClientName } from '../../clients/clients';
import type { Context } from '../../operation';
import { readInterruptions } from '../../task/interruption-log';
import { COPIED_ID } from '../../task/item';
import type { Carried } from '../format/round';
import { describeInterruption } from '../live-sessions/closed-round';
import { readBranchCommits } from '../report/commits';
import { type Decision, decisionsOf } from '../report/decisions';
import { readStory, type Story, type StoryOptions, type ToldRound } from '../report/story';
import type { TimelineEntry } from './model';

type Details = [label: string, text: string | undefined][];
type Carrier = (carried: Carried | undefined) => Details;

/** Newest first, and masked. */
export async function readEntries(context: Context, options: StoryOptions): Promise<TimelineEntry[]> {
  const { project } = context;
  const [all, { branch }] = await Promise.all([readStory(context, options), readHead(project)]);
  const isInScope = (task: { branch?: string }): boolean =>
    options.allBranches || !task.branch || task.branch === branch;
  const carry = carrier(all);
  const entries = [
    ...all.rounds.map((round) => roundEntry(round, carry)),
    ...decisionsOf({ ...all, tasks: all.tasks.filter(isInScope) }).map(decisionEntry),
    ...all.checkpoints.map(({ heading, prose, time, branch, path, line, ...carried }): TimelineEntry => {
      const details = filled([[t`Summary`, prose], ...carry(carried)]);
      return {
        kind: 'checkpoint',
        title: t`Checkpoint`,
        tag: heading.replace(/^Checkpoint\W*|[)）]$/g, '') || heading,
        time,
        branch,
        path,
        line,
        details,
      };
    }),
    ...readInterruptions(project).map(
      ({ time, reason, path, line }): TimelineEntry => ({
        kind: 'pause',
        time,
        title: reason || t`Paused`,
        path,
        line,
      }),
    ),
  ];
  const began = entries.reduce((first, { time }) => Math.min(first, time || first), context.now.getTime());
  const tips = options.allBranches ? '--branches' : branch ? `refs/heads/${branch}` : 'HEAD';
  for (const { id, subject, ...rest } of await readBranchCommits(project, tips, new Date(began))) {
    entries.push({ kind: 'commit', title: subject, tag: shortId(id), ...rest });
  }
  return maskDeep(entries.sort((a, b) => a.time - b.time).reverse());
}

function roundEntry(round: ToldRound, carry: Carrier): TimelineEntry {
  const { time, branch, path, line, status, summary, handoff } = round;
  const [title = '', ...rest] = summary.split('\n');
  const request = round.input && shorten(oneLine(maskSecrets(round.input)), 200);
  const stopped = status === 'INTERRUPTED' ? describeInterruption(round.reason) : undefined;
  const details = filled([
    [t`Request`, request === round.input ? '' : round.input],
    [t`Summary`, rest.length > 0 ? summary : ''],
    ...round.segments.map(({ time: clock, text }): Details[number] => [clock ?? t`Note`, text]),
    [t`Reply`, round.reply === summary ? '' : round.reply],
    [t`State`, handoff.state],
    [t`Done when`, handoff.doneWhen],
    [t`Next`, handoff.next],
    ...carry(round.sessionHandoff && { ...round.sessionHandoff, decisions: [] }),
    [t`Files`, handoff.files],
    [t`Workspace`, handoff.workspace],
    [t`Kept as`, round.topic],
  ]);
  return {
    kind: 'round',
    title: request || title || (round.isOpen ? t`Not finished yet` : t`No summary`),
    tag: round.isOpen ? undefined : `#${round.number}`,
    agent: agentLabel(round.agent),
    note: [request && title, stopped !== title && stopped].filter(Boolean).join(' · ') || undefined,
    ...{ time, branch, path, line, status, details },
  };
}

function decisionEntry({ text, why, insteadOf, agent = '', isInTask, topic, ...rest }: Decision): TimelineEntry {
  return {
    kind: 'decision',
    title: text,
    note: why && t`Why: ${why}`,
    agent: isClientName(agent) ? agentLabel(agent) : undefined,
    details: filled([[t`Instead of`, insteadOf]]),
    ...rest,
  };
}

/** Copies of a task's items are shown as the task sees them now: marked if superseded, and not at all if forgotten. */
function carrier({ tasks }: Story): Carrier {
  const items = new Map(tasks.flatMap((task) => task.items.map((item) => [item.id, item] as const)));
  const list = (texts: string[] = []): string =>
    texts
      .flatMap((copy) => {
        const id = COPIED_ID.exec(copy)?.[1];
        if (id && !items.has(id)) return [];
        const text = copy.replace(COPIED_ID, '');
        return `• ${id && items.get(id)?.superseded ? t`${text} (superseded)` : text}`;
      })
      .join('\n');
  return (carried) =>
    carried
      ? [
          [t`Decisions`, list(carried.decisions)],
          [t`Open questions`, list(carried.openQuestions)],
          [t`Failed attempts`, list(carried.failedAttempts)],
        ]
      : [];
}

function filled(details: Details): TimelineEntry['details'] {
  return details.filter((detail): detail is [string, string] => Boolean(detail[1]));
}
