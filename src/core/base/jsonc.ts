import { createScanner, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';

const MAX_DEPTH = 200;

interface ParsedJson {
  /** As much as could be read. */
  value: unknown;
  problem?: { line: number; cause: string };
}

/** JSON as people write it, with comments and trailing commas. It never throws. */
export function parseJsonc(text: string): ParsedJson {
  const problem = (offset: number, cause: string): ParsedJson['problem'] => ({
    line: text.slice(0, offset).split(/\r\n?|\n/).length,
    cause,
  });
  const tooDeep = tooDeepAt(text);
  if (tooDeep) return { value: undefined, problem: problem(tooDeep, `NestedOver${MAX_DEPTH}Deep`) };
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  return { value, problem: errors[0] && problem(errors[0].offset, printParseErrorCode(errors[0].error)) };
}

/** The parser calls itself for each level. */
function tooDeepAt(text: string): number | undefined {
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length; ) {
    scanner.scan();
    const token = text[scanner.getTokenOffset()];
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
    if (depth > MAX_DEPTH) return scanner.getTokenOffset();
  }
  return undefined;
}
