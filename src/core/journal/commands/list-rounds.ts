import { t } from '@vscode/l10n';
import { readHead } from '../../base/git/status';
import { oneLine, shellWord, shorten } from '../../base/text';
import { wholeNumber } from '../../base/whole-number';
import { agentLabel } from '../../clients/clients';
import type { Context, Outcome } from '../../operation';
import { withoutPrompts } from '../report/prompts';
import { journalOfBranch, type ListedRound } from '../rounds';

interface RoundsPage {
  /** Newest first. The first page begins with the open rounds, which count towards neither limit nor total. */
  rounds: ListedRound[];
  total: number;
  /** The `skip` of the next page, if there is one. */
  next?: number;
}

interface RoundsInput {
  limit?: string;
  skip?: string;
  branch?: string;
  withInput: boolean;
}

export async function listRounds(input: RoundsInput, context: Context): Promise<Outcome<RoundsPage>> {
  const { project } = context;
  const [limit, skip] = [wholeNumber('--limit', input.limit ?? 20, 0), wholeNumber('--skip', input.skip ?? 0, 0)];
  const head = input.branch ? { branch: input.branch } : await readHead(project);
  const journal = journalOfBranch(context, head);
  const found = journal ? [...(skip === 0 ? journal.openRounds() : []), ...journal.closedRounds(limit, skip)] : [];
  const rounds = input.withInput ? found : found.map((round) => withoutPrompts(round));
  const total = journal?.log.digest.rounds ?? 0;
  const next = skip + limit < total ? skip + limit : undefined;
  const ofBranch = input.branch ? ` --branch ${shellWord(input.branch)}` : '';
  const lines = rounds.map(roundLine);
  if (next) lines.push(t`${total - next} older: leftoff log rounds --skip ${next}` + ofBranch);
  return { data: { rounds, total, next }, text: lines.join('\n') || t`No round is recorded on this branch.` };
}

function roundLine({ number, isOpen, at, agent, status = 'IN_PROGRESS', input, summary }: ListedRound): string {
  const text = shorten(oneLine([input, summary].filter(Boolean).join(' — ')), 120);
  return [isOpen ? t`Open` : t`Round ${number}`, at, agentLabel(agent), status, text].join('  ').trimEnd();
}
