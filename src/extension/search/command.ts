import { isAbsolute } from 'node:path';
import { CancellationError } from 'vscode';
import { pathWithin } from '../../core/base/store/containment';
import type { TypedFilters } from '../../core/search/filters';
import type { Hit } from '../../core/search/model';
import type { Input } from '../commands/request';
import { placeInBuffer, saveRecords } from '../commands/unsaved';
import type { Documents } from '../documents';
import { openFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import { changeFilter } from './filters';
import { showSearchPick } from './pick';

/** `input` has the query and the filters to start with. Resolves to the hit that was opened. */
export async function searchProject(project: ProjectModel, input: Input, documents: Documents): Promise<Hit> {
  let { query = '', ...filters } = input as TypedFilters & { query?: string };
  await saveRecords(project);
  for (;;) {
    const ending = await showSearchPick(project, query, filters);
    if ('hit' in ending) {
      await openHit(project, ending.hit, documents);
      return ending.hit;
    }
    query = ending.query;
    if (!ending.facets) {
      filters = { ...filters, allProjects: true };
      continue;
    }
    try {
      filters = await changeFilter(filters, ending.facets);
    } catch (error) {
      // Leaving the filters leads back to the search.
      if (!(error instanceof CancellationError)) throw error;
    }
  }
}

/** A transcript is no reading matter, and a finished task or another work tree's file is not to be edited here. */
async function openHit(project: ProjectModel, hit: Hit, documents: Documents): Promise<void> {
  const isLive = /^(journal\/|tasks\/dev-task-state)/i.test(
    pathWithin(project.state?.project.store ?? '', hit.path) ?? '',
  );
  if (!isAbsolute(hit.path) || isLive) return openFile(project, await placeInBuffer(project, hit));
  const { name, text, line } = await project.core('readHitPage', project.caller, hit);
  await documents.show(name, text, line);
}
