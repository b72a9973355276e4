/** What the editor asks and shows round a push and a pull. */
import { t } from '@vscode/l10n';
import { CancellationError, commands, env, window } from 'vscode';
import { firstLine } from '../../core/base/text';
import type { Fields, Outcome } from '../../core/operation';
import type { Pulled } from '../../core/travel/pull';
import type { Pushed } from '../../core/travel/push';
import { askText } from '../commands/prompts';
import type { Input, Request } from '../commands/request';
import { confirm, inert, tellQuietly } from '../messages';
import type { ProjectModel } from '../projects/project-model';

/** It takes no input and returns nothing, as other extensions and their models can run commands. */
export async function copyKey({ core }: ProjectModel): Promise<void> {
  await confirm(t`Copy Key`, t`Whoever has this key can read what you send. Enter it on your other machines only.`);
  await env.clipboard.writeText(await core('showKey'));
  tellQuietly(t`Copied the key.`);
}

export async function enterKey({ core }: ProjectModel): Promise<void> {
  const typed = await window.showInputBox({
    title: t`Enter Key from Another Machine`,
    prompt: t`Paste what "Leftoff: Copy Key for My Other Machines" has copied there`,
    password: true,
    ignoreFocusOut: true,
  });
  if (!typed) throw new CancellationError();
  tellQuietly((await core('takeKey', typed)).text);
}

export async function collectPull(_fields: Fields, { project, input }: Request): Promise<Input> {
  if (!(await project.core('hasKey'))) await enterKey(project);
  return input;
}

export async function collectRemote(_fields: Fields, { title, input }: Request): Promise<Input> {
  const prompt = t`The name or address of a git remote to use from now on`;
  return { ...input, remote: input.remote || (await askText({ title, prompt })) };
}

export function presentPush({ project }: Request, { data, text }: Outcome<Pushed>): void {
  if (!data.isFirst) return void tellQuietly(firstLine(text));
  const offers = new Map([
    [t`Copy Key`, 'leftoff.key'],
    [t`Send on Every Pause`, 'leftoff.startPushingOnPause'],
  ]);
  const message = t`${firstLine(text)} On the other machine, run "Leftoff: Continue from Another Machine". It asks for your key once.`;
  void window
    .showInformationMessage(inert(message), ...offers.keys())
    .then((choice) => choice && commands.executeCommand(offers.get(choice) ?? '', { root: project.root }));
}

export function presentSwitch({ services }: Request, { text }: Outcome): void {
  services.waiting.job.schedule();
  tellQuietly(text);
}

export async function presentPull({ project, services, title }: Request, outcome: Outcome<Pulled>): Promise<void> {
  const { from, report } = outcome.data;
  services.waiting.clear(project);
  if (from.length === 0) return void window.showInformationMessage(inert(report));
  await commands.executeCommand('leftoff.resume', { root: project.root });
  if (outcome.failed) await services.documents.show(`${title}.txt`, report);
}
