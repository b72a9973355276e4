/** Puts any text into a round so that neither Leftoff nor devlog-tracker takes it for structure, and gets it back. */
import { escapeLine, unescapeLine } from '../../text/markdown/inline';

/** For what someone said, which stays readable as it is. Backslashes tell a written `⟨fence⟩` from ours. */
export function quote(text: string): string {
  const inner = text.replace(/⟨(\\*fence⟩)/g, '⟨\\$1').replaceAll('```', '⟨fence⟩');
  return `\`\`\`text\n${inner}\n\`\`\``;
}

export function prose(text: string): string {
  // A code span may open with three backticks, which devlog-tracker reads as a fence.
  const write = (line: string): string =>
    line.startsWith('```')
      ? line.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/\s$/, (end) => escapeLine(end))
      : escapeLine(line);
  return text.split('\n').map(write).join('\n');
}

/** Reads what `quote` or `prose` wrote. `after` is what follows a quotation. */
export function readBody(body: string): { text: string; after: string } {
  const [, quoted, after = ''] = /^```text[ \t]*\n(.*?)\n```[ \t]*(?:\n(.*))?$/s.exec(body) ?? [];
  if (quoted === undefined) return { text: body.split('\n').map(unescapeLine).join('\n'), after: '' };
  const text = quoted.replace(/⟨(\\*)fence⟩/g, (_all, marks: string) => (marks ? `⟨${marks.slice(1)}fence⟩` : '```'));
  return { text, after: after.trim() };
}

/** The same as one text. */
export function textOf(body = ''): string {
  const { text, after } = readBody(body);
  return after ? `${text}\n${after}` : text;
}
