/**
 * Splits Markdown into classified lines with their offsets. It is more forgiving than CommonMark on purpose:
 * a fence or comment that is never closed is reported, and hides nothing below it.
 */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { FENCE, fenceEnd } from './fences';

type LineKind = 'blank' | 'text' | 'heading' | 'rule' | 'code' | 'comment' | 'conflict';

export interface Line {
  kind: LineKind;
  /** Without its line end. */
  text: string;
  /** From 1. */
  number: number;
  from: number;
  /** The offset after the line end. */
  next: number;
  /** It opens or closes a code block. */
  isFence?: boolean;
}

export interface SyntaxProblem {
  cause: 'conflict-marker' | 'unclosed-fence' | 'unclosed-comment';
  line: number;
}

interface ScannedText {
  lines: Line[];
  problems: SyntaxProblem[];
  eol: string;
}

const HEADING = /^ {0,3}(#{1,6})(?:\s+|(?=[^\d\s#!]))(.*)$/s;
const RULE = /^ {0,3}(?:([-*_])(?: *\1){2,}|={3,})\s*$/;
const CONFLICT = /^(?:<{7}|>{7}|\|{7})(?: |$)/;
const MAY_BE_MARKUP = /^\s*(?:$|[`~<>|#=_]|[-*] *[-*] *[-*])/;
const OWN_COMMENT = /<!-- (?:id:\w+ -->\s*|leftoff)$/;
/** The end of each fence that has none is sought to the last line. */
const MAX_UNCLOSED = 50;

export function scanLines(source: string): ScannedText {
  const lines = splitLines(source);
  let problems = classify(lines, false);
  // With one fence open, any pair may be mismatched: look again, and let no fence span a section.
  if (problems.some(({ cause }) => cause === 'unclosed-fence')) problems = classify(lines, true);
  return { lines, problems, eol: lineEndOf(source) };
}

export function headingOf(line: Line): { level: number; title: string } {
  const [, marks = '', title = ''] = HEADING.exec(line.text) ?? [];
  return { level: marks.length, title: title.replace(/ #+\s*$/, '').trim() };
}

function splitLines(source: string): Line[] {
  const lines: Line[] = [];
  let from = source.startsWith('\ufeff') ? 1 : 0;
  for (const text of source.slice(from).split(/\r\n?|\n/)) {
    if (from >= source.length) break;
    const end = from + text.length;
    const next = Math.min(source.length, end + (source.startsWith('\r\n', end) ? 2 : 1));
    lines.push({ kind: 'text', text, number: lines.length + 1, from, next, isFence: false });
    from = next;
  }
  return lines;
}

function classify(lines: Line[], fencesEndAtSections: boolean): SyntaxProblem[] {
  const problems: SyntaxProblem[] = [];
  let blockEnd = 0;
  let blockKind: LineKind = 'code';
  let inConflict = false;
  for (const line of lines) {
    const { text, number } = line;
    line.isFence = number === blockEnd && blockKind === 'code';
    if (CONFLICT.test(text) || (inConflict && text === '=======')) {
      // Markers inside a fence are an example, but inside a comment they may cut the task's own data in two.
      const isExample = number <= blockEnd && blockKind === 'code';
      line.kind = isExample ? 'code' : 'conflict';
      if (isExample) continue;
      if (!inConflict) problems.push({ cause: 'conflict-marker', line: number });
      inConflict = !text.startsWith('>');
    } else if (number <= blockEnd) line.kind = blockKind;
    else if (!MAY_BE_MARKUP.test(text)) line.kind = 'text';
    else if (FENCE.test(text) || /^\s*<!--(?!.*-->\s*\S)/s.test(text)) {
      blockKind = FENCE.test(text) ? 'code' : 'comment';
      const isSought = problems.length < MAX_UNCLOSED;
      const end =
        blockKind === 'comment'
          ? commentEnd(lines, line)
          : isSought
            ? codeEnd(lines, line, fencesEndAtSections)
            : undefined;
      if (!end) problems.push({ cause: blockKind === 'code' ? 'unclosed-fence' : 'unclosed-comment', line: number });
      blockEnd = end ?? number;
      line.isFence = blockKind === 'code';
      line.kind = blockKind;
    } else line.kind = !text.trim() ? 'blank' : HEADING.test(text) ? 'heading' : RULE.test(text) ? 'rule' : 'text';
  }
  return problems;
}

function codeEnd(lines: Line[], opening: Line, endsAtSections: boolean): number | undefined {
  // A longer fence is how Leftoff quotes text, which may hold anything.
  const isBeyond = (text: string, fence: string): boolean =>
    fence.length === 3 && (OWN_COMMENT.test(text) || (endsAtSections && text.startsWith('## ')));
  const end = fenceEnd(lines, opening.number - 1, isBeyond);
  return end && end + 1;
}

function commentEnd(lines: Line[], opening: Line): number | undefined {
  for (let line: Line | undefined = opening; line; line = lines[line.number]) {
    if (line !== opening && line.text.includes('<!--')) break;
    if (line.text.includes('-->')) return line.number;
  }
  return undefined;
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** Both sides of a conflict are read, so nothing may be changed or imported on the strength of them. */
export function assertNoConflict(path: string, problems: readonly { cause: string; line: number }[]): void {
  const line = problems.find(({ cause }) => cause === 'conflict-marker')?.line;
  if (line)
    throw new LeftoffError('bad-input', t`${path}:${line} has merge conflict markers. Resolve them, then try again.`);
}

/** The line ends that set a new paragraph off from the end of `source`. */
export function gapBeforeParagraph(source: string): string {
  const { lines, eol } = scanLines(source);
  const last = lines.at(-1);
  return last ? (/[\r\n]$/.test(source) ? '' : eol) + (last.kind === 'blank' ? '' : eol) : '';
}
