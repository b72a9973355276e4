/** The help of `leftoff` itself and of `leftoff log`: the main job in full, and the rest by name. */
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

type Families = [title: string, names: string][];

const families = (): Families => [
  [
    t`Add to the task`,
    'goal, done-when, constraint, risk, question, attempt, insight, claim, reference, environment, command',
  ],
  [t`Change it`, 'edit, resolve, reopen, forget, save, recover, tidy, undo'],
  [t`Other tasks`, 'task, handoff list, handoff resume'],
  [t`Other machines`, 'push, pull, key'],
  [t`Work and findings`, 'test, snapshot, stage, adopt, relink, dismiss, move-to-store'],
  [t`Agents`, 'agents, sessions, doctor, mcp'],
  [t`Journal and reports`, 'log'],
  [t`Work memory`, 'memory'],
  [t`Across projects`, 'facts, sync'],
];

const logFamilies = (): Families => [
  [t`Switch it`, 'pause, session-context-off, session-context-on'],
  [t`Read more`, 'sessions, overview, resume'],
  [t`Lessons`, 'lessons, lessons add, lessons pitfall, lessons on, lessons off, lessons drift'],
  [t`Tuning`, 'checkpoint, segment-watch'],
  [t`Upkeep`, 'compact, keep, keep-all, restore, migrate, clean'],
  [t`For agents`, 'segment, close, span'],
];

/** By the command's name. */
const OVERVIEWS: Record<string, [main: string[], () => Families]> = {
  leftoff: [MAIN, families],
  log: [['start', 'status', 'rounds', 'report', 'timeline', 'pr', 'promote'].map((name) => `log ${name}`), logFamilies],
};

export function useOverviews(program: Command): void {
  for (const command of [program, ...program.commands]) {
    const parts = OVERVIEWS[command.name()];
    if (parts) command.helpInformation = (context) => overview(command, parts[0], parts[1](), context);
  }
}

function overview(parent: Command, names: string[], rest: Families, context?: HelpContext): string {
  const help = parent.createHelp();
  const all = help.visibleCommands(parent);
  const main = names.flatMap(
    (name) => all.find((each) => `${help.subcommandTerm(each)} `.startsWith(`${name} `)) ?? [],
  );
  help.visibleCommands = () => main;
  help.prepareContext({ ...context, helpWidth: parent.configureOutput().getOutHelpWidth?.() });
  const more = rest.map(([title, names]) => help.boxWrap(t`${title}: ${names}`, (help.helpWidth ?? 80) - 4));
  return [
    help.formatHelp(parent, help),
    t`More commands, each with its own --help:`,
    ...more.map((lines) => `  ${lines.replaceAll('\n', '\n    ')}`),
    '',
  ].join('\n');
}
