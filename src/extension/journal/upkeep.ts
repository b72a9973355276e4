/** The questions and answers of the commands that keep, resume and erase rounds. */
import { t } from '@vscode/l10n';
import { firstLine } from '../../core/base/text';
import type { Kept, Proposal } from '../../core/journal/upkeep/keep/commands';
import { evidenceLine, roundsLine, stateWord } from '../../core/journal/upkeep/keep/describe';
import type { ProposedGroup } from '../../core/journal/upkeep/keep/propose';
import type { Migration } from '../../core/journal/upkeep/migrate';
import type { Overview } from '../../core/journal/upkeep/overview';
import type { ResumedTopic } from '../../core/journal/upkeep/resume';
import type { Fields, Outcome } from '../../core/operation';
import { pickFrom, read } from '../commands/picks';
import { askText, type Choice, cancelBecause, choose, chooseSeveral } from '../commands/prompts';
import type { Input, Request } from '../commands/request';
import { tellQuietly } from '../messages';
import { openFile } from '../projects/files';

/** The operation shows what the plan would move, and asks, before it does. */
export async function collectTopics(_fields: Fields, request: Request): Promise<Input> {
  const { input, title, name } = request;
  if (input.plan || input.name || input.yes) return input;
  const { groups, branches } = await read<Proposal>(request, name === 'keepRounds' ? name : 'keepAllRounds');
  if (groups.length === 0) return cancelBecause(t`The journal has no finished work that makes a topic yet.`);
  const states = new Map(branches.map(({ branch, state }) => [branch, `${branch} (${stateWord(state)})`]));
  const choices = groups.map((group): Choice<ProposedGroup> => {
    const evidence = { ...group.evidence, branches: group.evidence.branches.map((each) => states.get(each) ?? each) };
    const detail = evidenceLine({ ...group, evidence });
    return { value: group, label: group.name, description: roundsLine(group), detail, isTicked: true };
  });
  const chosen = await chooseSeveral(title, t`Tick the topics to keep. You can rename them next.`, choices);
  await rename(title, chosen);
  return { plan: JSON.stringify(chosen.map(({ name, description, rounds }) => ({ name, description, rounds }))) };
}

async function rename(title: string, groups: ProposedGroup[]): Promise<void> {
  for (;;) {
    const group = await choose<ProposedGroup | undefined>(title, t`Go on, or choose a topic to rename it`, [
      { value: undefined, label: t`Go on with these names`, icon: 'check' },
      ...groups.map((value) => ({ value, label: value.name, description: value.description, icon: 'edit' })),
    ]);
    if (!group) return;
    const prompt = t`The topic's name. Topics with the same name become one.`;
    // Leaving this box must not throw away the other names.
    group.name = await askText({ title, prompt, value: group.name }).catch(() => group.name);
  }
}

export async function presentKept({ project }: Request, { data, text }: Outcome<Kept>): Promise<void> {
  const [only, ...more] = data.groups;
  if (only && more.length === 0) await openFile(project, { path: only.path });
  tellQuietly(firstLine(text));
}

export async function collectTopic(_fields: Fields, request: Request): Promise<Input> {
  if (request.input.name) return request.input;
  const { topics } = await read<Overview>(request, 'logOverview');
  const choices = topics.map(({ name, to, status, description, summary }) => ({
    value: name,
    label: name,
    description: [to?.slice(0, 10), status].filter(Boolean).join(', '),
    detail: description ?? summary,
  }));
  return { ...request.input, name: await pickFrom(request, t`Which topic?`, choices) };
}

export function presentTopic({ services }: Request, { data }: Outcome<ResumedTopic>): Promise<void> {
  return services.documents.show(`${data.name}.txt`, data.brief);
}

export async function presentMigration(
  { services, title }: Request,
  { data, text }: Outcome<Migration>,
): Promise<void> {
  if (data.files.length + data.skipped.length > 0) await services.documents.show(`${title}.txt`, text);
  else tellQuietly(text);
}

export async function collectErasure(_fields: Fields, { input, title }: Request): Promise<Input> {
  if (input.all !== undefined || input.yes) return input;
  const all = await choose(title, t`What should be erased?`, [
    { value: false, label: t`This branch's log`, detail: t`Other branches, the archive, kept topics and lessons stay` },
    { value: true, label: t`The whole journal`, detail: t`Every branch, the archive, kept topics and lessons` },
  ]);
  return { ...input, all };
}
