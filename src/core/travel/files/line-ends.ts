/** Files travel with the line ends that git would store, and arrive with those that the receiving clone checks out. */
import { readGit } from '../../base/git/run';
import { IS_WINDOWS } from '../../base/programs';
import { oncePerProject, type Project } from '../../base/project/project';

export interface Conversion {
  /** `committed` is the file in HEAD. */
  stored(data: Buffer, committed?: Buffer): Buffer;
  checkedOut(data: Buffer): Buffer;
  /** What git stores of it is something else, such as a pointer. */
  isFiltered: boolean;
}

export const readCoreSettings = oncePerProject(async ({ root }): Promise<Record<string, string>> => {
  const query = ['config', '--type=bool-or-str', '--get-regexp', '^core\\.(autocrlf|eol|filemode|symlinks)$'];
  const rows = (await readGit(root, query, { accept: [1] })).toLowerCase().matchAll(/^core\.(\w+) (.*)$/gm);
  return Object.fromEntries([...rows].map(([, name, value]) => [name, value]));
});

export function withLf(data: Buffer): Buffer {
  return replaced(data, /\r\n/g, '\n');
}

function replaced(data: Buffer, pattern: RegExp, end: string): Buffer {
  return Buffer.from(data.toString('latin1').replace(pattern, end), 'latin1');
}

export async function readConversions(project: Project, paths: string[]): Promise<(path: string) => Conversion> {
  const input = paths.map((path) => `${path}\0`).join('');
  const [{ autocrlf, eol: usual }, listing] = await Promise.all([
    readCoreSettings(project),
    input && readGit(project.root, ['check-attr', '-z', '--stdin', 'text', 'eol', 'filter'], { input }),
  ]);
  const rows = [...listing.matchAll(/([^\0]*\0[^\0]*)\0([^\0]*)\0/g)].filter((row) => row[2] !== 'unspecified');
  const attributes = new Map(rows.map(([, name, value]) => [name, value]));
  const isAutomatic = autocrlf === 'true' || autocrlf === 'input';
  const isCrlfUsual = isAutomatic ? autocrlf === 'true' : usual === 'crlf' || (usual !== 'lf' && IS_WINDOWS);
  return (path) => {
    const [text, eol, filter] = ['text', 'eol', 'filter'].map((name) => attributes.get(`${path}\0${name}`));
    const mayConvert = text !== 'unset' && Boolean(text || eol || isAutomatic);
    // Unless it is told that a file is text, git leaves alone what looks binary or was committed with CRLF.
    const isText = text === 'set' || (eol !== undefined && text !== 'auto');
    const wantsCrlf = mayConvert && (eol ? eol === 'crlf' : isCrlfUsual);
    return {
      stored: (data, committed) =>
        mayConvert && (isText || !(data.includes(0) || committed?.includes('\r\n'))) ? withLf(data) : data,
      checkedOut: (data) =>
        wantsCrlf && (isText || !(data.includes(0) || data.includes('\r'))) ? replaced(data, /\r?\n/g, '\r\n') : data,
      isFiltered: filter !== undefined && filter !== 'unset',
    };
  };
}
