import { crc32 } from 'node:zlib';
import type { Project } from '../../base/project/project';
import type { Steering } from '../../operation';
import type { Transcript } from '../../transcripts/model';
import { readSession } from '../../transcripts/read';
import type { Part, SearchEntry } from '../model';

/** A session that goes on has only its last part read again. */
const TURNS_IN_PART = 40;
/** What a text says it is, as in `TypeError: …`, `fix: …` or `Plan: …`. */
const LABEL = /^[#*\s]{0,6}([a-z][\w().-]{1,30}(?: [a-z]{1,20})?|[\u3400-\u9fff]{2,4})\**(?::\**\s|：)/i;

export async function sessionParts(project: Project, transcript: Transcript, { signal }: Steering): Promise<Part[]> {
  const session = await readSession(project, transcript, { signal });
  const { agent, id, path, branch, turns, files, endedAt } = session;
  const title = session.title ?? turns.find(({ role }) => role === 'prompt')?.text.slice(0, 200) ?? id;
  const entry = (text: string, { line, at }: { line: number; at?: string }): SearchEntry => {
    const time = at ?? session.startedAt ?? new Date(transcript.modifiedAt).toISOString();
    return { path, line, title, text, heading: LABEL.exec(text)?.[1], at: time, agent, branch, session: id };
  };

  const groups: SearchEntry[][] = [];
  for (let first = 0; first < turns.length; first += TURNS_IN_PART) {
    groups.push(
      turns.slice(first, first + TURNS_IN_PART).map((turn) => ({ ...entry(turn.text, turn), role: turn.role })),
    );
  }
  const start = { line: turns[0]?.line ?? 1, at: endedAt };
  groups.push([
    ...session.commits.map((commit) => entry(commit.message, commit)),
    ...session.pullRequests.map((request) => entry([request.title, request.url].join(' ').trim(), request)),
    ...(files.length > 0 ? [entry(files.join('\n'), start)] : []),
  ]);
  return groups.map((entries, number) => ({
    stamp: `${number} ${crc32(JSON.stringify(entries))}`,
    read: () => ({ entries }),
  }));
}
