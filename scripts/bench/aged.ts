/** A project after a year of a team's work: many finished tasks, handoffs and remote branches. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../support/command';
import type { Repository } from '../support/repository';
import { createProject, makeDirty, type Size, sentence } from './project';
import { measure, plain } from './timing';

const TASKS = 200;

function age(project: Repository): void {
  const { id } = JSON.parse(project.leftoff('task', 'list', '--json')).tasks[0];
  const { path } = JSON.parse(project.leftoff('handoff', '--json'));
  project.leftoff('finish');
  const shelf = '.git/leftoff/tasks/finished';
  const [handoff = '', task = ''] = [path, `${shelf}/${id}.md`].map((file) =>
    readFileSync(join(project.path, file), 'utf8'),
  );
  const refs = Array.from({ length: TASKS }, (_, number) => {
    const copy = (text: string): string => text.replaceAll(id, `t${number}`).replaceAll('coupons', `work${number}`);
    project.write({ [`${shelf}/t${number}.md`]: copy(task) });
    project.commit(sentence(), { [`docs/retros/2026-03-02-work${number}-handoff.md`]: copy(handoff) });
    return `create refs/remotes/origin/feat/work${number} ${project.git('rev-parse', 'HEAD').trim()}\n`;
  });
  run('git', ['update-ref', '--stdin'], { cwd: project.path, env: project.env, input: refs.join('') });
  project.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  project.git('branch', '--force', 'main');
}

export function measureAged(size: Size): void {
  console.log(`\nWith ${TASKS} finished tasks, handoffs and remote branches, which has no target; against node -e ""`);
  const project = createProject(size);
  age(project);
  makeDirty(project, 20);
  measure(project, [
    { ...plain(undefined, 'resume'), name: 'resume, with no task' },
    plain(undefined, 'handoff', 'list'),
  ]);
  project.leftoff('start', sentence());
  measure(
    project,
    ['resume', 'pause', 'handoff', 'check'].map((command) => plain(undefined, command)),
  );
  project.remove();
}
