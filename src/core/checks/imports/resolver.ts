import { posix } from 'node:path';
import { isPython, isTsconfig, type SourceTree } from './files';
import { handWrittenAmong } from './generated';
import type { LocalFiles } from './local-files';
import { PythonTargets } from './python-targets';
import { ScriptTargets } from './script-targets';
import { Tsconfigs } from './tsconfig';

export class Resolver {
  private readonly tsconfigs: Tsconfigs;
  private readonly answers = new Map<string, string | undefined>();
  private script?: ScriptTargets;
  private python?: PythonTargets;

  constructor(
    private readonly tree: SourceTree,
    private readonly local: LocalFiles,
  ) {
    this.tsconfigs = new Tsconfigs(tree);
  }

  /** The untracked or ignored file that an import leads to, unless a clone would find a tracked one in its place. */
  missingTarget(importer: string, specifier: string): string | undefined {
    // Files of one kind in one folder all resolve alike.
    const key = [posix.dirname(importer), isPython(importer), isTsconfig(importer), specifier].join('\0');
    if (!this.answers.has(key)) this.answers.set(key, this.resolve(importer, specifier));
    return this.answers.get(key);
  }

  private resolve(importer: string, specifier: string): string | undefined {
    const { tree, local } = this;
    const paths = this.targetsFor(importer).of(importer, specifier);
    const target = paths.find((path) => local.candidates.has(path));
    if (!target) return undefined;
    // Tracked declarations do not run, though they do show that an ignored file beside them is built.
    const substitutes = paths.filter(
      (path) => local.candidates.get(target) === 'ignored' || !/\.d\.[cm]?ts$/.test(path),
    );
    return substitutes.some((path) => !local.has(path) && tree.hasFile(path)) ? undefined : target;
  }

  handWritten(ignored: string[]): Promise<Map<string, string>> {
    return handWrittenAmong(ignored, { tree: this.tree, local: this.local, tsconfigs: this.tsconfigs });
  }

  private targetsFor(importer: string): PythonTargets | ScriptTargets {
    if (isPython(importer)) {
      this.python ??= new PythonTargets(this.tree, this.local);
      return this.python;
    }
    this.script ??= new ScriptTargets(this.tree, this.local, this.tsconfigs);
    return this.script;
  }
}
