/**
 * Copies of a connected project's sessions, which outlive the clients' own. A copy holds only what was read, masked.
 * Each turn stands on the line that it had in the transcript, so a place in one is a place in the other.
 */
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../base/errors';
import { groupBy } from '../base/group';
import type { Project } from '../base/project/project';
import { readBytes } from '../base/store/append';
import { statsOf } from '../base/store/glance';
import { listFolder } from '../base/store/read';
import { readDisposableJson, replaceFile } from '../base/store/user-file';
import { isAgentName, isSessionId } from '../clients/clients';
import { fieldsOf, listOf } from '../clients/events/payload';
import { isProjectConnected, keptFolder } from './folders';
import type { PastSession, Transcript, Turn } from './model';
import { versionOf } from './stores/stores';

export const KEPT_MARK = '{"keptSession":';
export const ERASED_AT = 'erased-at';

function pathOf(project: Project, { agent, id }: Transcript): string {
  return join(keptFolder(project), `${agent}.${id}.jsonl`);
}

export function keptTranscripts(
  project: Project,
  isWanted: (name: Pick<Transcript, 'agent' | 'id'>) => boolean,
): Transcript[] {
  const folder = keptFolder(project);
  return listFolder(folder).flatMap((name) => {
    const [, agent, id] = /^(\w+)\.(.+)\.jsonl$/.exec(name) ?? [];
    if (!isAgentName(agent) || !id || !isWanted({ agent, id })) return [];
    const path = join(folder, name);
    const stats = statsOf(path);
    return stats ? [{ agent, id, path, isKept: true, ...versionOf(stats) }] : [];
  });
}

function openingOf({ version }: Transcript): string {
  return `${KEPT_MARK}${JSON.stringify(version)},`;
}

export function isDueForKeeping(project: Project, transcript: Transcript): boolean {
  if (!project.settings.keepSessions || transcript.isKept || transcript.isOpened || !isSessionId(transcript.id))
    return false;
  const opening = openingOf(transcript);
  return (
    isProjectConnected(project) &&
    unlessMissing(() => readBytes(pathOf(project, transcript), 0, opening.length).toString()) !== opening &&
    transcript.modifiedAt > Number(readDisposableJson(join(keptFolder(project), ERASED_AT)) ?? 0)
  );
}

export function keepCopy(project: Project, session: PastSession): void {
  const { turns, path: _path, children: _children, resumeCommand: _resume, version, modifiedAt, ...facts } = session;
  if (turns.length === 0) return;
  const byLine = new Map<number, Turn[]>([[1, []], ...groupBy(turns, ({ line }) => line)]);
  let last = 1;
  const records = [...byLine].map(([line, turns]) => {
    if (line === 1) return JSON.stringify({ keptSession: version, facts, turns });
    const gap = Math.max(1, line - last);
    last += gap;
    return '\n'.repeat(gap) + JSON.stringify({ turns });
  });
  const path = pathOf(project, session);
  try {
    replaceFile(path, `${records.join('')}\n`);
    utimesSync(path, new Date(), new Date(modifiedAt));
  } catch {
    // In an agent's sandbox git's folder is read-only. The next reader outside it makes the copy.
  }
}

/** A damaged line costs only what stood on it. */
export function readKeptCopy(path: string): Partial<PastSession> {
  const records = readFileSync(path, 'utf8').split(/\n+/).map(fieldsOf);
  return { ...fieldsOf(records[0]?.facts), turns: records.flatMap(({ turns }) => listOf(turns) as Turn[]) };
}
