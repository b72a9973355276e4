/** What git has stored. */
import { readGitBytes, tryGit } from './run';

interface GitObject {
  type: string;
  content: Buffer;
}

/** One process gives an answer for each name; nothing for one that git does not have. None if git fails. */
export async function readObjects({ root }: { root: string }, names: string[]): Promise<(GitObject | undefined)[]> {
  if (names.length === 0) return [];
  const output = await readGitBytes(root, ['cat-file', '--batch'], { input: `${names.join('\n')}\n` }).catch(
    () => undefined,
  );
  if (!output) return [];
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString('utf8', offset, start)) ?? [];
    offset = type ? start + Number(size) + 1 : start;
    return type ? { type, content: output.subarray(start, offset - 1) } : undefined;
  });
}

/** The text that a file has in a commit, if it is there. */
export function readCommitted({ root }: { root: string }, commit: string, path: string): Promise<string | undefined> {
  return tryGit(root, ['cat-file', 'blob', '--end-of-options', `${commit}:${path}`]);
}
