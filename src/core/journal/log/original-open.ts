/** The rounds that devlog-tracker has open, one for each agent that it knows. */

import { join } from 'node:path';
import type { Project } from '../../base/project/project';
import { usualName } from '../../base/store/spelling';
import { readDisposableJson } from '../../base/store/user-file';
import { DAY } from '../../base/time';
import { readJournalText } from '../folder';
import { readRound, timeOf } from '../format/reader';
import type { Round } from '../format/round';
import { ORIGINAL_AGENTS } from '../format/writer';
import { agentSuffix, MAIN_LOG } from './names';

interface OriginalOpenRound {
  round: Round;
  text: string;
  /** The round's own file, then the ones that mark it as open. */
  files: [string, ...string[]];
}

/** A round that devlog-tracker left open a day ago will not be closed by it any more. */
export function isAbandoned({ round }: OriginalOpenRound, now: Date): boolean {
  return now.getTime() - (timeOf(round.at) ?? 0) >= DAY;
}

export function readOriginalOpenRounds(project: Project, folder: string, logName: string): OriginalOpenRound[] {
  return ORIGINAL_AGENTS.map(agentSuffix).flatMap((suffix): OriginalOpenRound[] => {
    const [file, marker] = [`.round-current${suffix}.md`, `.round-open${suffix}`];
    const open = readDisposableJson(join(folder, marker)) as { file?: string } | undefined;
    const text = open && (open.file ?? MAIN_LOG) === usualName(logName) ? readJournalText(project, folder, file) : '';
    return /^\s*## Round/.test(text)
      ? [{ round: readRound(text), text, files: [file, marker, `.turn-start${suffix}`] }]
      : [];
  });
}
