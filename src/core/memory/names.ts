/** What a store's files, topics, fragments and tasks are called. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';

export const TOPIC_FILE = '_topic.md';
export const INDEX_FILE = '_index.md';
export const TOMBSTONES_FILE = '_tombstones.md';

/** In the order in which they are shown. */
export const FRAGMENT_TYPES = ['decision', 'knowhow', 'pitfall', 'state', 'pointer'];

const MAX_NAME_BYTES = 200;

/** The store's own files, and those that editors keep beside an open one. */
export function isReserved(name: string): boolean {
  return /^[_.#~]/.test(name);
}

export function isCardFile(name: string): boolean {
  return name.length === TOPIC_FILE.length && name.toLowerCase() === TOPIC_FILE;
}

export function isFragmentFile(name: string): boolean {
  return /^[^_.#~].*\.md$/is.test(name);
}

/** A new name must work as a file's on every system, and as an entry of a header's list. */
export function assertUsableName(name: string): void {
  if (isReserved(name) || /[\\/:*?"<>|,`[\]\p{Cc}]|---|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu.test(name)) {
    throw new LeftoffError('bad-input', t`"${name}" cannot be a file's name. Use letters, digits and single dashes.`);
  }
  if (Buffer.byteLength(name) > MAX_NAME_BYTES) {
    throw new LeftoffError('bad-input', t`"${name}" is too long for a name. The limit is ${MAX_NAME_BYTES} bytes.`);
  }
}

/** The exact name if it is there, else one that differs only as macOS and Windows would overlook. */
export function matchingName(names: readonly string[], wanted: string): string | undefined {
  if (names.includes(wanted)) return wanted;
  const folded = wanted.normalize().toLowerCase();
  // A name in ASCII has one spelling, which spares a large folder the comparison.
  const candidates = /^[ -~]*$/.test(wanted) ? names.filter(({ length }) => length === wanted.length) : names;
  return candidates.find((name) => name.normalize().toLowerCase() === folded);
}

/** From `8`, `#8` or `TASK-0008`. */
export function taskNumber(text: string): number | undefined {
  const [, digits] = /^#?(?:task[-_ ]?)?(\d{1,9})$/i.exec(text.trim()) ?? [];
  return digits ? Number(digits) : undefined;
}

export function taskName(index: number): string {
  return `TASK-${String(index).padStart(4, '0')}`;
}

/** How a link names a fragment. */
export function addressOf({ topic, id }: { topic: string; id: string }): string {
  return `${topic}/${id}`;
}

/** Also for `Pitfalls` and `know-how`. */
export function typeNamed(name = ''): string | undefined {
  if (FRAGMENT_TYPES.includes(name)) return name;
  const plain = name.toLowerCase().replace(/[-_ ]|s$/g, '');
  return FRAGMENT_TYPES.find((type) => type === plain);
}

export function requireType(name: string): string {
  const type = typeNamed(name);
  if (type) return type;
  throw new LeftoffError('bad-input', t`"${name}" is not a type. The types are: ${FRAGMENT_TYPES.join(', ')}.`);
}
