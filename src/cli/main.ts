import { useLocale } from '../core/base/locale';
import { runProgram } from './program';

/** devlog-tracker's names for commands that Leftoff calls something else. */
const LOG_COMMANDS = new Map([
  ['continue', ['resume']],
  ['search', ['search', '--kind', 'journal']],
  ['lessons-on', ['log', 'lessons', 'on']],
  ['lessons-off', ['log', 'lessons', 'off']],
  ['lessons-drift', ['log', 'lessons', 'drift']],
]);

/** Groups that, named alone, mean their `list`. */
const LISTS = ['sessions', 'facts'];

// The MCP server speaks to a model.
void useLocale(process.argv[2] === 'mcp' ? undefined : terminalLocale())
  .then(() => runProgram(respell(process.argv.slice(2))))
  // simple-git leaves a timer behind that would hold the process for 50 ms.
  .then((exitCode) => process.exit(exitCode));

/** Windows has no locale variables, unless a shell such as Git Bash sets them. */
function terminalLocale(): string | undefined {
  const { LEFTOFF_LANGUAGE, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const named = LEFTOFF_LANGUAGE || LC_ALL || LC_MESSAGES || LANG;
  return named || process.platform !== 'win32' ? named : new Intl.Collator().resolvedOptions().locale;
}

function respell(args: string[]): string[] {
  const [group = '', name = '', ...rest] = args;
  if (LISTS.includes(group) && /^(?:$|--(?!help$))/.test(name)) return [group, 'list', ...args.slice(1)];
  const words = group === 'log' && LOG_COMMANDS.get(name);
  return words ? [...words, ...rest] : args;
}
