/** What a client's own summary, written when it compacted the context, says of the intent, the work in hand and what is next. */

export type SummaryPart = 'intent' | 'current' | 'next';

/** A summary's parts are numbered, under headings that the model chose, or in tags. */
const TITLE =
  /^(?:#{1,4} |(?:\*\*)?\d{1,2}\. |\*\*(?=[^*]+\*\*:?\s*$)|\s*<(?=\w+>))[*\d. ]*([\w /&'()-]{3,60})(?:[*:>]+(.*))?$|^([A-Z][\w /&'()-]{2,40}):$/;
const PARTS: [SummaryPart, RegExp][] = [
  ['next', /next|pending|remain|to.?do|task.state|current.plan/i],
  ['current', /current|progress|status|state\b/i],
  ['intent', /intent|goal|objective|primary request|user.{0,9}(?:request|asked|wants)/i],
];

export function readSummary(summary: string): Partial<Record<SummaryPart, string>> {
  const parts: Partial<Record<SummaryPart, string>> = {};
  let open: SummaryPart | undefined;
  for (const line of summary.split('\n')) {
    const [, marked, rest = '', bare] = TITLE.exec(line.trimEnd()) ?? [];
    const title = marked ?? bare;
    const named = title && PARTS.find(([, words]) => words.test(title))?.[0];
    // An item of a numbered list is no title, and neither is a line that introduces one.
    const isTitle = marked !== undefined && (/^\s*[#*<]/.test(line) || /:\W*$/.test(line));
    if (isTitle || (named && (bare || line.includes(':')))) open = named || undefined;
    const words = (isTitle || (named && named === open) ? rest : line).replace(/<\/\w+>/, '');
    if (open) parts[open] = `${parts[open] ?? ''}${words}\n`;
  }
  // A summary in plain prose is about where the work stands.
  return Object.keys(parts).length > 0 ? parts : { current: summary };
}
