import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { readInProject } from '../../base/store/source';
import { transact } from '../../base/store/transaction';
import { oneLine } from '../../base/text';
import { CLIENT_NAMES } from '../../clients/clients';
import { isConnected } from '../../clients/connection';
import type { Context, Outcome } from '../../operation';
import { type Candidate, readCandidates } from './candidates';
import { addRules, hasRulesBlock, ruleKey, rulesIn, withoutBullet } from './rules-block';

const [CLAUDE, AGENTS] = ['CLAUDE.md', 'AGENTS.md'] as const;

interface PromoteInput {
  chosen: string[];
  rule?: string;
  to?: string;
}

export interface Promotion {
  target: string;
  /** Those in the target already stay in the list, so that no number moves. */
  candidates: (Candidate & { number: number; isPresent: boolean })[];
  added: string[];
  skipped: string[];
}

export async function promote({ chosen, rule, to }: PromoteInput, context: Context): Promise<Outcome<Promotion>> {
  const { project } = context;
  const target = targetOf(project, to);
  const keyOf = (text: string): string => ruleKey(maskSecrets(text));
  const candidates = await readCandidates(context);
  if (chosen.length === 0 && !rule) {
    const present = rulesIn(readInProject(project, target) ?? '');
    const listed = candidates.map((each, index) => ({
      number: index + 1,
      ...each,
      isPresent: present.has(keyOf(each.text)),
    }));
    return { data: { target, candidates: listed, added: [], skipped: [] }, text: describe(listed, target) };
  }
  const own = (rule?.split('\n') ?? []).map((line) => oneLine(withoutBullet(line))).filter(Boolean);
  const rules = [...select(candidates, chosen).map(({ text }) => text), ...own];
  const { added, skipped } = await transact(project, (transaction) => {
    const text = transaction.read(target) ?? '';
    const present = rulesIn(text);
    const sorted = { added: [] as string[], skipped: [] as string[] };
    for (const each of rules) {
      sorted[present.has(keyOf(each)) ? 'skipped' : 'added'].push(maskSecrets(each));
      present.add(keyOf(each));
    }
    if (sorted.added.length > 0) {
      transaction.splice(target, [addRules(target, text, sorted.added, project.settings.language)]);
    }
    return sorted;
  });
  const lines = [
    ...(added.length > 0 ? [t`Added to ${target}:`, ...added.map((text) => `- ${text}`)] : []),
    ...(skipped.length > 0 ? [t`Already in ${target}:`, ...skipped.map((text) => `- ${text}`)] : []),
  ];
  return { data: { target, candidates: [], added, skipped }, text: lines.join('\n') };
}

/** Takes `1 3`, `1,3`, `2-4` and ids. */
function select(candidates: Candidate[], chosen: string[]): Candidate[] {
  const words = chosen.flatMap(
    (each) =>
      each
        .normalize('NFKC')
        .toLowerCase()
        .match(/[^\s,、]+/g) ?? each,
  );
  return words.flatMap((word) => {
    const [, first, last = first] = /^#?(\d+)(?:-(\d+))?\.?$/.exec(word) ?? [];
    const isInList = Number(first) > 0 && Number(last) <= candidates.length;
    const found = isInList
      ? candidates.slice(Number(first) - 1, Number(last))
      : candidates.filter(({ id }) => id === word);
    if (found.length > 0) return found;
    throw new LeftoffError('bad-input', t`There is no candidate "${word}". "leftoff log promote" lists them.`);
  });
}

function describe(candidates: Promotion['candidates'], target: string): string {
  if (candidates.length === 0) return t`There is no lesson or decision to make a rule of yet.`;
  const kinds = { correction: t`correction`, lesson: t`lesson`, kept: t`kept topic`, decision: t`decision` };
  const lines = candidates.map(({ number, id, text, kind, source, reversedBy, isPresent }) => {
    const origin = [
      kinds[kind],
      source,
      reversedBy && t`seems reversed by "${reversedBy}"`,
      isPresent && t`already in ${target}`,
    ]
      .filter(Boolean)
      .join(', ');
    return `${number}. ${text} (${origin}) [${id}]`;
  });
  const advice = t`"leftoff log promote <number or id>…" adds the ones that you choose to ${target}.`;
  return [...lines, '', advice].join('\n');
}

/** The instruction file that the project's agents read. */
function targetOf(project: Project, given?: string): string {
  if (given) {
    const wanted = given.toLowerCase().replace(/^\.[/\\]|\.md$/g, '');
    const named = [CLAUDE, AGENTS].find((name) => name.toLowerCase() === `${wanted}.md`);
    if (named) return named;
    throw new LeftoffError('bad-input', t`--to takes CLAUDE.md or AGENTS.md, not "${given}".`);
  }
  const [claude, agents] = [CLAUDE, AGENTS].map((name) => readInProject(project, name));
  if (hasRulesBlock(claude ?? '')) return CLAUDE;
  if (hasRulesBlock(agents ?? '') || claude?.trim() === `@${AGENTS}`) return AGENTS;
  if (claude !== undefined) return CLAUDE;
  if (agents !== undefined) return AGENTS;
  const connected = CLIENT_NAMES.filter((client) => isConnected(project.root, client));
  const usesAnother = connected.length > 0 || existsSync(join(project.root, '.codex', 'hooks.json'));
  return usesAnother && !connected.includes('claude') ? AGENTS : CLAUDE;
}
