import { readNote } from '../../../src/core/notes/free-form/note';
import { scanLines } from '../../../src/core/text/markdown/lines';

export function read(text, path = 'HANDOFF.md') {
  const { goal, items } = readNote(scanLines(text).lines, path);
  const of = (kind) => items.filter((item) => item.kind === kind && !item.done).map((item) => item.text);
  const [steps, decisions, questions, attempts, constraints] = [
    'step',
    'decision',
    'question',
    'attempt',
    'constraint',
  ].map(of);
  return { goal: goal?.text, steps, decisions, questions, attempts, constraints, items };
}
