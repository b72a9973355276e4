import { unlessUnreadable } from '../../base/errors';
import type { Head } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import type { Language } from '../../base/project/settings';
import { maskSecrets } from '../../base/secrets/mask';
import type { Transaction } from '../../base/store/transaction';
import { journalFile, journalFolder, journalPath } from '../folder';
import type { Round } from '../format/round';
import { gapAfter, writeCheckpoint, writeRound, writeSessionHandoff } from '../format/writer';
import { languageFor } from '../modes';
import { Log } from './log';
import { handoffNameFor, isMainLog, originLine } from './names';
import { isAbandoned, readOriginalOpenRounds } from './original-open';

export const SAMPLE_BYTES = 16 * 1024;
const MAX_SUMMED_ROUNDS = 100;

export class LogWriter {
  readonly log: Log;
  readonly language: Language;
  private readonly eol: string;
  /** The highest number among the rounds that devlog-tracker may still close. */
  private reserved = 0;

  constructor(
    private readonly place: { project: Project; transaction: Transaction; now: Date },
    readonly name: string,
    private readonly head: Head,
  ) {
    const { project } = place;
    const folder = journalFolder(project);
    this.log = new Log(project, journalFile(project, folder, name));
    const sample = this.log.tail(SAMPLE_BYTES);
    this.eol = /\r\n[^\n]*$/.test(sample) ? '\r\n' : '\n';
    this.language = languageFor(project, folder, sample);
    if (this.log.size === 0 && !isMainLog(name)) this.append(originLine(project, head));
    this.settleOriginalRounds(folder);
  }

  nextNumber(): number {
    return Math.max(this.log.digest.highestNumber, this.reserved) + 1;
  }

  /** A finished round removes the session handoff only if it `endsWork`, which a passing question does not. */
  addRound(round: Round, { endsWork }: { endsWork: boolean }): void {
    const { project, transaction } = this.place;
    this.append(writeRound(round, this.language));
    const handoffFile = journalPath(project, handoffNameFor(journalFolder(project), this.name, round.agent));
    const { status, sessionHandoff } = round;
    // A file that cannot be read stays as it is. The round holds the same handoff.
    unlessUnreadable(() => {
      if (sessionHandoff && Object.values(sessionHandoff).flat().length > 0) {
        transaction.copy(handoffFile, `${writeSessionHandoff(sessionHandoff, this.language)}\n`);
      } else if (status === 'DONE' && endsWork) transaction.remove(handoffFile);
    });
  }

  async addCheckpointIfDue(threshold: number): Promise<void> {
    const { sinceCheckpoint, highestNumber } = this.log.digest;
    if (sinceCheckpoint < threshold) return;
    const rounds = this.log.rounds(Math.min(sinceCheckpoint, MAX_SUMMED_ROUNDS)).reverse();
    const carried = (await import('./checkpoint')).sumUp(this.place.project, this.head, rounds);
    this.append(writeCheckpoint(rounds[0]?.number ?? 1, highestNumber, carried, this.language));
  }

  /** Closes the rounds that devlog-tracker has abandoned, and keeps the others' numbers free. */
  private settleOriginalRounds(folder: string): void {
    const { project, transaction, now } = this.place;
    for (const open of readOriginalOpenRounds(project, folder, this.name)) {
      const { round, text, files } = open;
      this.reserved = Math.max(this.reserved, round.number);
      if (!isAbandoned(open, now)) continue;
      const closed = text
        .trim()
        .replace(/(?<=\n### Status\n)IN_PROGRESS$/, 'INTERRUPTED\n[reason: dangling:next_prompt]');
      this.append(`${maskSecrets(closed)}\n`);
      for (const file of files) transaction.remove(journalPath(project, file));
    }
  }

  private append(block: string): void {
    const text = gapAfter(Buffer.from(this.log.tail(4)), this.eol) + block.replaceAll('\n', this.eol);
    this.place.transaction.append(journalPath(this.place.project, this.name), text, this.log.size);
    this.log.expect(text);
  }
}
