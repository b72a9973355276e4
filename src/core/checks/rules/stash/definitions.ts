/** A stash can apply without a conflict and still define again what the branch has got meanwhile. */
import { readGit } from '../../../base/git/run';

const SOURCE_FILE = /\.([cm]?[jt]sx?|vue|svelte|py|rb|go|rs|kt|swift|php)$/;
// At the start of a line only: an indented name belongs to its own function or class.
const DEFINITION =
  /^(?:(?:export|default|declare|abstract|async|pub(?:\(\w+\))?) )*(?:function\*?|const(?: enum| fn)?|let|var|class|interface|type|enum|def|func?|fn|struct|trait) +(?!init\b|_\b|self\.)([\p{L}_$][\p{L}\p{N}_$]*)|^([A-Z][A-Z\d_]+) *=(?!=)/u;
const VISIBLE_ELSEWHERE = /^(export (?!default)|pub |(async )?def [a-z]|class |func [A-Z])/;
/** Short and customary names, such as `main` and `config`, rightly recur in other files. */
const DISTINCTIVE = /^(?!test).*([a-z][A-Z]|[a-zA-Z]_[a-zA-Z])/;
const MOST_NAMES = 40;
const MOST_PATHS = 100;

export interface Definition {
  name: string;
  path: string;
  line: number;
}

function nameIn(line: string): string | undefined {
  const match = DEFINITION.exec(line.slice(0, 200));
  return match?.[1] ?? match?.[2];
}

/** The lines that define a name which `base` does not, by name. */
export function newDefinitions(path: string, lines: readonly string[], base: readonly string[]): Map<string, string> {
  if (!SOURCE_FILE.test(path)) return new Map();
  const old = new Set(base.map(nameIn));
  return new Map(
    lines.flatMap((line) => {
      const name = nameIn(line);
      return name && !old.has(name) ? [[name, line] as const] : [];
    }),
  );
}

export function definedIn(path: string, lines: readonly string[], names: ReadonlyMap<string, string>): Definition[] {
  return lines.flatMap((text, index) => {
    const name = names.size > 0 && nameIn(text);
    return name && names.has(name) ? { name, path, line: index + 1 } : [];
  });
}

/** Public names that no file defined when the stash was made, and that one of `paths` defines now. */
export async function definedElsewhere(
  root: string,
  { base, head }: { base: string; head: string },
  added: ReadonlyMap<string, string>,
  paths: readonly string[],
): Promise<Definition[]> {
  const names = [...added].flatMap(([name, line]) =>
    VISIBLE_ELSEWHERE.test(line) && DISTINCTIVE.test(name) ? name : [],
  );
  const sources = paths.filter((path) => SOURCE_FILE.test(path)).slice(0, MOST_PATHS);
  const now = sources.length > 0 ? await search(root, head, names.slice(0, MOST_NAMES), sources) : [];
  const before = await search(root, base, [...new Set(now.map(({ name }) => name))], []);
  return now.filter(({ name }) => !before.some((old) => old.name === name));
}

async function search(root: string, commit: string, names: string[], paths: string[]): Promise<Definition[]> {
  if (names.length === 0) return [];
  const options = ['-zIwnF', '--no-column', '--no-color', '--no-recurse-submodules'];
  const query = ['grep', ...options, ...names.flatMap((name) => ['-e', name]), commit, '--', ...paths];
  const output = await readGit(root, query, { accept: [1] });
  return output.split('\n').flatMap((row) => {
    const [place = '', line, text = ''] = row.split('\0');
    const name = nameIn(text);
    const isMatch = name && names.includes(name) && VISIBLE_ELSEWHERE.test(text);
    return isMatch ? { name, path: place.slice(commit.length + 1), line: Number(line) } : [];
  });
}
