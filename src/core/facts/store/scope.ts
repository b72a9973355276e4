/** An agent sees only its own project. Only the user's own settings can widen that; nothing in a project is asked. */
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { parseJsonc } from '../../base/jsonc';
import { userFolder } from '../../base/project/user-folder';
import { readText } from '../../base/store/read';
import type { Context } from '../../operation';
import type { ProjectIdentity } from './fact';
import { identifyProject } from './identity';

export interface Scope {
  /** The one project that the caller may see. Missing if they may see all. */
  only?: string;
  covers(project: ProjectIdentity): boolean;
  /** Says why the others are missing. */
  notes: string[];
}

export const ALL_PROJECTS: Scope = { covers: () => true, notes: [] };

export function scopeOf({ actor, project }: Context): Scope {
  const path = join(userFolder('data'), 'settings.json');
  const settings = (): { agentsSeeAllProjects?: unknown } | undefined =>
    parseJsonc(readText(path) ?? '').value as never;
  if (!(actor.isAgent || actor.session) || settings()?.agentsSeeAllProjects === true) return ALL_PROJECTS;
  const here = identifyProject(project);
  return {
    only: here.id,
    covers: ({ id, origin }) => id === here.id || (origin !== undefined && origin === here.origin),
    notes: [t`Other projects are closed to agents.`],
  };
}
