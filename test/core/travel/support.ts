import { cpSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { catalog } from '../../../src/core/catalog';
import { invoke } from '../../../src/core/invoke';
import { Folder, repository } from '../../support/repository';

export const CART = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join('');
const { HOME = '', LEFTOFF_HOME } = process.env;

/** A clone with a home of its own. */
export class Machine extends Folder {
  home = new Folder();

  constructor(remote: Folder, ...options) {
    super();
    cpSync(join(HOME, '.gitconfig'), this.home.path('.gitconfig'));
    this.git('clone', ...options, pathToFileURL(remote.root).href, '.');
  }

  get variables() {
    return { HOME: this.home.root, USERPROFILE: this.home.root, LEFTOFF_HOME: this.home.path('leftoff') };
  }

  /** What runs next in this process runs on this machine. */
  enter() {
    Object.assign(process.env, this.variables);
    return this;
  }

  outcome(name, input = {}, caller = {}) {
    this.enter();
    return invoke(catalog[name], input, { folder: this.root, surface: 'cli', ...caller });
  }

  async run(name, input = {}) {
    return (await this.outcome(name, input)).data;
  }

  cli(args, options: { env?: object; input?: string } = {}) {
    return super.cli(args, { ...options, env: { ...process.env, ...this.variables, ...options.env } });
  }

  push(input = {}) {
    return this.run('push', { yes: true, ...input });
  }

  pull(input = {}) {
    return this.run('pull', { yes: true, ...input });
  }

  async takeKeyOf(other: Machine) {
    await other.run('key');
    const path = 'leftoff/data/travel/user.key';
    this.home.write({ [path]: other.home.read(path) });
    return this;
  }

  replace(path, from, to) {
    return this.write({ [path]: this.read(path).replace(from, to) });
  }

  remove(path) {
    rmSync(this.path(path));
    return this;
  }

  async problems() {
    return (await this.findings()).filter(({ severity }) => severity !== 'info').map(({ message }) => message);
  }
}

/** A bare remote, and two clones with one key. `options` are for the second's `git clone`. */
export async function twoMachines(...options) {
  onTestFinished(() => void Object.assign(process.env, { HOME, USERPROFILE: HOME, LEFTOFF_HOME }));
  const first = repository({ 'README.md': 'A shop\n' });
  first.commit('Add the cart', { 'src/cart.ts': CART, 'src/old.ts': 'old\n', '.gitignore': 'build/\n' });
  const remote = first.publish();
  remote.git('config', 'uploadpack.allowFilter', 'true');
  const desk = new Machine(remote);
  return { remote, desk, laptop: await new Machine(remote, ...options).takeKeyOf(desk) };
}

export function parcelRefs(remote: Folder) {
  return remote.git('for-each-ref', '--format=%(refname)', 'refs/leftoff').split('\n').filter(Boolean);
}

/** Puts these bytes on the ref, as anyone who can push could. */
export function plant(remote: Folder, ref, bytes) {
  const file = join(dirname(remote.root), 'planted');
  new Folder(dirname(file)).write({ planted: bytes });
  const blob = remote.git('hash-object', '-w', '--no-filters', file);
  remote.git('read-tree', '--empty');
  remote.git('update-index', '--add', '--cacheinfo', `100644,${blob},parcel`);
  remote.git('update-ref', ref, remote.git('commit-tree', '-m', 'Planted', remote.git('write-tree')));
}
