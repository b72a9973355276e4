/** Each path once, in the order of the files. */
export function pathsOf(files: readonly { path: string }[]): string[] {
  return [...new Set(files.map(({ path }) => path))];
}

const INSTALLED =
  /^(?:.*?\/)??(?:node_modules|bower_components|jspm_packages|site-packages|\.?venv|\.yarn|\.tox)(?:\/|$)/;

/** The outermost folder of installed packages that the path lies in, such as `web/node_modules/`. */
export function installedFolderOf(path: string): string | undefined {
  return INSTALLED.exec(path)?.[0];
}
