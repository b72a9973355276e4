/** Each path once, in the order of the files. */
export function pathsOf(files: readonly { path: string }[]): string[] {
  return [...new Set(files.map(({ path }) => path))];
}
