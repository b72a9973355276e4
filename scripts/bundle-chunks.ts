/**
 * Joins esbuild's split output into one script, with a function for each chunk. V8 then neither loads nor runs
 * anything of the chunks that a command does not reach. esbuild's own CommonJS would make a getter of every name.
 */
import { readFileSync } from 'node:fs';
import { init, parse } from 'es-module-lexer';
import type { Bundle } from './bundle';

/**
 * The script is a function of `require`, `__dirname`, an entry point's name and a list, in which it puts the exports of
 * each chunk that it runs. It returns the entry's.
 */
export async function joinChunks(chunks: Bundle['files'], entries: string[]): Promise<string> {
  await init;
  const numbers = new Map(chunks.map(({ path }, number) => [`./${path}`, number]));
  const load = (path: string): string => (numbers.has(path) ? `$load(${numbers.get(path)})` : `require("${path}")`);
  const functions = chunks.map(({ code }) => `function(){${asFunctionBody(code, load)}}`);
  const starts = JSON.stringify(Object.fromEntries(entries.map((name) => [name, numbers.get(`./${name}.js`)])));
  return `(function(require,__dirname,$entry,$done){"use strict";
const $chunks=[${functions.join(',\n')}],$load=number=>$done[number]??=$chunks[number]();
return $load(${starts}[$entry])})`;
}

/** Values are copied once a chunk has run, so no module may export a variable that it changes later. */
function asFunctionBody(code: string, load: (path: string) => string): string {
  const [imports, exports] = parse(code);
  let [head, body, done] = ['', '', 0];
  for (const { n: path = '', ss: from, se: to, d: parenthesis } of imports) {
    body += code.slice(done, from);
    done = to;
    if (parenthesis >= 0) body += `Promise.resolve().then(()=>${load(path)})`;
    else head += bindings(code.slice(from, to), load(path));
  }
  const rest = code.slice(done).replace(/\bexport\s*\{[^}]*\};\s*$/, '');
  return `${head}${body}${rest}\nreturn{${exports.map(({ n, ln }) => `${n}:${ln}`).join()}}`;
}

/** An import of no name is left out: with those, esbuild has each entry load all that it could ever reach. */
function bindings(statement: string, module: string): string {
  const clause = statement.replace(/^import\s*(\*\s*as\s)?|(from\s*)?"[^"]*"$/g, '');
  const targets = clause.match(/\{[^}]*\}|[\w$]+/g) ?? [];
  return targets.map((target) => `var ${target.replaceAll(' as ', ':')}=${module};`).join('');
}

/** What the joined script would get wrong without an error: see `asFunctionBody` and `bindings`. */
export function loaderProblems(source: string): string[] {
  const variables = [...source.matchAll(/^(?:let|var) ([\w$]+)/gm)].map(([, name]) => name);
  const listed = [...source.matchAll(/^export \{([^}]*)\}/gm)].flatMap(([, names = '']) => names.split(/[\s,]+/));
  const exportsVariable = /^export (?:let|var) /m.test(source) || listed.some((name) => variables.includes(name));
  return [
    ...(exportsVariable ? ['It exports a variable, whose later values no importer would see. Export a function.'] : []),
    ...(/^import (?:\{\} from )?'/m.test(source) ? ['An import of no name would be left out. Call a function.'] : []),
  ];
}

export function assertLoadable(inputs: Bundle['inputs']): void {
  const problems = Object.keys(inputs)
    .filter((path) => /^src\/.*\.ts$/.test(path))
    .flatMap((path) => loaderProblems(readFileSync(path, 'utf8')).map((problem) => `${path}: ${problem}`));
  if (problems.length > 0) throw new Error(problems.join('\n'));
}
