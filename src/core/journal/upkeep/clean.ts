import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../../base/errors';
import { readHead } from '../../base/git/status';
import { readOtherWorktrees } from '../../base/git/worktrees';
import { worktreeFolder } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { listFolder } from '../../base/store/read';
import { usualName } from '../../base/store/spelling';
import { listSome } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { listJournalFiles } from '../files';
import { isJournalInPlace, journalFile, journalPath, mirrorFolder, requireJournal } from '../folder';
import type { Round } from '../format/round';
import type { Journal } from '../journal';
import { isAlive, readAllSessions } from '../live-sessions/read';
import { readLogBytes } from '../log/bytes';
import { Log } from '../log/log';
import { handoffNameFor, logNameFor } from '../log/names';
import { isAbandoned, readOriginalOpenRounds } from '../log/original-open';
import { BranchJournal } from '../rounds';
import { rewriteFile, rewriteJournal } from './change';
import { BACKUP_FOLDER } from './keep/apply';
import { BACKUP_ENDING } from './migrate';

export interface Cleaning {
  rounds: number;
  /** From the root. */
  erased: string[];
  remaining: string[];
}

/** Without `only`, the name of one log, the whole journal is meant. */
interface Scope {
  project: Project;
  folder: string;
  only?: string;
}

export async function cleanLog(
  { all, yes }: { all: boolean; yes: boolean },
  context: Context,
): Promise<Outcome<Cleaning> & { rounds: Round[] }> {
  const { project } = context;
  const found = requireJournal(project);
  const only = all ? undefined : logNameFor(project, found, await readHead(project));
  if (!yes) throw new ConfirmationNeeded(describe(project, survey({ project, folder: found, only })));
  const others = await readOtherWorktrees(project);
  const rounds = listJournalFiles(project, found).flatMap(({ name }) =>
    !only || name === only ? new BranchJournal(context, found, name).closedRounds(Infinity) : [],
  );
  for (const name of only ? [only] : openLogs(project, found))
    rounds.push(...new BranchJournal(context, found, name).openRounds());
  const data = await rewriteJournal(context, (journal, folder) => {
    // The inbox would keep a copy of what is to be erased.
    if (journal.transaction.usesInbox && !isJournalInPlace(project))
      throw new LeftoffError(
        'failed',
        t`The journal in ${folder} cannot be erased from here. Run this again outside the sandbox.`,
      );
    const scope = { project, folder, only };
    const cleaning = survey(scope);
    for (const name of doomedFiles(scope, journal.now)) {
      const bytes = readLogBytes(journalFile(project, folder, name), { inAnyEncoding: true });
      rewriteFile(journal, { name, bytes }, undefined);
    }
    forgetRequests(journal, scope);
    journal.transaction.followUps.push(() => {
      // A link is removed, not followed.
      if (!only) rmSync(join(folder, BACKUP_FOLDER), { recursive: true, force: true });
      for (const root of [project.root, ...others])
        rmSync(worktreeFolder({ root }, 'cache'), { recursive: true, force: true });
    });
    return cleaning;
  });
  const copies = data.erased.map((path) => join(mirrorFolder(project), posix.basename(path)));
  const isCopyLeft = copies.some((copy) => existsSync(copy));
  const lines = [
    t`Erased requests: ${data.rounds}.`,
    isCopyLeft && t`The copy in ${mirrorFolder(project)} could not be erased. Run this again outside the sandbox.`,
    data.remaining.length > 0 && t`Still there: ${listSome(data.remaining, 8)}.`,
  ];
  return { data, rounds, text: lines.filter(Boolean).join('\n'), failed: isCopyLeft };
}

function openLogs(project: Project, folder: string): Set<string> {
  return new Set(
    readAllSessions(project).flatMap(({ round }) => (round ? logNameFor(project, folder, round.head) : [])),
  );
}

function survey({ project, folder, only }: Scope): Cleaning {
  const cleaning: Cleaning = { rounds: 0, erased: [], remaining: [] };
  for (const { name, path } of listJournalFiles(project, folder)) {
    const isMeant = !only || name === only;
    if (isMeant) cleaning.rounds += new Log(project, path).digest.rounds;
    cleaning[isMeant ? 'erased' : 'remaining'].push(journalPath(project, name));
  }
  return cleaning;
}

function describe(project: Project, { rounds, erased, remaining }: Cleaning): string {
  const lines = [
    t`This erases ${listSome(erased, 8) || journalPath(project)} for good, with the handoffs, the backups and the copy in the store. Requests: ${rounds}.`,
    remaining.length > 0 && t`These stay: ${listSome(remaining, 8)}.`,
  ];
  return lines.filter(Boolean).join('\n');
}

function doomedFiles({ project, folder, only }: Scope, now: Date): string[] {
  const logs = listJournalFiles(project, folder).map(({ name }) => name);
  const handoff = only && usualName(handoffNameFor(folder, only, 'claude'));
  const isMeant = (name: string): boolean => {
    const original = name.endsWith(BACKUP_ENDING) ? name.replace(/(\.\d+)?\.[^.]+$/, '') : name;
    if (name === 'timeline.html') return true;
    if (only) return original === only || usualName(original).replace(/@\w+(?=\.md$)/, '') === handoff;
    return original !== name || /^(devlog|handoff|pr-body)([.@].*)?\.md$/i.test(name);
  };
  const backups = only ? listFolder(join(folder, BACKUP_FOLDER)).map((time) => `${BACKUP_FOLDER}/${time}/${only}`) : [];
  const abandoned = (only ? [only] : logs)
    .flatMap((name) => readOriginalOpenRounds(project, folder, name))
    .flatMap((open) => (isAbandoned(open, now) ? open.files : []));
  return [...listFolder(folder).filter(isMeant), ...backups, ...abandoned].filter(
    (name) => existsSync(join(folder, name)) && !lstatSync(join(folder, name)).isDirectory(),
  );
}

/** A session keeps its last prompt and its brief. Only a turn that is running keeps its round. */
function forgetRequests(journal: Journal, { project, folder, only }: Scope): void {
  for (const stored of readAllSessions(project)) {
    const session = journal.load(stored);
    const { round, last } = session;
    const isOver = round && (round.isHeld || !isAlive(session, journal.now));
    if (isOver && (!only || logNameFor(project, folder, round.head) === only)) session.round = undefined;
    if (!only || last?.log === only) session.last = undefined;
    if (session.injected) session.injected.text = '';
  }
}
