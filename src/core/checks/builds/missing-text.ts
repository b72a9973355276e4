/** Finds a string that the last commit added and the output lacks, although a build would have kept it. */
import { describeCommit, readCommits } from '../../base/git/history';
import { readCommitted } from '../../base/git/objects';
import { splitRecords } from '../../base/git/run';
import type { Project } from '../../base/project/project';
import type { Build } from '../../base/project/settings';
import { isScript, readSource } from '../imports/files';
import { Liveness } from './liveness';
import { type Output, textsInOutput } from './output';
import { gitOnSources } from './sources';
import { type Literal, readStatements, type Statement } from './statements';

const MAX_FILES = 20;
const MAX_LITERALS = 50;

interface MissingText extends Literal {
  path: string;
  commit: string;
}

export async function findMissingText(
  project: Project,
  build: Build,
  sources: string[],
  output: Output,
): Promise<MissingText | undefined> {
  const id = (await gitOnSources(project, build, ['rev-list', '-1', '--first-parent', 'HEAD'])).trim();
  const [commit] = (id && (await readCommits(project, [id], { most: 1 }))) || [];
  const parent = commit?.parents[0];
  if (!commit || !parent) return undefined;
  const scripts = new Set(sources.filter(isScript));
  const changed = splitRecords(
    await gitOnSources(project, build, ['diff-tree', '-r', '-z', '--name-only', parent, id]),
  );
  const versionAt = async (revision: string, path: string): Promise<Statement[]> =>
    readStatements(path, (await readCommitted(project, revision, path)) ?? '');

  const earlier = new Map<string, Statement[]>();
  const committed = new Map<string, Set<string>>();
  for (const path of changed.filter((each) => scripts.has(each)).slice(0, MAX_FILES)) {
    const [before, after] = await Promise.all([versionAt(parent, path), versionAt(id, path)]);
    earlier.set(path, before);
    committed.set(path, textsOf(after));
  }
  // Text that only moved between files is not new.
  const old = textsOf([...earlier.values()].flat());
  const added: { path: string; statement: Statement; literal: Literal }[] = [];
  for (const [path, texts] of committed) {
    for (const statement of await readStatements(path, readSource(project.root, path))) {
      const literals = statement.literals.filter(
        ({ text, isCertain }) => isCertain && texts.has(text) && !old.has(text),
      );
      added.push(...literals.map((literal) => ({ path, statement, literal })));
    }
  }
  const sought = added.slice(0, MAX_LITERALS);
  const texts = [...new Set(sought.map(({ literal }) => literal.text))];
  const found = texts.length > 0 ? await textsInOutput(project.root, output, texts) : undefined;
  // A few may have been there from other files; more show that it was built after the commit.
  if (!found || found.size * 3 > texts.length) return undefined;
  const isNew = (text: string): boolean => !old.has(text) && [...committed.values()].some((each) => each.has(text));
  const liveness = new Liveness({ root: project.root, output, scripts: [...scripts], earlier, isNew });
  for (const { path, statement, literal } of sought.filter(({ literal }) => !found.has(literal.text))) {
    if (literal.key && !(await liveness.isKeyRead(literal.key))) continue;
    if (await liveness.isKept(path, statement)) return { ...literal, path, commit: describeCommit(commit) };
  }
  return undefined;
}

function textsOf(statements: Statement[]): Set<string> {
  return new Set(statements.flatMap(({ literals }) => literals.map(({ text }) => text)));
}
