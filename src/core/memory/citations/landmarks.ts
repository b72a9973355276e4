/** Finds a line again after the code has changed, by the hashes of the line and its neighbours. No I/O. */
const NEIGHBOURS = 4;
export const LANDMARK_LINES = 2 * NEIGHBOURS + 1;

export interface Landmark {
  /** From 1. */
  line: number;
  /** The line's hash is in the middle. */
  around: string[];
  /** No other line of the file read the same. */
  isUnique: boolean;
}

export function landmarkAt(lines: readonly string[], line: number): Landmark {
  const around = Array.from({ length: LANDMARK_LINES }, (_, index) => lines[line - 1 - NEIGHBOURS + index] ?? '');
  return { line, around, isUnique: lines.filter((hash) => hash === around[NEIGHBOURS]).length === 1 };
}

/** Each line that is still there votes for a place. Nothing if too little is left to tell. */
export function findLandmark(
  { line, around, isUnique }: Landmark,
  lines: readonly string[],
): { line: number; isChanged: boolean } | undefined {
  const own = around[NEIGHBOURS];
  // A line that is the only one of its kind outvotes all of its neighbours.
  const ownVote = isUnique ? around.length : 2;
  const votes = new Map<number, number>();
  for (const [index, hash] of lines.entries()) {
    for (let at = hash ? around.indexOf(hash) : -1; at >= 0; at = around.indexOf(hash, at + 1)) {
      const place = Math.min(lines.length, Math.max(1, index + 1 + NEIGHBOURS - at));
      votes.set(place, (votes.get(place) ?? 0) + (at === NEIGHBOURS ? ownVote : 1));
    }
  }
  const [[place, count] = [line, 0]] = [...votes].sort(
    ([a, forA], [b, forB]) => forB - forA || Math.abs(a - line) - Math.abs(b - line),
  );
  const needed = Math.min(2, around.filter(Boolean).length);
  return count < needed || place > lines.length ? undefined : { line: place, isChanged: lines[place - 1] !== own };
}
