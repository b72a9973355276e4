/** The help of `leftoff` itself: the main job in full, and the rest by name. */
import { t } from '@vscode/l10n';
import type { Command, HelpContext } from 'commander';

const MAIN = [
  'resume',
  'start',
  'note',
  'decide',
  'step add',
  'step done',
  'pause',
  'finish',
  'show',
  'search',
  'check',
  'reconstruct',
  'handoff',
  'agents install',
];

const families = (): [string, string][] => [
  [
    t`Add to the task`,
    'goal, done-when, constraint, risk, question, attempt, insight, claim, reference, environment, command',
  ],
  [t`Change it`, 'edit, resolve, reopen, forget, save, recover, tidy, undo'],
  [t`Other tasks`, 'task, handoff list, handoff resume'],
  [t`Work and findings`, 'test, snapshot, stage, adopt, relink, dismiss, move-to-store'],
  [t`Agents`, 'agents, sessions, doctor, mcp'],
  [t`Journal and reports`, 'log'],
  [t`Work memory`, 'memory'],
  [t`Across projects`, 'facts, sync'],
];

export function overview(program: Command, context?: HelpContext): string {
  const help = program.createHelp();
  const all = help.visibleCommands(program);
  const main = MAIN.flatMap((name) => all.find((each) => `${help.subcommandTerm(each)} `.startsWith(`${name} `)) ?? []);
  help.visibleCommands = () => main;
  help.prepareContext({ ...context, helpWidth: program.configureOutput().getOutHelpWidth?.() });
  const more = families().map(([title, names]) => help.boxWrap(t`${title}: ${names}`, (help.helpWidth ?? 80) - 4));
  return [
    help.formatHelp(program, help),
    t`More commands, each with its own --help:`,
    ...more.map((lines) => `  ${lines.replaceAll('\n', '\n    ')}`),
    '',
  ].join('\n');
}
