/** Collects the evidence: all that the project has, or the one source that was named. */

import { join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError, passOver, problemOf } from '../base/errors';
import { readUnpushedCommits } from '../base/git/branches';
import { type Commit, describeCommit, readCommits } from '../base/git/history';
import { readHead } from '../base/git/status';
import { oncePerProject, type Project } from '../base/project/project';
import { pathWithin, realPath } from '../base/store/containment';
import { modifiedAt, statsOf } from '../base/store/glance';
import { readText } from '../base/store/read';
import { readInProject } from '../base/store/source';
import { findNotes, notesIn } from '../notes/find';
import { toolOf } from '../notes/tools';
import type { Context } from '../operation';
import { choose } from '../transcripts/conversation/choose';
import { findTranscripts } from '../transcripts/find';
import { withoutRewound } from '../transcripts/model';
import { openTranscriptFile, readSession } from '../transcripts/read';
import type { Evidence, Quote } from './proposal';
import { sessionEvidence } from './session/evidence';
import { interruptionEvidence, journalEvidence } from './sources/journal';
import { lastWritten, noteEvidence } from './sources/notes';
import { reportFinder } from './wording';

export type Checked = Evidence & { alreadyDone?: Quote[] };

const STEPS_CHECKED = 500;

const readHistory = oncePerProject(async (project) => (await readCommits(project, ['HEAD'], { most: 300 })) ?? []);

/** A source that cannot be read is passed over. For a note, the cause is added to `unreadable`. */
export async function gatherAll(context: Context, unreadable: string[]): Promise<Checked[]> {
  const { project } = context;
  const sources = [
    () => latestSessions(project),
    () => journalEvidence(context),
    ...(await findNotes(project)).map(
      (path) => () => projectNote(project, path).catch((error) => void unreadable.push(problemOf(error))),
    ),
    async () => interruptionEvidence(project),
  ];
  const found = await Promise.all(sources.map((read) => read().catch(passOver)));
  return found.flatMap((evidence) => evidence ?? []);
}

/** A path may start at the current folder or at the root, and may lie outside the project. */
export async function gatherFrom({ project, folder }: Context, typed: string): Promise<Checked[]> {
  const path = [realPath(folder), project.root].map((start) => resolve(start, typed)).find(statsOf);
  if (!path) throw new LeftoffError('bad-input', t`There is no file at ${typed}.`);
  if (/\.jsonl?$/i.test(path) && !toolOf(path))
    return [sessionEvidence(withoutRewound(await readSession(project, await openTranscriptFile(path))))];
  const files = statsOf(path)?.isDirectory() ? notesIn(path).map((name) => join(path, name)) : [path];
  return Promise.all(
    files.map((file) => {
      const inner = pathWithin(project.root, file);
      return inner ? projectNote(project, inner) : noteEvidence(project, file, readText(file) ?? '', modifiedAt(file));
    }),
  );
}

/** Nothing for a note that was last written before `start`, which is then not read. */
export async function noteSince(project: Project, path: string, start: number): Promise<Checked | undefined> {
  return start > 0 && (await lastWritten(project, path)).at < start ? undefined : projectNote(project, path);
}

async function projectNote(project: Project, path: string): Promise<Checked> {
  const text = readInProject(project, path) ?? '';
  const [{ at, commit }, history] = await Promise.all([lastWritten(project, path), readHistory(project)]);
  const place = history.findIndex(({ id }) => id === commit?.id);
  return withoutCommitted(
    await noteEvidence(project, path, text, at),
    place < 0 ? since(history, at) : history.slice(0, place),
  );
}

/** Git keeps whole seconds. */
function since(history: Commit[], at: number): Commit[] {
  return history.filter((commit) => Date.parse(commit.at) + 999 >= at);
}

function withoutCommitted(evidence: Evidence, later: Commit[]): Checked {
  const commitOf = reportFinder(later, ({ subject }) => subject);
  const doneBy = ({ text }: Quote): Commit | undefined =>
    /^commit (?:the|this|these|it) (?:changes?|work|fix)\W*$/i.test(text) ? later.at(-1) : commitOf(text);
  const steps = (evidence.steps ?? []).map((step, index) => ({
    step,
    commit: index < STEPS_CHECKED ? doneBy(step) : undefined,
  }));
  return {
    ...evidence,
    steps: steps.flatMap(({ step, commit }) => (commit ? [] : step)),
    alreadyDone: steps.flatMap(({ step, commit }) =>
      commit ? { text: step.text, source: describeCommit(commit) } : [],
    ),
  };
}

/** The sessions that the brief quotes, the latest first. Where this branch has none, the last of another. */
async function latestSessions(project: Project): Promise<Checked[]> {
  const [{ branch }, transcripts] = await Promise.all([readHead(project), findTranscripts(project)]);
  const candidates = transcripts.map((transcript) => ({
    ...transcript,
    read: () => readSession(project, transcript).then(withoutRewound, passOver),
  }));
  const { work, others } = await choose(candidates, { branch });
  const [history, unpushed] = await Promise.all([readHistory(project), readUnpushedCommits(project)]);
  const found: Checked[] = [];
  for (const session of work.length > 0 ? work.toReversed() : others) {
    const told = sessionEvidence(session, project.git && { unpushed });
    const evidence = withoutCommitted(told, since(history, told.at));
    // A later session has overtaken this one's state and steps.
    const steps = found.some((later) => later.steps?.length) ? [] : evidence.steps;
    found.push(found.length > 0 ? { ...evidence, steps, state: [], questions: [] } : evidence);
  }
  return found;
}
