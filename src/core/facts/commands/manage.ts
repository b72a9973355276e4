import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import type { Context, Outcome } from '../../operation';
import { quoted } from '../../task/quoted';
import { NO_TASK, timeAfter } from '../store/fact';
import { identifyProject } from '../store/identity';
import { ALL_PROJECTS, scopeOf } from '../store/scope';
import { readFacts, receive, type StoredFact } from '../store/store';
import { describeFacts } from './describe';

/** A project is named by its name, or by its key where two have one name. */
function isIn(project: string | undefined, fact: StoredFact): boolean {
  return !project || fact.projectKey === project || fact.project.name.toLowerCase() === project.toLowerCase();
}

export async function listFacts(
  { project }: { project?: string },
  context: Context,
): Promise<Outcome<{ facts: StoredFact[] }>> {
  const { covers, notes } = scopeOf(context);
  const facts = readFacts().filter((fact) => isIn(project, fact) && covers(fact.project));
  return { data: { facts }, text: [describeFacts(facts) || t`There are no facts yet.`, ...notes].join('\n') };
}

export function factsWithId(id: string, { covers } = ALL_PROJECTS): StoredFact[] {
  return readFacts().filter((fact) => fact.id === id.toLowerCase() && covers(fact.project));
}

export async function forgetFact(
  { id, project }: { id: string; project?: string },
  context: Context,
): Promise<Outcome<{ id: string }>> {
  const found = factsWithId(id, scopeOf(context)).filter((fact) => isIn(project, fact));
  const here = identifyProject(context.project);
  const isHere = (fact: StoredFact): boolean => fact.project.id === here.id || fact.projectKey === here.origin;
  const fact = found.length > 1 ? found.find(isHere) : found[0];
  if (found.length === 0)
    throw new LeftoffError('bad-input', t`No fact has the id "${id}". "leftoff facts list" shows the ids.`);
  if (!fact) {
    const projects = found.map(({ project, projectKey }) => `${projectKey} (${project.name})`).join(', ');
    throw new LeftoffError('bad-input', t`Several projects have a fact ${id}. Add --project with one of: ${projects}.`);
  }
  const changed = timeAfter(fact.changed, context.now);
  await receive([{ project: fact.project, task: NO_TASK, id: fact.id, changed, gone: 'forgotten' }]);
  const lines = [
    t`Forgot ${quoted(fact)} in your facts across projects.`,
    fact.root && t`The task ${fact.task} in ${fact.root} still has its own copy.`,
  ];
  return { data: { id: fact.id }, text: lines.filter(Boolean).join('\n') };
}
