/** `push` and `pull` between two clones with homes of their own, through a bare remote on the same disk. */
import { join } from 'node:path';
import { createRepository, type Repository } from '../support/repository';
import { createProject, makeDirty, type Size, sentence } from './project';
import { measure, plain } from './timing';

const FILES = 20;

export function measureTravel(size: Size): void {
  console.log(`\nThe standard project with ${FILES} changed files, and a local remote; against node -e ""`);
  const [desk, laptop] = [createProject(size), createRepository('shop')];
  const remote = join(desk.path, '..', 'remote.git');
  desk.git('clone', '--bare', '--quiet', '--single-branch', '--branch=main', '.', remote);
  for (const { git } of [desk, laptop]) git('remote', 'add', 'origin', remote);
  laptop.git('pull', '--quiet', 'origin', 'main');
  laptop.env.LEFTOFF_KEY = desk.leftoff('key').trim();
  const work = (project: Repository): string[] => {
    makeDirty(project, FILES);
    project.leftoff('step', 'add', sentence());
    return ['push', '--yes'];
  };
  const pushFirst = (): string[] => {
    desk.leftoff(...work(desk));
    return ['pull', '--yes'];
  };
  measure(desk, [
    { name: 'push', target: 15, prepare: work },
    { ...plain(15, 'push'), name: 'push, with nothing new' },
  ]);
  measure(laptop, [{ name: 'pull', target: 15, prepare: pushFirst }]);
}
