/** What `keep` says to a person. The editor uses it too, so it imports only types from the rest. */
import { t } from '@vscode/l10n';
import { listSome } from '../../../base/text';
import type { BranchState, LoggedBranch } from '../branch-states';
import type { KeptGroup } from './commands';
import type { ProposedGroup } from './propose';

const MAX_GROUPS = 40;
const MAX_REFERENCES = 8;

export function stateWord(state: BranchState): string {
  return { live: t`live`, merged: t`merged`, gone: t`gone`, unknown: t`unknown` }[state];
}

export function branchLines(branches: readonly LoggedBranch[]): string[] {
  return branches.map(({ branch, file, state }) => t`Branch ${branch} (${file}): ${stateWord(state)}`);
}

export function roundsLine({ rounds, count, isAddition }: ProposedGroup | KeptGroup): string {
  // A file is named once for the ranges that follow it.
  const fileOf = (reference = ''): string => reference.slice(0, reference.lastIndexOf(':') + 1);
  const short = rounds.map((each, index) =>
    fileOf(each) === fileOf(rounds[index - 1]) ? each.slice(fileOf(each).length) : each,
  );
  const list = listSome(short, MAX_REFERENCES);
  return isAddition
    ? t`requests ${list} (${count} in all), added to this topic`
    : t`requests ${list} (${count} in all)`;
}

export function evidenceLine({ evidence: { branches, files, terms }, from, to }: ProposedGroup): string {
  const parts = [
    [...new Set([from.slice(0, 10), to.slice(0, 10)])].join(' – '),
    branches.length > 0 && t`branch: ${listSome(branches, 3)}`,
    files.length > 0 && t`files: ${files.join(', ')}`,
    terms.length > 0 && t`words: ${terms.join(', ')}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

export function movingLines(groups: readonly KeptGroup[]): string[] {
  return firstOf(groups, (group) => [`  ${group.path}: ${roundsLine(group)}`]);
}

export function proposalLines(groups: readonly ProposedGroup[], acrossAll: boolean): string[] {
  if (groups.length === 0) return [t`The journal has no finished work that makes a topic yet.`];
  const command = `leftoff log ${acrossAll ? 'keep-all' : 'keep'}`;
  return [
    t`Proposed topics:`,
    ...firstOf(groups, (group) => [
      `  ${group.name}: ${roundsLine(group)}`,
      ...[group.description, evidenceLine(group)].flatMap((line) => (line ? `    ${line}` : [])),
    ]),
    t`Nothing was moved. To take them all: ${command} --yes`,
    t`To choose or rename, save the output of --json, edit it, and run: ${command} --plan <file> --yes`,
  ];
}

function firstOf<T>(groups: readonly T[], write: (group: T) => string[]): string[] {
  const more = groups.length - MAX_GROUPS;
  return [...groups.slice(0, MAX_GROUPS).flatMap(write), ...(more > 0 ? [`  ${t`Further topics: ${more}.`}`] : [])];
}
