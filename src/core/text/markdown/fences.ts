/** Where a code block ends. Every reader of Markdown asks here, so that none takes quoted text for structure. */

export const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})\s*(\S?)/;
const QUOTES_MARKDOWN = /[`~] ?(?:markdown|mdx?)\s*$/i;

/**
 * The index of the line that closes the fence at `start`, or nothing if it was left open. `isBeyond` tells a line that
 * no block of this kind of file can hold.
 */
export function fenceEnd(
  lines: readonly { text: string }[],
  start: number,
  isBeyond: (text: string, fence: string) => boolean,
): number | undefined {
  const opening = lines[start]?.text ?? '';
  const fence = FENCE.exec(opening)?.[1] ?? '';
  let depth = 1;
  for (let at = start + 1; at < lines.length; at++) {
    const text = lines[at]?.text ?? '';
    if (isBeyond(text, fence)) break;
    const [, marks, language] = FENCE.exec(text) ?? [];
    if (!marks?.startsWith(fence)) continue;
    // Quoted Markdown may have fences of its own. In any other block, a new opening shows that this one was left open.
    if (language && (depth > 1 || !QUOTES_MARKDOWN.test(opening))) break;
    depth += language ? 1 : -1;
    if (depth === 0) return at;
  }
  return undefined;
}
