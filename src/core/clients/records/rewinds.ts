/**
 * For records that form a tree. A rewind deletes nothing: the next prompt hangs where the rewound one did, and
 * what came between the two is no longer part of the conversation.
 */

import type { Recorder } from '../../transcripts/recorder';
import { type Payload, textOf } from '../events/payload';

export interface RewindMemo {
  /** The last message, and the bookkeeping records after it. A prompt may hang from any of them. */
  leadIn?: string[];
  /** The records that a prompt has followed, each with that prompt's line. */
  forks?: [id: string, line: number][];
  isTree?: boolean;
}

const MAX_LEAD_IN = 10;
const MAX_FORKS = 600;
export const ROOT = 'root';

const shortId = (id: unknown): string | undefined => textOf(id)?.slice(-12);

/** Call it for each record of the main conversation, once it has been read. */
export function followTree(record: Payload, recorder: Recorder<RewindMemo>): void {
  const { memo, facts, entry } = recorder;
  const [id, parent] = [shortId(record.uuid), shortId(record.parentUuid)];
  if (!id) return;
  const { leadIn = [], forks = [] } = memo;
  const forkAt = (from: string | undefined): number | undefined => forks.findLast(([each]) => each === from)?.[1];
  const turn = facts.turns.at(-1);
  if (record.type === 'user' && turn?.role === 'prompt' && turn.line === entry.line) {
    // A file whose records name no parents has no tree.
    const rewound = forkAt(parent ?? (memo.isTree ? ROOT : undefined));
    if (rewound) recorder.rewind(rewound, entry.line);
    const followed = new Set([...(rewound ? [] : leadIn), parent ?? ROOT]);
    memo.forks = [...forks, ...[...followed].map((each): [string, number] => [each, entry.line])].slice(-MAX_FORKS);
    memo.leadIn = [];
  } else if (record.type === 'assistant' || (record.type === 'user' && !record.isMeta)) memo.leadIn = [id];
  else {
    const rewound = leadIn.includes(parent ?? '') ? undefined : forkAt(parent);
    if (rewound) forks.push([id, rewound]);
    else memo.leadIn = [...leadIn, id].slice(-MAX_LEAD_IN);
  }
  if (parent) memo.isTree = true;
}
