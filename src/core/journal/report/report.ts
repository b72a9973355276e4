import { t } from '@vscode/l10n';
import { readHead } from '../../base/git/status';
import { maskSecrets } from '../../base/secrets/mask';
import { oneLine, padded, shorten } from '../../base/text';
import { zonedTime } from '../../base/time';
import type { Context, Outcome } from '../../operation';
import { parseSince } from '../../text/dates';
import { listJournalFiles } from '../files';
import { findJournal } from '../folder';
import { timeOf } from '../format/reader';
import { logNameFor } from '../log/names';
import { blocksOf, type StoredBlock } from './blocks';
import { type Counts, countRounds } from './counts';
import { type Listing, listBlocks, type ReportedRound } from './listing';
import type { BranchUpdate } from './stand-up-outline';

const LABEL_COLUMNS = 16;

interface ReportInput {
  rounds: boolean;
  allBranches: boolean;
  withInput: boolean;
  since?: string;
}

export interface Report extends Partial<Counts & Listing> {
  started: boolean;
  since?: string;
  stand_up?: BranchUpdate[];
}

export async function report(input: ReportInput, context: Context): Promise<Outcome<Report>> {
  const since = input.since ? parseSince(input.since, context.now) : undefined;
  const figures = await readFigures(input, context, since);
  if (!since) return figures;
  const { describeStandUp, standUp } = await import('./stand-up');
  const updates = await standUp(context, since, input.withInput);
  return {
    data: { ...figures.data, since: zonedTime(since), stand_up: updates },
    text: describeStandUp(updates, since),
  };
}

async function readFigures(input: ReportInput, { project }: Context, since?: Date): Promise<Outcome<Report>> {
  const folder = findJournal(project);
  if (!folder) {
    return { data: { started: false }, text: t`There is no journal here. "leftoff agents install" starts one.` };
  }
  const logName = logNameFor(project, folder, await readHead(project));
  const files = listJournalFiles(project, folder);
  const isWide = input.allBranches || since !== undefined;
  const logs = files.filter(({ kind, name }) => (isWide ? kind === 'main' || kind === 'branch' : name === logName));
  const all = [...files.filter(({ kind }) => kind === 'archive'), ...logs].flatMap(blocksOf);
  const blocks = since ? blocksSince(all, since) : all;
  const counts = countRounds({ folder, logName, files, blocks });
  const text = describeCounts(counts, isWide);
  if (!input.rounds) return { data: { started: true, ...counts }, text };
  const listing = listBlocks(blocks, input.withInput);
  return {
    data: { started: true, ...counts, ...listing },
    get text() {
      return [text, '', ...listing.rounds.map(roundLine)].join('\n').trimEnd();
    },
  };
}

/** A checkpoint is as old as the round above it. */
function blocksSince(blocks: StoredBlock[], since: Date): StoredBlock[] {
  let time = 0;
  return blocks.filter((block) => {
    if (block.kind === 'round') time = timeOf(block.at()) ?? time;
    return block.kind === 'kept' || time >= since.getTime();
  });
}

function describeCounts(counts: Counts, isWide: boolean): string {
  const total = counts.rounds_total;
  const share = (amount: number): string =>
    total > 0
      ? `${`${Math.floor((amount * 100) / total)}%`.padStart(4)}  ${'█'.repeat(Math.ceil((amount * 20) / total))}`
      : '';
  const statuses: [string, number][] = [
    [t`Done`, counts.status_done],
    [t`In progress`, counts.status_in_progress],
    [t`Blocked`, counts.status_blocked],
    [t`Interrupted`, counts.status_interrupted],
  ];
  const unknown = statuses.reduce((rest, [, amount]) => rest - amount, total);
  if (unknown > 0) statuses.push([t`No status`, unknown]);
  const figure = (amount: number): string => String(amount).padStart(String(total).length);
  const rows: [string, string | null][] = [
    [t`Requests`, figure(total)],
    ...statuses.map(([name, amount]): [string, string] => [`  ${name}`, `${figure(amount)}  ${share(amount)}`]),
    [t`In the archive`, figure(counts.rounds_archive)],
    [t`Checkpoints`, figure(counts.checkpoints)],
    [t`Kept topics`, figure(counts.kept_topics)],
    [t`Lesson topics`, figure(counts.lessons_topics)],
    [t`Lesson signals`, counts.lessons_advisory],
    [t`First request`, counts.first_round_at],
    [t`Last request`, counts.last_round_at],
  ];

  const lines = rows.flatMap(([name, value]) => (value ? (padded(name, LABEL_COLUMNS) + value).trimEnd() : []));
  return [`# ${isWide ? t`The journal of all branches` : t`The journal of ${counts.branch}`}`, ...lines].join('\n');
}

function roundLine({ file, line, at, status, summary, input = '' }: ReportedRound): string {
  const text = [input.replace(/^```.*$/gm, ''), summary].map((part) => shorten(oneLine(maskSecrets(part)), 100));
  return [at, status.padEnd(11), `${file}:${line}`, text.filter(Boolean).join(' — ')].join('  ').trimEnd();
}
