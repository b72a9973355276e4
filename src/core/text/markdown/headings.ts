/** Finds a log's headings. It reads no line but headings and fences, as a log may have millions. */
import { FENCE, fenceEnd } from './fences';

interface Heading {
  title: string;
  from: number;
}

/** The headings with exactly these marks, outside code blocks. */
export function headingsIn(text: string, marks: string): Heading[] {
  const pattern = new RegExp(`(^(?:\xef\xbb\xbf)?|\\n)((?:${marks}[ \\t]|[ \\t]*(?:\`{3}|~{3}))[^\\r\\n]*)`, 'g');
  const lines = Array.from(text.matchAll(pattern), ({ 1: lead = '', 2: line = '', index }) => ({
    text: line,
    from: index + lead.length,
  }));
  const headings: Heading[] = [];
  let blockEnd = -1;
  lines.forEach(({ text: line, from }, at) => {
    if (at <= blockEnd) return;
    if (line.startsWith(marks)) headings.push({ title: line.slice(marks.length + 1), from });
    else if (FENCE.test(line)) blockEnd = fenceEnd(lines, at, opensPrompt) ?? at;
  });
  return headings;
}

/** Each round quotes its prompt, so a fence that one round leaves open hides none of the later ones. */
function opensPrompt(line: string): boolean {
  return line.trimEnd() === '```text';
}
