import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { fileError, LeftoffError, unlessMissing } from '../base/errors';
import type { Project } from '../base/project/project';
import { readBytes } from '../base/store/append';
import { realPath } from '../base/store/containment';
import { assertNotUtf16 } from '../base/store/read';
import { resumeCommand } from '../clients/clients';
import { recordedWithin } from '../clients/records/paths';
import { isDatabase } from '../clients/records/sqlite/database';
import { notePullRequests } from './branch-links';
import { isForgotten } from './erased';
import { identify, identifyDatabase } from './identify';
import { isDueForKeeping, KEPT_MARK, keepCopy, readKeptCopy } from './kept';
import type { PastSession, Transcript } from './model';
import { type Reading, readFacts } from './progress';
import { emptyDraft, type Facts } from './recorder';
import { readRoots, rootOf } from './stores/roots';
import { versionOf } from './stores/stores';
import { addSubagentWork, ofLastTurn, subagentFiles } from './subagents';

/** Any client's transcript, from any machine. Of a database, the latest session. */
export async function openTranscriptFile(file: string): Promise<Transcript> {
  const path = resolve(file);
  try {
    const stats = unlessMissing(() => statSync(path));
    if (!stats?.isFile()) throw new LeftoffError('bad-input', t`There is no file at ${path}.`);
    assertNotUtf16(path);
    const isKept = readBytes(path, 0, KEPT_MARK.length).toString() === KEPT_MARK;
    const found = isKept ? readKeptCopy(path) : await (isDatabase(path) ? identifyDatabase : identify)(path);
    if (!found?.agent || !found.id) {
      throw new LeftoffError('bad-input', t`${path} is not a transcript of an agent that Leftoff knows.`);
    }
    return {
      agent: found.agent,
      id: found.id,
      folder: found.folder,
      path,
      isKept,
      isOpened: true,
      ...versionOf(stats),
    };
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** A file is named from its work tree's root; in a session from elsewhere, from the folder that it began in. */
function namedFiles({ files, edits, folder }: Facts, roots: string[]): Pick<Facts, 'files' | 'edits'> {
  const isOwn = folder !== undefined && rootOf(roots, folder) !== undefined;
  const bases = isOwn ? roots.toReversed() : [folder ?? []].flat();
  const from = (path: string): string | undefined => bases.map((base) => recordedWithin(base, path)).find(Boolean);
  const throughLink = (path: string): string | undefined =>
    isOwn && rootOf(roots, path) ? from(realPath(path)) : undefined;
  const named = (path: string): string => from(path) ?? throughLink(path) ?? path;
  return { files: [...new Set(files.map(named))], edits: edits.map((edit) => ({ ...edit, path: named(edit.path) })) };
}

async function readLive(project: Project, transcript: Transcript, reading: Reading): Promise<PastSession> {
  const { signal, lastBytes } = reading;
  const facts = await readFacts(project, transcript, reading);
  const children = subagentFiles(transcript);
  for (const path of lastBytes ? ofLastTurn(children, facts) : children) {
    // A subagent's file that is gone or damaged costs only its own part.
    const child = await readFacts(project, { ...transcript, path }, reading).catch(() => signal?.throwIfAborted());
    if (child) addSubagentWork(facts, child);
  }
  const named = namedFiles(facts, await readRoots(project));
  return { ...transcript, ...facts, ...named, resumeCommand: resumeCommand(transcript.agent, transcript.id) };
}

/** Reads only what was added since the last time. Rejects with the signal's reason once that is aborted. */
export async function readSession(
  project: Project,
  transcript: Transcript,
  reading: Reading = {},
): Promise<PastSession> {
  const { signal, lastBytes } = reading;
  signal?.throwIfAborted();
  try {
    const session = transcript.isKept
      ? { ...emptyDraft().facts, ...readKeptCopy(transcript.path), ...transcript }
      : await readLive(project, transcript, reading);
    session.turns = session.turns.filter(({ text }) => !isForgotten(text));
    if (!transcript.isOpened) notePullRequests(project, session.pullRequests);
    if (!lastBytes && isDueForKeeping(project, transcript)) keepCopy(project, session);
    return session;
  } catch (error) {
    signal?.throwIfAborted();
    throw fileError('read', transcript.path, error);
  }
}
