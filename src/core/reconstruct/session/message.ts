import { plain } from '../../notes/free-form/prose';
import { scanLines } from '../../text/markdown/lines';
import { sentencesOf } from '../../text/sentences';

/** Of one prompt or reply, in characters. */
export const MAX_READ = 20_000;

/** The sentences of a message's prose, without code and without the lines that match `skipped`. */
export function proseIn(message: string, skipped: RegExp): string[] {
  return scanLines(message.slice(0, MAX_READ))
    .lines.filter(({ kind, text }) => kind === 'text' && !skipped.test(text))
    .flatMap(({ text }) => sentencesOf(plain(text.slice(0, 2000).replace(/^\s*(?:[-*]|\d+[.)]) /, ''))));
}
