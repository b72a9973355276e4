import { join, sep } from 'node:path';
import { crc32 } from 'node:zlib';
import { problemOf } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { linkTarget, pathWithin } from '../../base/store/containment';
import { type Listing, lookInto } from '../../base/store/marks';
import { ordinaryText, readText } from '../../base/store/read';
import type { Content, Kind, Part, Source } from '../model';

/** `path` is as a hit shows it. */
export type Reader = (path: string, text: string) => Content;

export interface FileFolder {
  kind: Kind;
  /** Absolute. */
  folder: string;
  /** Readers are loaded only when a file has changed. */
  loadReader(): Promise<Reader>;
}

/** A part's files are read again when one of them changes. Small parts are soon read, but lengthen the manifest. */
const FILES_IN_PART = { few: 8, most: 32 };
const MANY_PARTS = 32;

export function folderSource(project: Project, place: FileFolder, accepts: (name: string) => boolean): Source[] {
  const listing = lookInto(place.folder, accepts);
  return listing.names.length > 0 ? [listedSource(project, place, listing.version, () => listing)] : [];
}

/** `list` is called only if the index has another version. */
export function listedSource(project: Project, place: FileFolder, version: string, list: () => Listing): Source {
  return { kind: place.kind, key: place.folder, version, split: () => partsOf(project, place, list()) };
}

/** From the root; absolute for what lies elsewhere, as a finished task does. */
export function shownPath({ root }: Project, path: string): string {
  const inner = pathWithin(root, path);
  return inner && !/^\.git\/(?!leftoff\/journal\/)/.test(inner) ? inner : path;
}

function joinContents(contents: Content[]): Content {
  const joined: Content = { entries: contents.flatMap(({ entries }) => entries) };
  for (const key of ['forgotten', 'superseded', 'problems'] as const) {
    const all = contents.flatMap((content) => content[key] ?? []);
    if (all.length > 0) joined[key] = all;
  }
  return joined;
}

/** A file's part depends on its name alone, so a new file leaves the other parts as they are. */
function partsOf(project: Project, place: FileFolder, { names, marks }: Listing): Part[] {
  const wanted = Math.max(1, Math.min(names.length / FILES_IN_PART.few, MANY_PARTS), names.length / FILES_IN_PART.most);
  const amount = 2 ** Math.ceil(Math.log2(wanted));
  const groups = Array.from({ length: amount }, () => ({ members: [] as string[], sum: 0 }));
  for (const [at, name] of names.entries()) {
    const group = groups[crc32(name) % amount] as (typeof groups)[number];
    group.members.push(name);
    group.sum = crc32(`${name} ${marks[at]}`, group.sum);
  }
  return groups.map(({ members, sum }, number) => ({
    stamp: `${number} ${sum}`,
    async read() {
      return joinContents(members.map(fileReader(project, place.folder, await place.loadReader())));
    },
  }));
}

/** The folder is checked once, and only a file that is out of the ordinary takes the careful way. */
function fileReader(project: Project, folder: string, reader: Reader): (name: string) => Content {
  const inside = join(folder, 'file');
  const isElsewhere = shownPath(project, inside) === inside;
  const targetOf = (path: string): string => (isElsewhere ? path : linkTarget(project.root, path, project));
  let target: string | undefined;
  return (name) => {
    try {
      const file = join(folder, name);
      target ??= targetOf(folder);
      const text = ordinaryText(target + sep + name) ?? readText(targetOf(file));
      return text === undefined ? { entries: [] } : reader(shownPath(project, file), text);
    } catch (error) {
      return { entries: [], problems: [problemOf(error)] };
    }
  };
}
