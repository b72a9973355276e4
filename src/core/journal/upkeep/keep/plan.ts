/** Reads a plan that a person or an agent hands in, and finds its rounds. */
import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError, messageOf } from '../../../base/errors';
import { maskDeep } from '../../../base/secrets/mask';
import { readText } from '../../../base/store/read';
import { isSameName, topicName } from '../names';
import { roundFinder, type Source, type Stock, type StockedRound } from './stock';

/** A proposal is a plan too: other keys are passed over. */
export interface PlannedGroup {
  name: string;
  description?: string;
  rounds: string[];
}

export interface Group {
  name: string;
  file: string;
  description?: string;
  /** The kept file that has this name already, and takes the rounds in. */
  existing?: Source;
  /** Those that move. */
  rounds: StockedRound[];
}

/** `given` is JSON, or the path of a file that holds it. */
export function readPlan(given: string, folder: string): PlannedGroup[] {
  const text = /^[[{]/.test(given) ? given : readText(resolve(folder, given));
  if (text === undefined) throw new LeftoffError('bad-input', t`There is no plan at ${given}.`);
  let plan: unknown;
  try {
    plan = maskDeep(JSON.parse(text.trim()));
  } catch (error) {
    throw new LeftoffError('bad-input', t`The plan is not JSON: ${messageOf(error)}`);
  }
  const groups: unknown = Array.isArray(plan) ? plan : Object(plan).groups;
  if (!Array.isArray(groups) || groups.length === 0) {
    throw new LeftoffError('bad-input', t`The plan has no groups. Give a list of them, each with a name and rounds.`);
  }
  return groups.map((group, index) => {
    const { name, description, rounds = [] } = Object(group);
    const references = [rounds].flat().flatMap((each) =>
      String(each)
        .split(',')
        .filter((part) => part.trim()),
    );
    if (typeof name !== 'string' || references.length === 0) {
      throw new LeftoffError('bad-input', t`Group ${index + 1} of the plan needs a name and rounds.`);
    }
    return { name, description: typeof description === 'string' ? description : undefined, rounds: references };
  });
}

/** Groups with one name become one. Those that would move nothing are left out. */
export function resolvePlan(stock: Stock, plan: readonly PlannedGroup[]): Group[] {
  const find = roundFinder(stock);
  const groups = new Map<string, Group>();
  const owners = new Map<StockedRound, Group>();
  for (const { name, description, rounds } of plan) {
    const named = groupNamed(stock, name);
    const group = groups.get(named.file.toLowerCase()) ?? named;
    groups.set(named.file.toLowerCase(), group);
    group.description ||= description;
    for (const round of rounds.flatMap(find)) {
      const { number, source } = round;
      if (round.isPinned) {
        throw new LeftoffError('refused', t`Request ${number} of ${source.name} is unfinished work, and stays there.`);
      }
      if ((owners.get(round) ?? group) !== group) {
        throw new LeftoffError('bad-input', t`Request ${number} of ${source.name} is in two groups.`);
      }
      if (!owners.has(round) && source !== group.existing) group.rounds.push(round);
      owners.set(round, group);
    }
  }
  return [...groups.values()].filter(({ rounds }) => rounds.length > 0);
}

function groupNamed({ sources, current }: Stock, typed: string): Group {
  const existing = sources.find((source) => source.kind === 'kept' && source.topic === typed);
  const file = existing?.name ?? `devlog.${topicName(typed)}.md`;
  const taken = existing ?? sources.find(({ name }) => isSameName(name, file));
  if (taken?.kind === 'kept') return { name: taken.topic, file: taken.name, existing: taken, rounds: [] };
  if (!taken && !isSameName(file, current)) return { name: topicName(typed), file, rounds: [] };
  throw new LeftoffError('bad-input', t`${file} is a branch's log. Give the topic "${typed}" another name.`);
}
