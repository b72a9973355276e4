import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { packageExtension } from '../editor/vsix';
import { measurePage } from './editor/page';
import { measureStartUp } from './editor/start-up';
import { measureWork } from './editor/work';
import { createProject, type Size } from './project';
import { median, nodeStartUp, RUNS } from './timing';

export async function measureEditor(size: Size): Promise<void> {
  const vsix = packageExtension();
  console.log('\nThe editor on the standard project; against node -e ""');
  const project = createProject(size);
  // The Journal view shows the rounds of the branch that is checked out.
  renameSync(
    join(project.path, '.git/leftoff/journal/devlog.md'),
    join(project.path, '.git/leftoff/journal/devlog.feat-coupons.md'),
  );
  const baseline = median(Array.from({ length: RUNS }, () => nodeStartUp(project)));
  await measureStartUp(vsix, project.path, baseline);
  await measurePage(vsix, project.path);
  await measureWork(vsix, project.path, baseline);
  project.remove();
}
