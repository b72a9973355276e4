import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../core/base/errors';
import { maskSecrets } from '../core/base/secrets/mask';
import { isTerminal } from '../core/base/stdio';
import { invoke } from '../core/invoke';
import type { Fields, Input, Operation, Outcome } from '../core/operation';
import { inert } from './output';
import { showingProgress } from './progress';

/** At a terminal, a person may confirm by typing. Anywhere else only `--yes` does. */
export async function invokeAsking(
  operation: Operation,
  input: Partial<Input<Fields>>,
  wantsJson: boolean,
): Promise<Outcome> {
  const caller = { folder: process.cwd(), surface: 'cli' } as const;
  const canAsk = !wantsJson && isTerminal('stderr') && isTerminal('stdin');
  try {
    // A command that has a dry run shows it first.
    if (canAsk && operation.fields.dryRun && !input.dryRun && !input.yes) {
      throw new ConfirmationNeeded((await invoke(operation, Object.assign({}, input, { dryRun: true }), caller)).text);
    }
    if (!canAsk) return await invoke(operation, input, caller);
    return await showingProgress((steering) => invoke(operation, input, { ...caller, ...steering }));
  } catch (error) {
    if (!(error instanceof ConfirmationNeeded) || !canAsk) throw error;
    const terminal = (await import('node:readline/promises')).createInterface(process.stdin, process.stderr);
    process.stderr.write(`${inert(maskSecrets(error.preview))}\n`);
    const answer = await terminal.question(t`Go ahead? [y/N] `).catch(() => '');
    terminal.close();
    if (!/^y(es)?$/i.test(answer.trim())) throw new LeftoffError('refused', t`Nothing was done.`);
    return invoke(operation, Object.assign({}, input, { yes: true }), caller);
  }
}
