/** Reads the text that is in no list of steps or decisions, sentence by sentence. */
import { shorten } from '../../base/text';
import { sentencesOf } from '../../text/sentences';
import type { Block } from './blocks';
import { announcedStep, namesWork, saysStillOpen, statesAim, statesChoice } from './cues';
import { entryText, titleOf } from './entries';
import { markOf, reportsWork } from './marks';
import type { Role } from './roles';

export interface Remark {
  /** `hinted` is a step that counts only in a note that lists none. */
  role: 'announced' | 'hinted' | 'decision' | 'summary';
  text: string;
}

const MAX_LENGTH = 400;

/** `section` is the role of the heading above it. */
export function remarksIn(block: Block, section: Role | undefined): Remark[] {
  if (block.text.startsWith('~~') || block.type === 'heading') return [];
  const sentences = sentencesOf(block.cells ? '' : titleOf(block));
  const isOver = markOf(block) === 'done' || section === 'done';
  const remarks = sentences.flatMap((sentence): Remark[] => {
    const text = shorten(sentence, MAX_LENGTH);
    const announced = announcedStep(text);
    if (announced) return isOver ? [] : [{ role: 'announced', text: announced }];
    if (statesChoice(sentence)) return [{ role: 'decision', text }];
    if (!isOver && section !== 'issues' && statesAim(sentence)) return [{ role: 'summary', text }];
    const isOpen = !isOver && section !== 'issues' && block.type !== 'label' && saysStillOpen(sentence);
    return isOpen ? [{ role: 'hinted', text }] : [];
  });
  if (section !== 'issues' || isOver || block.type === 'label' || remarks.length > 0) return remarks;
  const whole = entryText(block);
  return !reportsWork(whole) && namesWork(whole) ? [{ role: 'hinted', text: whole }] : [];
}
