import { commands, type ExtensionContext, env } from 'vscode';
import type { Leftoff } from './leftoff';
import { nextTurn } from './next-turn';

let started: Promise<Leftoff> | undefined;

/** Only registers the commands. Everything else loads once activation is over. */
export function activate(context: ExtensionContext): { started: Promise<Leftoff> } {
  const leftoff = load(context, Date.now());
  const contributed: { command: string }[] = context.extension.packageJSON.contributes.commands;
  for (const { command } of contributed) {
    context.subscriptions.push(
      commands.registerCommand(command, async (argument) => (await leftoff).runCommand(command, argument)),
    );
  }
  started = leftoff;
  return { started };
}

/** In several turns, as loading it all at once would hold up every other extension. */
async function load(context: ExtensionContext, activatedAt: number): Promise<Leftoff> {
  await nextTurn();
  await (await import('../core/base/locale')).useLocale(env.language);
  // The core's thread starts while the rest loads.
  const background = new (await import('./background/background')).Background();
  await nextTurn();
  await import('./projects/projects');
  await nextTurn();
  return new (await import('./leftoff')).Leftoff(context, background, activatedAt);
}

export async function deactivate(): Promise<void> {
  await (await started)?.stop();
}
