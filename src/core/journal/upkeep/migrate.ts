import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import type { Project } from '../../base/project/project';
import { listFolder } from '../../base/store/read';
import type { Context, Outcome } from '../../operation';
import { listJournalFiles } from '../files';
import { journalPath, requireJournal } from '../folder';
import { isRound } from '../format/outline';
import type { Journal } from '../journal';
import { readJournalPieces, rewriteFile, rewriteJournal } from './change';
import { convertHandoffFile, convertRound } from './convert';
import type { PiecedFile } from './pieces';

export interface Migration {
  /** How many rounds. */
  migrated: number;
  /** All paths are from the root. */
  files: string[];
  backups: string[];
  skipped: { file: string; line: number; round?: number; reason: string }[];
}

export const BACKUP_ENDING = '.pre-migrate';

export async function migrateLog(_input: object, context: Context): Promise<Outcome<Migration>> {
  requireJournal(context.project);
  const data = await rewriteJournal(context, migrate);
  const lines = [
    data.files.length > 0
      ? t`Converted requests: ${data.migrated}. Changed files: ${data.files.join(', ')}.`
      : t`Nothing was converted.`,
    ...data.backups.map((path) => t`Backup: ${path}`),
    ...data.skipped.map(({ file, line, reason }) => t`Left as it is, ${file}:${line}: ${reason}`),
  ];
  return { data, text: lines.join('\n') };
}

/** As in devlog-tracker, the archive and kept files are history, and stay as they were written. */
function migrate(journal: Journal, folder: string): Migration {
  const { project } = journal;
  const logs = listJournalFiles(project, folder).filter(({ kind }) => kind === 'main' || kind === 'branch');
  const others = listFolder(folder).filter((name) => /^(handoff|\.round-current)([.@].*)?\.md$/i.test(name));
  const migration: Migration = { migrated: 0, files: [], backups: [], skipped: [] };
  for (const name of [...logs.map((log) => log.name), ...others]) {
    const file = readJournalPieces(project, folder, name);
    const after = Buffer.from(convertFile(project, file, migration), 'latin1');
    if (!file.bytes || file.bytes.equals(after)) continue;
    let backup = name + BACKUP_ENDING;
    for (let copy = 2; existsSync(join(folder, backup)); copy++) backup = `${name}.${copy}${BACKUP_ENDING}`;
    rewriteFile(journal, { name: backup, bytes: undefined }, file.bytes);
    rewriteFile(journal, file, after);
    migration.files.push(journalPath(project, name));
    migration.backups.push(journalPath(project, backup));
  }
  return migration;
}

function convertFile(project: Project, { name, bytes, opening, pieces }: PiecedFile, migration: Migration): string {
  const file = journalPath(project, name);
  if (/^handoff/i.test(name)) {
    const { text, problem } = convertHandoffFile(bytes?.toString('latin1') ?? '');
    if (problem) migration.skipped.push({ file, line: 1, reason: problem });
    return text;
  }
  const texts = [opening, ...pieces].map((piece) => {
    const before = piece.bytes.toString('latin1');
    const { text, problem } = isRound(piece) ? convertRound(before) : { text: before };
    if (problem) migration.skipped.push({ file, line: piece.line ?? 1, round: piece.number, reason: problem });
    if (text !== before) migration.migrated++;
    return text;
  });
  return texts.join('');
}
