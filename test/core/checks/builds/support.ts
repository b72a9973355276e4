import { utimesSync } from 'node:fs';
import { openProject } from '../../../../src/core/base/project/project';
import { staleBuild } from '../../../../src/core/checks/builds/check-build';
import { repository } from '../../../support/repository';

export function repositoryWith(build, files) {
  return repository({ '.gitignore': 'dist\n', '.leftoff.json': JSON.stringify({ builds: [build] }), ...files });
}

export async function buildFindings(folder, options = {}) {
  return staleBuild({ project: await openProject(folder.root), ...options });
}

/** Dates a file some minutes from now. */
export function touch(folder, path, minutes) {
  const time = new Date(Date.now() + minutes * 60_000);
  utimesSync(folder.path(path), time, time);
}
