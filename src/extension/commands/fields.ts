/** Asks for an operation's input from what its fields say about themselves. */
import { t } from '@vscode/l10n';
import { window } from 'vscode';
import { isOwnFile } from '../../core/base/project/project';
import { capitalised } from '../../core/base/text';
import type { Field, Fields } from '../../core/operation';
import { pick } from './picks';
import { askText } from './prompts';
import type { Input, Request } from './request';

/** By field: what a command asks or offers in place of the field's own. */
export type Wording = Record<string, { prompt?: string; value?: string }>;

export async function askFields(fields: Fields, request: Request, wording: Wording = {}): Promise<Input> {
  const input = { ...request.input };
  const wanted = Object.entries(fields).filter(
    ([name, { prompt }]) => input[name] === '' || (input[name] === undefined && prompt),
  );
  // One chooses what it is about before writing about it.
  wanted.sort(([, a], [, b]) => Number(!a.picks) - Number(!b.picks));
  const about = [request.name, input.id, input.supersedes, input.text];
  for (const [name, field] of wanted) {
    const { prompt = promptOf(field), value } = wording[name] ?? {};
    const mayBeEmpty = Boolean(field.prompt && (!field.required || field.optionalInEditor));
    input[name] = field.picks
      ? await pick(request, field.picks, prompt)
      : await askText({ title: request.title, prompt, value, mayBeEmpty, about });
    about.push(input[name]);
  }
  return input;
}

function promptOf({ prompt, description }: Field): string {
  const text = t(prompt ?? description);
  return prompt ? text : capitalised(text);
}

/** The selection as a citation, such as `src/cart.ts:12-20`. */
export function selectedLines({ project, isFromEditor }: Request): string | undefined {
  const editor = window.activeTextEditor;
  const path = editor && project.pathOf(editor.document.uri);
  if (!path || !project.state || isOwnFile(project.state.project, path)) return undefined;
  const { start, end, isEmpty } = editor.selection;
  if (isEmpty && !isFromEditor) return undefined;
  // A selection of whole lines ends at the start of the next one.
  const last = end.character === 0 && end.line > start.line ? end.line : end.line + 1;
  return `${path}:${start.line + 1}${last > start.line + 1 ? `-${last}` : ''}`;
}
