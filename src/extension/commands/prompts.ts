/** Questions to the user. Dismissing one cancels the command. */
import { t } from '@vscode/l10n';
import {
  CancellationError,
  type QuickPickItem,
  QuickPickItemKind,
  type QuickPickOptions,
  ThemeIcon,
  window,
} from 'vscode';
import { inert, inertLine } from '../messages';

export interface Choice<T> {
  value: T;
  label: string;
  description?: string;
  detail?: string;
  icon?: string;
  /** Where several can be chosen. */
  isTicked?: boolean;
  /** The title of the choices that stand together with it. */
  group?: string;
}

function itemsOf<T>(choices: Choice<T>[]): (QuickPickItem & { value: T })[] {
  return choices.flatMap(({ value, label, description, detail, icon, isTicked, group }, index) => [
    ...(group && group !== choices[index - 1]?.group
      ? [{ value, label: group, kind: QuickPickItemKind.Separator }]
      : []),
    {
      value,
      picked: isTicked,
      label: inertLine(label),
      description: description && inertLine(description),
      detail: detail && inertLine(detail),
      iconPath: icon ? new ThemeIcon(icon) : undefined,
    },
  ]);
}

function optionsOf(title: string, question: string): QuickPickOptions {
  return { title: inert(title), placeHolder: question, matchOnDescription: true, ignoreFocusOut: true };
}

export async function choose<T>(title: string, question: string, choices: Choice<T>[]): Promise<T> {
  const chosen = await window.showQuickPick(itemsOf(choices), optionsOf(title, question));
  if (!chosen) throw new CancellationError();
  return chosen.value;
}

/** Choosing none cancels too, unless `mayBeNone`. */
export async function chooseSeveral<T>(
  title: string,
  question: string,
  choices: Choice<T>[],
  { mayBeNone = false } = {},
): Promise<T[]> {
  const chosen = await window.showQuickPick(itemsOf(choices), { ...optionsOf(title, question), canPickMany: true });
  if (!chosen || (chosen.length === 0 && !mayBeNone)) throw new CancellationError();
  return chosen.map(({ value }) => value);
}

interface Question {
  title: string;
  prompt: string;
  value?: string;
  mayBeEmpty?: boolean;
}

export async function askText({ title, prompt, value, mayBeEmpty }: Question): Promise<string> {
  const answer = await window.showInputBox({
    title: inert(title),
    prompt: inert(prompt),
    value,
    placeHolder: mayBeEmpty ? t`Optional` : undefined,
    // What someone has typed must survive a look at the code.
    ignoreFocusOut: true,
  });
  if (answer === undefined || (!answer.trim() && !mayBeEmpty)) throw new CancellationError();
  return answer;
}

/** Ends a command that has nothing to offer. */
export function cancelBecause(reason: string): never {
  void window.showInformationMessage(inert(reason));
  throw new CancellationError();
}
