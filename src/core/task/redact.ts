/** Takes out of a committed document what belongs to one machine: secrets, home paths, sessions and variables' values. */
import { homedir } from 'node:os';
import { maskSecrets } from '../base/secrets/mask';
import { escapeRegExp } from '../base/text';
import type { Context } from '../operation';
import type { Item } from './item';
import type { Task } from './tasks';

// In any script. Unicode's classes would take 3 ms to compile.
const USER = String.raw`[\w.\u00c0-\uffff-]+`;
// Also as Git Bash and WSL spell it, and with the doubled backslashes of a string.
const WINDOWS_HOME = String.raw`(?:[A-Za-z]:[\\/]{1,2}[Uu]sers|(?:/mnt)?/[a-z]/Users)[\\/]{1,2}${USER}(?: ${USER})?`;
const ANY_HOME = new RegExp(String.raw`(?<![\w.:/-])(?:/(?:home|Users)/${USER}|${WINDOWS_HOME})(?=[\\/])`, 'g');
const ASSIGNMENT =
  /(?<![\w$-])([A-Z][A-Z0-9_]+)(?:=| = )(?!=)("[^"\n]*"|'[^'\n]*'|(?:\$\([^)\n]*\)|[^\s`;]*[^\s`;,.)])+)/g;
const LABELLED = /^(`?([A-Z][A-Z0-9_]+)`?)[:：]\s*[!-~]+$/gm;
const VARIABLE = /\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b/g;
const SHORTEST_VALUE = 6;

function replaceWhole(text: string, value: string, substitute: string): string {
  if (!text.includes(value)) return text;
  const end = /\w$/.test(value) ? '(?![\\w-])' : '';
  return text.replace(new RegExp(`(?<![\\w.-])${escapeRegExp(value)}${end}`, 'g'), () => substitute);
}

/** Editors, git and Git Bash each spell a Windows folder in their own way. */
function replaceFolder(text: string, folder: string, substitute: string): string {
  if (folder.length <= 3) return text;
  const [, drive, rest = ''] = /^([a-z]):(\\.*)/i.exec(folder) ?? [];
  if (!drive) return replaceWhole(text, folder, substitute);
  const below = rest.split('\\').map(escapeRegExp).join(String.raw`[\\/]{1,2}`);
  return text.replace(new RegExp(`(?<![\\w.-])(?:${drive}:|(?:/mnt)?/${drive})${below}(?![\\w-])`, 'gi'), substitute);
}

export class Redactor {
  private readonly sessions: string[];
  /** The variables that the task's environment notes and commands name. */
  private readonly variables: Set<string>;

  constructor(
    private readonly context: Context,
    taskOrTasks: Task | Task[],
    otherSessions: string[] = [],
  ) {
    const tasks = [taskOrTasks].flat();
    const named = tasks.flatMap(({ document: { machine } }) => [
      machine.fields.get('session')?.value,
      machine.fields.get('parentSession')?.value,
    ]);
    const sessions = [...new Set([context.actor.session, ...named, ...otherSessions])];
    this.sessions = sessions.flatMap((session) => (session && session.length >= SHORTEST_VALUE ? session : []));
    const setUp = tasks
      .flatMap(({ items }) => items)
      .map(({ kind, text, details, run }) => (isSetUp(kind) ? [text, ...details].join('\n') : (run ?? '')))
      .join('\n');
    const assigned = [...setUp.matchAll(ASSIGNMENT)].map(([, name = '']) => name);
    this.variables = new Set([...assigned, ...(setUp.match(VARIABLE) ?? [])]);
  }

  /** For source code, where an assignment or another user's folder is content. */
  code(source: string): string {
    let text = maskSecrets(source);
    for (const session of this.sessions) text = replaceWhole(text, session, '[session]');
    return replaceFolder(text, homedir(), '~');
  }

  /** A variable's value gives way to a reference, so that a command runs with the receiver's own. */
  text(source: string): string {
    let text = source.replace(ASSIGNMENT, (whole, name: string) =>
      this.variables.has(name) ? `${name}="$${name}"` : whole,
    );
    for (const name of this.variables) {
      const value = process.env[name] ?? '';
      // A plain word, such as "production", is also just a word.
      if (value.length >= SHORTEST_VALUE && /[^a-z]/i.test(value)) text = replaceWhole(text, value, `$${name}`);
    }
    return this.code(replaceFolder(text, this.context.project.root, '.')).replace(ANY_HOME, '~');
  }

  item(item: Item): Item {
    const optional = (text: string | undefined): string | undefined => text && this.text(text);
    const wording = (text: string): string =>
      item.kind === 'environment'
        ? this.text(text)
            .replace(/(\w+)="\$\1"/g, '$1')
            .replace(LABELLED, '$1')
        : this.text(text);
    return {
      ...item,
      text: wording(item.text),
      details: item.details.map(wording),
      files: item.files.map((file) => this.text(file)),
      why: optional(item.why),
      when: optional(item.when),
      insteadOf: optional(item.insteadOf),
      deviatesFrom: optional(item.deviatesFrom),
      run: optional(item.run),
      status: optional(item.status),
      supersededBy: optional(item.supersededBy),
    };
  }
}

function isSetUp(kind: Item['kind']): boolean {
  return kind === 'environment' || kind === 'command';
}
