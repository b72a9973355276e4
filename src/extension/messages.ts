import { t } from '@vscode/l10n';
import { CancellationError, window } from 'vscode';
import { LeftoffError, messageOf } from '../core/base/errors';
import { oneLine, shorten } from '../core/base/text';
import { withoutOptions } from './commands/sentences';

export const log = window.createOutputChannel('Leftoff', { log: true });

/**
 * For text in the status bar, a quick pick, a prompt or a notification, which would draw `$(name)` as an icon and
 * `[text](address)` as a link. A zero-width space breaks both and cannot be seen.
 */
export function inert(text: string): string {
  return text.replace(/(?<=[$\]])\(/g, '\u200b(');
}

export function inertLine(text: string, length = 200): string {
  return inert(shorten(oneLine(text), length));
}

/** Routine success: a few seconds in the status bar. */
export function tellQuietly(text: string): void {
  window.setStatusBarMessage(`$(check) ${inertLine(text, 70)}`, 4000);
}

export function logFailure(action: string, error: unknown): void {
  log.error(`${action}:`, error instanceof LeftoffError || !(error instanceof Error) ? messageOf(error) : error);
}

export function showFailure(action: string, error: unknown): void {
  logFailure(action, error);
  void window
    .showErrorMessage(inert(withoutOptions(messageOf(error))), t`Show Log`)
    .then((choice) => choice && log.show());
}

/** Declining cancels the command. `details` are shown on request, with the same question. */
export async function confirm(action: string, preview: string, details?: string): Promise<void> {
  const buttons = details ? [action, t`Details`] : [action];
  const answer = await window.showWarningMessage(t`${action}?`, { modal: true, detail: preview }, ...buttons);
  if (!answer) throw new CancellationError();
  if (details && answer !== action) await confirm(action, details);
}
