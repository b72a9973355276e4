/** What the brief shows to someone who has no task: the gist of the proposal. */

import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { passOver } from '../base/errors';
import { readUnpushedCommits } from '../base/git/branches';
import { readHead } from '../base/git/status';
import { shownLanguage } from '../base/locale';
import { CachedAnswer } from '../base/store/cache';
import { modifiedAt } from '../base/store/glance';
import { listAll } from '../base/text';
import { type BriefPart, bullets, clip } from '../brief/part';
import { readTestResults } from '../claims/run-result';
import { usesJournal } from '../journal/folder';
import { findNotes } from '../notes/find';
import type { Context } from '../operation';
import { GIST_CACHE } from '../sessions/model';
import type { TaskRecord } from '../task/records';
import type { Task } from '../task/tasks';
import { lastFinishedAt } from '../task/vault';
import type { Proposal } from './proposal';

interface Reconstruction {
  gist?: BriefPart;
  hint?: BriefPart;
  said?: BriefPart;
  /** For a task that suggests a goal itself. It takes that one's place, so that the brief names only one. */
  suggestedGoal?: TaskRecord['suggestedGoal'];
}

export async function reconstructionParts(context: Context, task: Task | undefined): Promise<Reconstruction> {
  const [parts, lines] = await Promise.all([
    proposalParts(context, task),
    // The journal's own part says why it could not be read.
    usesJournal(context.project)
      ? import('./said-earlier').then(({ saidEarlier }) => saidEarlier(context, task)).catch(passOver)
      : [],
  ]);
  const isNew = (line: string): boolean => !parts.gist?.entries.some((entry) => entry() === `- ${line}`);
  const heading = t`${t`Earlier requests`} (inferred from the journal)`;
  return { ...parts, said: bullets(heading, 4, 3, lines?.filter(isNew) ?? [], String) };
}

async function proposalParts(context: Context, task: Task | undefined): Promise<Reconstruction> {
  const { project, actor } = context;
  if (!project.isTrusted) return {};
  const notes = await findNotes(project);
  // A hook has no time to read past sessions, and an agent can ask for itself.
  if (actor.session) {
    if (task?.record && notes.length === 0) return {};
    const sources = clip(listAll([...notes, t`past sessions and git`]));
    return {
      hint: bullets(t`Earlier work`, 11, 1, [t`\`leftoff reconstruct\` proposes a task from ${sources}.`], String),
    };
  }
  const transcripts = await (await import('../sessions/find')).findTranscripts(project);
  if (notes.length === 0 && transcripts.length === 0) return {};
  const [head, unpushed] = await Promise.all([readHead(project), readUnpushedCommits(project)]);
  const cache = new CachedAnswer<Proposal>(project, GIST_CACHE, [
    head,
    unpushed.length,
    shownLanguage(),
    lastFinishedAt(project),
    notes.map((path) => [path, modifiedAt(join(project.root, path))]),
    transcripts.slice(0, 10).map(({ id, version }) => [id, version]),
  ]);
  const { goal, goalSource, constraints, steps, state, questions, sources } =
    cache.read() ?? cache.keep(await (await import('./propose')).propose(context, { transcripts, withJournal: false }));
  if (sources.length === 0) return {};
  const own = task?.record?.suggestedGoal;
  const suggestedGoal = goal && own && own.source !== 'the request' ? { text: goal, source: goalSource ?? '' } : own;
  const lead = goal && !own ? [t`Goal: ${clip(goal, 300)} (${clip(goalSource ?? '', 100)})`] : [];
  // The brief has a part of its own for a test run that Leftoff saw, and checks that one against the files.
  const tested = (await readTestResults(project))[0]?.command;
  const details = [
    ...constraints.slice(0, 2).map(({ text }) => t`Constraint: ${clip(text, 200)}`),
    ...steps.slice(0, 4).map(({ text }) => t`Next: ${clip(text, 200)}`),
    ...questions.slice(0, 1).map(({ text }) => t`Open question: ${clip(text, 200)}`),
    ...state.filter(({ kind, command }) => kind && !(tested && command === tested)).map(({ text }) => clip(text, 300)),
  ];
  // A task with steps tells the rest itself, and lacks only its goal.
  const hasSteps = task?.items.some(({ kind }) => kind === 'step');
  if (hasSteps && lead.length === 0) return { suggestedGoal };
  const lines = hasSteps ? lead : [...lead, ...details];
  lines.push(t`See it all, with its sources, and keep what is right: ${'`leftoff reconstruct`'}`);
  return { suggestedGoal, gist: bullets(t`Where you seem to have left off (suggested)`, 4, 8, lines, String) };
}
