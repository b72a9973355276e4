import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFacts } from '../../../src/core/facts/store/store';
import { Folder } from '../../support/repository';

/** A machine of its own: the user's folders, which the test's commands use from `enter` on. */
export class Home extends Folder {
  enter() {
    process.env.LEFTOFF_HOME = this.root;
    return this;
  }

  /** All that is stored in it. */
  get text() {
    const files = readdirSync(this.path('data'), { recursive: true, withFileTypes: true }).filter((e) => e.isFile());
    return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('\n');
  }
}

export const texts = () =>
  readFacts()
    .map(({ text }) => text)
    .sort();

export const decide = async (project, text, more = {}) =>
  (await project.run('decide', { text, why: 'It is simpler', ...more })).id;

// Put together here, so that no scanner takes it for a real one.
export const SECRET = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
