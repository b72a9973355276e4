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

export function respell(args: string[]): string[] {
  const [group = '', name = '', ...rest] = args;
  if (LISTS.includes(group) && /^(?:$|--(?!help$))/.test(name)) return [group, 'list', ...args.slice(1)];
  const words = group === 'log' && LOG_COMMANDS.get(name);
  return words ? [...words, ...rest] : args;
}
