/** Bundlers drop unused code. This looks for proof that a statement is used; without proof it counts as dropped. */

import { posix } from 'node:path';
import { memoized } from '../../base/memoized';
import { pace } from '../../base/pace';
import { escapeRegExp } from '../../base/text';
import { readSource, withoutExtension } from '../imports/files';
import { likelySpecifiers, wordOf } from '../imports/words';
import { type Output, textsInOutput } from './output';
import { readStatements, type Statement } from './statements';

const MAX_STATEMENTS = 40;
const MAX_LANDMARKS = 10;
const MAX_USERS = 10;

interface Evidence {
  root: string;
  output: Output;
  scripts: string[];
  /** The changed files as they were before the commit. */
  earlier: Map<string, Statement[]>;
  isNew(text: string): boolean;
}

export class Liveness {
  private readonly visited = new Set<Statement>();

  constructor(private readonly evidence: Evidence) {}

  async isKept(path: string, statement: Statement): Promise<boolean> {
    if (this.visited.has(statement) || this.visited.size >= MAX_STATEMENTS) return false;
    this.visited.add(statement);
    const { name } = statement;
    const before = this.evidence.earlier.get(path)?.filter((each) => name && each.name === name) ?? [];
    const isShown = await this.showsInOutput([statement, ...before]);
    if (isShown !== undefined) return isShown;
    if (!name) return this.isBuilt(path);
    if (statement.isExported && (await this.isEntry(path))) return true;
    for (const user of (await this.statements(path)).filter((each) => each.name !== name && each.uses.has(name))) {
      if (await this.isKept(path, user)) return true;
    }
    const importedAs = statement.isDefaultExport ? posix.basename(withoutExtension(path)) : name;
    for (const other of statement.isExported ? await this.importersOf(path) : []) {
      const statements = await this.statements(other);
      if (statements.some((each) => each.name === importedAs)) continue;
      for (const user of statements.filter(({ uses }) => uses.has(importedAs))) {
        if (await this.isKept(other, user)) return true;
      }
    }
    return false;
  }

  async isKeyRead(key: string): Promise<boolean> {
    const access = new RegExp(`\\.${escapeRegExp(key)}\\b`);
    for (const path of this.evidence.scripts) {
      await pace();
      if (access.test(readSource(this.evidence.root, path))) return true;
    }
    return false;
  }

  /** Whether the output holds their older strings. Nothing if they have none. */
  private async showsInOutput(statements: Statement[]): Promise<boolean | undefined> {
    const { root, output, isNew } = this.evidence;
    const landmarks = statements
      .flatMap(({ literals }) => literals)
      .filter(({ text, isCertain }) => isCertain && !isNew(text))
      .map(({ text }) => text);
    if (landmarks.length === 0) return undefined;
    return Boolean((await textsInOutput(root, output, landmarks.slice(0, MAX_LANDMARKS)))?.size);
  }

  private readonly isBuilt = memoized(async (path) => (await this.fileShows(path)) ?? this.isEntry(path));

  /** An entry point keeps all its exports: nothing imports it, and yet it is built. */
  private readonly isEntry = memoized(async (path) => {
    if ((await this.importersOf(path)).length > 0) return false;
    const isLikely = this.evidence.scripts.length === 1 || /^([^/]+\/)?(index|main|app|cli|server)\.\w+$/.test(path);
    return (await this.fileShows(path)) ?? isLikely;
  });

  private readonly fileShows = memoized(async (path) =>
    this.showsInOutput([...(this.evidence.earlier.get(path) ?? []), ...(await this.statements(path))]),
  );

  private readonly statements = memoized((path) => readStatements(path, readSource(this.evidence.root, path)));

  private readonly importersOf = memoized(async (path) => {
    const word = wordOf(path) === 'index' ? wordOf(posix.dirname(path)) : wordOf(path);
    const found: string[] = [];
    for (const other of this.evidence.scripts) {
      await pace();
      const specifiers = other === path ? [] : likelySpecifiers(readSource(this.evidence.root, other));
      if (specifiers.some((specifier) => [word, wordOf(path)].includes(wordOf(specifier)))) found.push(other);
      if (found.length === MAX_USERS) break;
    }
    return found;
  });
}
