/** Puts `leftoff` into the user's own bin folder, for someone who has only the extension. */

import { lstatSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { findOnPath, IS_WINDOWS } from '../../base/programs';
import { shellWord } from '../../base/text';
import { launcherPath } from './launchers';
import { ledgersFolder } from './ledger';
import { Plan } from './plan';

function commandPath(): string {
  return join(homedir(), '.local', 'bin', 'leftoff');
}

function emptyPlan(): Plan {
  return new Plan(undefined, join(ledgersFolder(), 'command.json'));
}

function script(): string {
  return `#!/bin/sh\nexec ${shellWord(launcherPath('cli'))} "$@"\n`;
}

/** It never shadows or replaces another `leftoff`. */
export function planCommand(): Plan {
  const plan = emptyPlan();
  const path = commandPath();
  const isTaken = findOnPath('leftoff') || lstatSync(path, { throwIfNoEntry: false });
  if (!IS_WINDOWS && !isTaken) plan.own(path, t`the leftoff command`, script());
  return plan;
}

export function planCommandRemoval(): Plan {
  const plan = emptyPlan();
  const path = commandPath();
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path, 'utf8') === script()) {
    plan.own(path, t`the leftoff command`, undefined);
  }
  return plan;
}
