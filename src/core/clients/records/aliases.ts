/** Some clients name a session's folder only in a way that cannot be read back. */

export function slugOf(folder: string): string {
  return folder
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .join('-');
}

export function isAliasOf(alias: string, folder: string): boolean {
  if (!/^[\da-f]{64}$/.test(alias)) return alias === slugOf(folder);
  return alias === process.getBuiltinModule('node:crypto').createHash('sha256').update(folder).digest('hex');
}

/** The folder above one of the paths that has this alias. */
export function folderBehind(alias: string, paths: readonly string[]): string | undefined {
  const above = (path: string): string[] => [...path.matchAll(/[\\/]|$/g)].map(({ index }) => path.slice(0, index));
  return paths.flatMap(above).find((folder) => isAliasOf(alias, folder));
}
