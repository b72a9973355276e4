/** Builds the command line from the catalog. */

import { once } from 'node:events';
import { t } from '@vscode/l10n';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { EXIT_CODES, LeftoffError, messageOf } from '../core/base/errors';
import { writeOut } from '../core/base/stdio';
import { operations } from '../core/catalog';
import { type Field, type Fields, type Input, type Operation, optionName } from '../core/operation';
import { helpHeading, usageError } from './commander-words';
import { invokeAsking } from './confirm';
import { printError, printOutcome } from './output';
import { useOverviews } from './overview';

const example = (): string => t`
A day with Leftoff:
  leftoff start "Accept a coupon at checkout"
  leftoff decide "Store money as cents" --why "Floats lost a cent" --file src/cart.ts
  leftoff step add "Reject expired codes" --file src/coupon.ts
  leftoff pause lunch
  leftoff resume

Every command takes --json. Put -- before text that starts with a dash.
Exit codes: 0 done, 1 failed, 2 bad input or not found, 3 a guard refused.`;

export async function runProgram(args: string[]): Promise<number> {
  const wantsJson = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');
  let exitCode = 0;
  let help = '';
  const program = new Command('leftoff')
    .description(t`Pick up a task where you, or your coding agent, left it.`)
    .version(version, '-V, --version', t`output the version number`)
    .helpOption('-h, --help', t`display help for command`)
    .option('--json', t`print the result as JSON`)
    .enablePositionalOptions()
    .addHelpText('after', example)
    .helpCommand('help [command]', t`display help for command`)
    .configureHelp({ visibleCommands: leavesOf, subcommandTerm: usageOf, styleTitle: helpHeading })
    .configureOutput({ outputError: () => {}, writeOut: (text) => (help += text) })
    .exitOverride();
  const all = Object.values(operations);
  const named = all.filter(({ command }) => command.split(' ')[0] === args[0]);
  const offered = named.length > 0 ? named : all;
  for (const operation of offered) {
    addCommand(program, operation).action(async (...values: unknown[]) => {
      const outcome = await invokeAsking(operation, inputFrom(operation, values.at(-1) as Command), wantsJson);
      await printOutcome(outcome, wantsJson);
      exitCode = outcome.failed ? EXIT_CODES.failed : 0;
    });
  }
  program
    .command('mcp')
    .description(t`Serve the task to a coding agent over MCP, on stdin and stdout`)
    .action(async () => {
      process.stdout.on('error', () => process.exit());
      await (await import('../mcp/server')).serve();
      // It serves until its input closes and nothing is left to do.
      await once(process, 'beforeExit');
    });
  useOverviews(program);
  try {
    await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return writeOut(help).then(() => 0);
    const kind = error instanceof LeftoffError ? error.kind : error instanceof CommanderError ? 'bad-input' : 'failed';
    const message =
      error instanceof CommanderError ? usageError(withWholeNames(error.message, offered)) : messageOf(error);
    await printError(kind, message, wantsJson);
    return EXIT_CODES[kind];
  }
}

/** Commander suggests only a command's last word: `install` for `agents install`. */
function withWholeNames(message: string, offered: Operation[]): string {
  const commands = offered.map(({ command }) => command);
  const whole = (word: string): string[] => {
    const longer = commands.filter((command) => command.endsWith(` ${word}`));
    return commands.includes(word) || longer.length === 0 ? [word] : longer;
  };
  return message.replace(/(?<=\(Did you mean (?:one of )?)(?!one of ).*(?=\?\)$)/, (words) =>
    words.split(', ').flatMap(whole).join(', '),
  );
}

/** Help lists `step add` and `step done`, not the group `step`. */
function leavesOf(parent: Command): Command[] {
  return parent.commands.flatMap((command) => [...(command.description() ? [command] : []), ...leavesOf(command)]);
}

export function usageOf(command: Command): string {
  const names: string[] = [];
  for (let each = command; each.parent; each = each.parent) names.unshift(each.name());
  const labels = command.registeredArguments.map((argument) =>
    argument.required ? `<${argument.name()}>` : `[${argument.name()}]`,
  );
  return [...names, ...labels].join(' ');
}

export function addCommand(program: Command, operation: Operation): Command {
  const below = (parent: Command, name: string): Command =>
    parent.commands.find((child) => child.name() === name) ?? parent.command(name);
  const command = operation.command.split(' ').reduce(below, program).description(t(operation.description));
  for (const [key, field] of Object.entries(operation.fields)) {
    if (!field.positional) command.addOption(optionFor(key, field));
    else {
      const label = field.type === 'text' ? key : `${key}...`;
      command.argument(field.required ? `<${label}>` : `[${label}]`, t(field.description));
    }
  }
  return command.option('--json', t`print the result as JSON`);
}

function optionFor(key: string, { type, description, required = false, isList }: Field): Option {
  const value = type === 'flag' ? '' : type === 'files' ? ' <path>' : ' <text>';
  const option = new Option(optionName(key) + value, t(description)).makeOptionMandatory(required);
  if (isList) return option.argParser((text, earlier?: string) => (earlier ? `${earlier},${text}` : text));
  return type === 'files' ? option.argParser((path, paths: string[] | undefined) => [...(paths ?? []), path]) : option;
}

function inputFrom({ fields }: Operation, command: Command): Partial<Input<Fields>> {
  const positional = Object.entries(fields).filter(([, field]) => field.positional);
  const given = positional.map(([key, { type }], index) => {
    const value = command.processedArgs[index];
    return [key, type === 'words' ? value?.join(' ') : value];
  });
  return { ...command.opts(), ...Object.fromEntries(given) };
}
