/** Finds a log's headings. It reads no line but headings and fences, as a log may have millions. */

interface Heading {
  title: string;
  from: number;
}

/**
 * The headings with exactly these marks, outside fences. A fence counts only if the next one closes it: one that is
 * left open meets the `text` fence of the next prompt, and hides nothing.
 */
export function headingsIn(text: string, marks: string): Heading[] {
  const headings: Heading[] = [];
  let beforeFence: number | undefined;
  const pattern = new RegExp(`(^(?:\xef\xbb\xbf)?|\\n)(?:${marks}[ \\t]([^\\r\\n]*)|[ \\t]*\`{3,}([^\\r\\n]*))`, 'g');
  for (const { 1: lead = '', 2: title, 3: info, index } of text.matchAll(pattern)) {
    if (title !== undefined) headings.push({ title, from: index + lead.length });
    else if (beforeFence === undefined || info?.trim()) beforeFence = headings.length;
    else {
      headings.length = beforeFence;
      beforeFence = undefined;
    }
  }
  return headings;
}
