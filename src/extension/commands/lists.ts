/** Add… and More…: a list of commands, of which the chosen one runs. */
import { t } from '@vscode/l10n';
import { commands, workspace } from 'vscode';
import { contextKeys } from '../context-keys';
import type { Projects } from '../projects/projects';
import { COMMANDS, needsTrust } from './definitions';
import { type Groups, needsOf } from './offers';
import { choose } from './prompts';

/** The command gets the argument that the list got, and so its project or the editor's line. */
export async function runOneOf(projects: Projects, title: string, groups: Groups, argument: unknown): Promise<unknown> {
  const keys = contextKeys(projects);
  const choices = groups.flatMap(([group, names]) =>
    names
      .filter((name) => needsOf(name).every((need) => keys[need]))
      .filter((name) => workspace.isTrusted || !needsTrust(COMMANDS[name]))
      .map((name) => ({ value: name, label: t(COMMANDS[name].title), group })),
  );
  return commands.executeCommand(`leftoff.${await choose(title, t`Type to filter`, choices)}`, argument);
}
