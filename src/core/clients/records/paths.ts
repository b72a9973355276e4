/** Paths as a transcript spells them. It may come from another kind of machine. */
import { posix, win32 } from 'node:path';

function styleOf(path: string): typeof posix {
  return /^([a-z]:[\\/]|\\\\)/i.test(path) ? win32 : posix;
}

/** Takes a path or a URI. */
export function recordedPath(text: string): string {
  const url = /^(file|vscode-remote):\/\//.test(text) ? URL.parse(text) : null;
  const path = url ? process.getBuiltinModule('node:querystring').unescape(url.pathname) : text;
  return path.replace(/^(\/|\\\\\?\\)(?=[a-z]:)/i, '');
}

export function resolveRecorded(folder: string | undefined, text: string): string {
  const path = recordedPath(text);
  if (!folder || styleOf(path).isAbsolute(path)) return path && styleOf(path).normalize(path);
  return styleOf(folder).join(folder, path);
}

/** From `folder`, with forward slashes; nothing for a path outside. */
export function recordedWithin(folder: string, path: string): string | undefined {
  const style = styleOf(folder);
  if (style !== styleOf(path) || !style.isAbsolute(path)) return undefined;
  const parts = style.relative(folder, path).split(style.sep);
  return parts[0] === '..' || style.isAbsolute(parts.join(style.sep)) ? undefined : parts.join('/');
}
