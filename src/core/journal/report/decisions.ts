/** The decisions in a story, each once. The task owns what it holds, so a copy in a round never speaks against it. */

import { t } from '@vscode/l10n';
import { oneLine } from '../../base/text';
import { COPIED_ID } from '../../task/item';
import { readStamp } from '../../task/records';
import { entriesOf } from '../format/reader';
import type { Happening, Story } from './story';

export interface Decision extends Happening {
  text: string;
  why?: string;
  insteadOf?: string;
  isSuperseded?: boolean;
  agent?: string;
  topic?: string;
  /** A task holds it, not only a round or a checkpoint. */
  isInTask?: boolean;
}

/** Equal for texts that differ only in letter case, spacing, emphasis or their last full stop. */
export function gist(text: string): string {
  return oneLine(
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[*`\\]/g, ''),
  ).replace(/[.。!]$/, '');
}

/** Oldest first. A copy whose item is in no task has been forgotten, and stays so. */
export function decisionsOf({ rounds, checkpoints, tasks }: Story): Decision[] {
  const decisions = tasks.flatMap(({ items, document, branch, path, record }) =>
    items
      .filter(({ kind }) => kind === 'decision')
      .map(({ id, text, why, insteadOf, superseded, line }): Decision => {
        const stamp = readStamp(document.meta, id);
        const time = Date.parse(stamp?.at ?? record?.activated ?? '') || 0;
        const place = { time, branch, path: path || undefined, line };
        return { text, why, insteadOf, isSuperseded: superseded, agent: stamp?.by, isInTask: true, ...place };
      }),
  );
  const seen = new Set(decisions.map(({ text, branch }) => `${branch} ${gist(text)}`));
  const add = (texts: string[], source: Happening & Pick<Decision, 'agent' | 'topic'>): void => {
    const { time, branch, path, line, agent, topic } = source;
    for (const text of texts) {
      const key = `${branch} ${gist(text)}`;
      if (COPIED_ID.test(text) || seen.has(key) || gist(text) === '[prompt]') continue;
      seen.add(key);
      decisions.push({ text, time, branch, path, line, agent, topic });
    }
  };
  for (const round of rounds) {
    add([...entriesOf(round.handoff.decisions), ...(round.sessionHandoff?.decisions ?? [])], round);
  }
  for (const checkpoint of checkpoints) add(checkpoint.decisions, checkpoint);
  return decisions.sort((a, b) => a.time - b.time);
}

export function withReason({ text, why }: Pick<Decision, 'text' | 'why'>): string {
  return oneLine(why ? t`${text} — why: ${why}` : text);
}
