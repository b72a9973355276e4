/** What a command offers once it has run: to take it back, or to settle what it left open. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import { oneLine } from '../../core/base/text';
import type { WrittenHandoff } from '../../core/handoff/commands/write';
import type { Difference } from '../../core/handoff/differences';
import type { Outcome } from '../../core/operation';
import { inert, tellQuietly } from '../messages';
import type { CommandName } from './definitions';
import { chooseSeveral } from './prompts';
import type { Input, Request } from './request';

/** Says what was done, with a button that runs the command again with `input`. */
export function offerUndo({ project, name }: Request, message: string, input: Input): void {
  void window
    .showInformationMessage(inert(message), t`Undo`)
    .then((choice) => choice && run(project.root, name, input));
}

export function presentSupersession(request: Request, { data, text }: Outcome<{ id: string; topic: string }>): void {
  if (request.input.undo) tellQuietly(text);
  else offerUndo(request, text, { topic: data.topic, id: data.id, undo: true });
}

/** A project without the file has shown no use for it, and is not asked. */
export function offerPointer({ project, input }: Request, { inAgentsMd }: WrittenHandoff): void {
  if (inAgentsMd || !existsSync(join(project.root, 'AGENTS.md'))) return;
  void window
    .showInformationMessage(t`Cloud agents find the handoff if a line in AGENTS.md points to it.`, t`Add the Line`)
    .then((choice) => choice && run(project.root, 'handoff', { ...input, agentsMd: true }));
}

/** Dismissing the list keeps the task's own words. */
export async function offerRewordings(
  { project, title, input }: Request,
  { data: { differences, source } }: Outcome<{ differences: Difference[]; source: string }>,
): Promise<void> {
  if (differences.length === 0 || input.take) return;
  const choices = differences.map(({ id, here, there }) => ({
    value: id,
    label: there,
    detail: t`Yours: ${oneLine(here)}`,
  }));
  const question = t`The handoff words these differently. Tick those to take`;
  const take = await chooseSeveral(title, question, choices).catch(() => []);
  if (take.length > 0) await run(project.root, 'resumeHandoff', { source, take });
}

function run(root: string, name: CommandName, input: Input): Thenable<unknown> {
  return commands.executeCommand(`leftoff.${name}`, { root, input });
}
