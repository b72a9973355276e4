/** The editor's side of the stand-up, the pull request and promoted rules. */
import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import type { Promotion } from '../../core/journal/promote/promote';
import type { Draft } from '../../core/journal/pull-request/draft';
import type { Report } from '../../core/journal/report/report';
import { standUpOutline } from '../../core/journal/report/stand-up-outline';
import type { Fields, Outcome } from '../../core/operation';
import { askFields } from '../commands/fields';
import { read } from '../commands/picks';
import { cancelBecause, choose, chooseSeveral } from '../commands/prompts';
import type { Input, Request } from '../commands/request';
import { inert, tellQuietly } from '../messages';
import { openFile } from '../projects/files';
import { reportPage } from '../report-page';

export function collectPeriod(fields: Fields, request: Request): Promise<Input> {
  const prompt = t`Since when? Such as yesterday, monday, 3d or 2026-03-02`;
  return askFields(fields, request, { since: { prompt, value: 'yesterday' } });
}

export function presentStandUp({ project, services }: Request, { data }: Outcome<Required<Report>>): void {
  const outline = standUpOutline(data.stand_up, new Date(data.since));
  services.documents.showPage(t`Stand-up`, reportPage(outline, project.root));
}

export async function collectRules(_fields: Fields, request: Request): Promise<Input> {
  const { input, title } = request;
  if (input.chosen || input.rule) return input;
  const { candidates, target } = await read<Promotion>(request, 'promoteRules', input);
  const choices = candidates
    .filter(({ isPresent }) => !isPresent)
    .map(({ id, text, source }) => ({ value: id, label: text, detail: source }));
  if (choices.length > 0) {
    return { ...input, chosen: await chooseSeveral(title, t`Which should become rules in ${target}?`, choices) };
  }
  return cancelBecause(t`There is no lesson or decision that ${target} lacks.`);
}

export async function presentRules({ project }: Request, { data }: Outcome<Promotion>): Promise<void> {
  await openFile(project, { path: data.target });
  tellQuietly(data.added.length > 0 ? t`Added to ${data.target}.` : t`Already in ${data.target}.`);
}

export async function presentDraft({ project, title }: Request, { data, text }: Outcome<Draft>): Promise<void> {
  if (data.action) return void window.showInformationMessage(inert(text));
  if (data.isOutdated) {
    const fresh = await choose(title, t`You edited the earlier draft, and the work has moved on since`, [
      { value: true, label: t`Write a current draft`, detail: t`Yours is kept in a file beside it` },
      { value: false, label: t`Open my draft`, detail: t`It lacks the work done since` },
    ]);
    const argument = { root: project.root, input: { fresh } };
    if (fresh) return void (await commands.executeCommand('leftoff.draftPullRequest', argument));
  }
  const message = data.isOutdated
    ? t`This is your earlier draft.`
    : t`Drafted "${data.title}". Edit the text as you like.`;
  await openFile(project, { path: data.path });
  void window
    .showInformationMessage(inert(message), t`Send with gh…`)
    .then((choice) => choice && commands.executeCommand('leftoff.sendPullRequest', { root: project.root }));
}

export function presentExport({ project }: Request, { data }: Outcome<{ path: string }>): void {
  void window.showInformationMessage(inert(t`The timeline of ${project.name} is in ${data.path}`));
}
