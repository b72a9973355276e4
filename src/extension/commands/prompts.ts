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
import { inert, inertLine, tellQuietly } from '../messages';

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
  /** What tells this asking from others with the same prompt, such as the decision whose why is wanted. */
  about?: unknown;
}

/** By question: what was typed for a command that has not succeeded since. It is offered when the question comes again. */
const drafts = new Map<string, { text: string }>();

/** Once the command has succeeded, what was typed for it is no longer kept. */
export async function keepingTypedText<T>(command: () => Promise<T>): Promise<T> {
  const earlier = new Set(drafts.values());
  const typedSince = (): string[] => [...drafts].flatMap(([key, draft]) => (earlier.has(draft) ? [] : key));
  try {
    const result = await command();
    for (const key of typedSince()) drafts.delete(key);
    return result;
  } catch (error) {
    if (typedSince().length > 0) tellQuietly(t`What you typed is kept. Run the command again to go on.`);
    throw error;
  }
}

export async function askText({ title, prompt, value, mayBeEmpty, about }: Question): Promise<string> {
  const key = JSON.stringify([prompt, value, about]);
  // `showInputBox` would not tell what a dismissed box held.
  const box = Object.assign(window.createInputBox(), {
    title: inert(title),
    prompt: inert(prompt),
    value: drafts.get(key)?.text ?? value ?? '',
    placeholder: mayBeEmpty ? t`Optional` : undefined,
    // What someone has typed must survive a look at the code.
    ignoreFocusOut: true,
  });
  const answer = await new Promise<string | undefined>((resolve) => {
    box.onDidAccept(() => resolve(box.value));
    box.onDidHide(() => resolve(undefined));
    box.show();
  });
  if (box.value.trim() && box.value !== value) drafts.set(key, { text: box.value });
  else drafts.delete(key);
  box.dispose();
  if (answer === undefined || (!answer.trim() && !mayBeEmpty)) throw new CancellationError();
  return answer;
}

/** Ends a command that has nothing to offer. */
export function cancelBecause(reason: string): never {
  void window.showInformationMessage(inert(reason));
  throw new CancellationError();
}
