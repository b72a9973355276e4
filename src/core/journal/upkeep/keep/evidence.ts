/** What a round is about: its files, and the words of its summary and decisions. Prompts are never looked at. */
import { posix } from 'node:path';
import { groupBy } from '../../../base/group';
import { maskSecrets } from '../../../base/secrets/mask';
import { decode } from '../../format/outline';
import { readRound } from '../../format/reader';
import { readFiles, readWorkspace } from '../../format/workspace';
import { withoutPrompts } from '../../report/prompts';
import { singular, wordsIn } from '../../report/words';
import type { StockedRound } from './stock';

export interface Evidence {
  round: StockedRound;
  summary: string;
  files: string[];
  /** The words that its files and their folders are named with. */
  pathWords: string[];
  /** By each term, how it is spelled here: `coupon` may be `coupons`. */
  terms: Map<string, string>;
  /** Nothing for `main` and `master`, which say nothing about a topic. */
  branch?: string;
  hasDecided: boolean;
}

const MAX_FILES = 30;
const MAX_TERMS = 30;
const NAMING_PATHS = 3;
/** Work on any topic touches these. */
const HOUSEKEEPING =
  /(^|\/)(package(-lock)?\.json|[^/]*[.-]lock(\.yaml)?|go\.(mod|sum)|(Cargo|pyproject)\.toml|(readme|changelog|claude|agents)[^/]*\.md|\.gitignore)$/i;

/** `branches` are by their logs' names. */
export function evidenceOf(round: StockedRound, branches: ReadonlyMap<string, string>): Evidence {
  const { source, piece } = round;
  const { summary: written, handoff, status } = withoutPrompts(readRound(decode(piece.bytes)));
  // An interrupted round's summary is about the interruption.
  const summary = status === 'INTERRUPTED' ? '' : written;
  const paths = readFiles(handoff.files).map(({ path }) => path);
  const files = [...new Set(paths)].filter((path) => !HOUSEKEEPING.test(path)).slice(0, MAX_FILES);
  const pathWords = wordsInPaths(files);
  const branch = branches.get(source.name) ?? readWorkspace(handoff.workspace)?.branch;
  // A word may become a file's name, where no mask reaches it.
  const words = [...new Set([...pathWords, ...wordsIn(maskSecrets(`${summary}\n${handoff.decisions ?? ''}`))])];
  return {
    round,
    summary,
    files,
    pathWords,
    terms: new Map(words.slice(0, MAX_TERMS).map((word) => [singular(word), word])),
    branch: /^(main|master)$/i.test(branch ?? '') ? undefined : branch,
    hasDecided: Boolean(handoff.decisions),
  };
}

/** From the folders that hold most of the files, and from the first files' names. */
function wordsInPaths(files: readonly string[]): string[] {
  const byFolder = groupBy(files, (path) => posix.basename(posix.dirname(path)));
  const folders = [...byFolder].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name);
  const names = files.map((path) => posix.parse(path).name);
  return wordsIn([...folders.slice(0, NAMING_PATHS), ...names.slice(0, NAMING_PATHS)].join(' '));
}
