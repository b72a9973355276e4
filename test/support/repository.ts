import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { inject } from 'vitest';
import { writeFiles } from '../../scripts/support/files';
import { storeFolder, storePath } from '../../src/core/base/project/folders';
import { catalog } from '../../src/core/catalog';
import { invoke, openContext } from '../../src/core/invoke';

export const FIXTURES = join(import.meta.dirname, '..', 'fixtures');
/** The store and its first task, as the main work tree prints them. */
export const STORE = '.git/leftoff';
export const STATE = `${STORE}/tasks/dev-task-state.md`;
export const JOURNAL = `${STORE}/journal`;
/** Where the original system keeps its task. */
export const ORIGINAL_STATE = 'docs/_meta/dev-task-state.md';

/** A throwaway folder, and the ways in which a user works on it. */
export class Folder {
  constructor(readonly root = mkdtempSync(join(tmpdir(), 'shop '))) {}

  path(name) {
    return resolve(this.root, name);
  }

  /** A file of the store, also from a linked work tree or without git. */
  stored(name) {
    return storePath({ root: this.root, store: storeFolder(this.root) }, name);
  }

  /** The first task's file: the original's if there is one, else the store's. */
  get state() {
    return this.has(ORIGINAL_STATE) ? ORIGINAL_STATE : this.stored('tasks/dev-task-state.md');
  }

  /** A file of the journal: in `.devlog` if there is one, else in the store. */
  journal(name = 'devlog.md') {
    return this.has('.devlog') ? `.devlog/${name}` : this.stored(`journal/${name}`);
  }

  readLog(name?) {
    return this.read(this.journal(name));
  }

  has(name) {
    return existsSync(this.path(name));
  }

  read(name = this.state) {
    return readFileSync(this.path(name), 'utf8');
  }

  write(files) {
    writeFiles(this.root, files);
    return this;
  }

  /** A hand edit of the task file. */
  editState(change) {
    return this.write({ [this.state]: change(this.read()) });
  }

  copyFixture(name) {
    cpSync(join(FIXTURES, name), this.root, { recursive: true });
    return this;
  }

  /** Every file outside git's folder, and the store's tasks and journal, with their bytes. */
  contents() {
    const entries = readdirSync(this.root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = entries
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => !/[\\/]\.git[\\/](?!leftoff.(tasks|journal|trees)[\\/])/.test(path));
    return Object.fromEntries(paths.map((path) => [path.slice(this.root.length + 1), readFileSync(path, 'latin1')]));
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  }

  /** Commits just these files, and returns the commit's id. */
  commit(subject, files = {}) {
    this.write(files);
    if (Object.keys(files).length > 0) this.git('add', '--', ...Object.keys(files));
    this.git('commit', '--allow-empty', '-m', subject);
    return this.git('rev-parse', 'HEAD');
  }

  /** Commits every file, ignored ones too. */
  commitAll(subject = 'Add the notes') {
    this.git('add', '--all', '--force');
    this.commit(subject);
    return this;
  }

  /** Pushes the current branch to a new bare `origin`, and returns that. */
  publish() {
    const origin = new Folder();
    origin.git('init', '--bare');
    this.git('remote', 'add', 'origin', origin.root);
    this.git('push', '-u', 'origin', 'HEAD');
    return origin;
  }

  clone() {
    const copy = new Folder();
    copy.git('clone', this.root, '.');
    return copy;
  }

  /** Runs an operation of the catalog in this process, and returns what `--json` would print. */
  async run(name, input = {}) {
    return (await invoke(catalog[name], input, { folder: this.root, surface: 'cli' })).data;
  }

  /** What an operation is given, for calling the core's functions directly. */
  context() {
    return openContext({ folder: this.root, surface: 'cli' });
  }

  async task() {
    return (await this.run('show')).task;
  }

  async brief() {
    return (await this.run('resume', { peek: true })).brief;
  }

  async findings(code) {
    return (await this.run('check')).findings.filter((finding) => !code || finding.code === code);
  }

  /** Runs the built `leftoff`. */
  cli(args, options = {}) {
    return spawnSync(process.execPath, [inject('cli'), ...args], { cwd: this.root, encoding: 'utf8', ...options });
  }
}

/** A repository on `main` with one commit. */
export function repository(files = { 'src/cart.ts': 'export const total = 0;\n' }) {
  const folder = new Folder();
  folder.git('init');
  folder.commit('Add the cart', files);
  return folder;
}
