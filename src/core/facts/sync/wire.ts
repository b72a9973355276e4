/** A version of a fact as a service holds it: words that anyone can read and search, and a label that is ours. */
import * as v from 'valibot';
import { attempt } from '../../base/attempt';
import { contentHash } from '../../base/hash';
import { maskSecrets } from '../../base/secrets/mask';
import { oneLine, shorten } from '../../base/text';
import { FACT_KINDS, isFact, type Version, versionName } from '../store/fact';

/** Three of these fit Honcho's limit of about 8,000 tokens. */
export const MAX_PART_LENGTH = 2000;

export interface Note {
  content: string;
  label: string;
}

const id = v.pipe(v.string(), v.regex(/^\w{1,64}$/));
/** Exactly as `toISOString` writes it, as times are compared as text. */
const time = v.pipe(
  v.string(),
  v.check((text) => /^\d{4}-/.test(text) && new Date(text).toJSON() === text),
);
const mark = {
  v: v.literal(1),
  project: v.object({ id, name: v.pipe(v.string(), v.maxLength(1000)), origin: v.optional(id) }),
  task: id,
  id,
  changed: time,
};
const labelSchema = v.union([
  v.object({ ...mark, gone: v.picklist(['removed', 'forgotten']) }),
  v.object({
    ...mark,
    kind: v.picklist(FACT_KINDS),
    state: v.optional(v.picklist(['superseded', 'resolved'])),
    at: time,
  }),
]);

/** Names a version on every machine. */
export function versionKey(version: Version): string {
  return contentHash(versionName(version));
}

export function toNote(version: Version): Note {
  const { task, id, changed } = version;
  const project = { id: version.project.id, name: maskSecrets(version.project.name), origin: version.project.origin };
  const labelWith = (rest: object): string => JSON.stringify({ v: 1, project, task, id, changed, ...rest });
  if (!isFact(version))
    return { content: `Leftoff: ${id} was ${version.gone}.`, label: labelWith({ gone: version.gone }) };
  const { kind, state, at, text, why, insteadOf } = version;
  const parts = [
    [state ? `${kind} (${state})` : kind, text],
    ['why', why],
    ['instead of', insteadOf],
    ['project', oneLine(project.name)],
  ];
  // Further lines are indented, so that none can pass for the next part.
  const lines = parts.flatMap(([name, words]) => (words ? `${name}: ${safe(words).replaceAll('\n', '\n  ')}` : []));
  return { content: lines.join('\n'), label: labelWith({ kind, state, at }) };
}

/** Nothing for what is not ours, or comes from a newer Leftoff. */
export function fromNote({ content, label }: Note): Version | undefined {
  const parsed = parseLabel(label);
  if (!parsed) return undefined;
  const { v, ...rest } = { ...parsed, project: { ...parsed.project, name: oneLine(safe(parsed.project.name)) } };
  if ('gone' in rest) return rest;
  const [first = '', ...others] = content.split(/\n(?! {2})/).map((part) => part.replaceAll('\n  ', '\n'));
  const part = (name: string): string | undefined => {
    const words = others.find((other) => other.startsWith(`${name}: `))?.slice(name.length + 2);
    return words && safe(words);
  };
  const text = safe(first.replace(/^(decision|insight|risk)( \(\w+\))?: /, ''));
  return text ? { ...rest, text, why: part('why'), insteadOf: part('instead of') } : undefined;
}

function parseLabel(label: string): v.InferOutput<typeof labelSchema> | undefined {
  const parsed = attempt(() => v.parse(labelSchema, JSON.parse(label)));
  // A later change has to be able to follow it.
  return parsed && parsed.changed < '9999' ? parsed : undefined;
}

/** Masks before it cuts. Databases refuse some control characters, and terminals obey others. */
function safe(text: string): string {
  const plain = text.toWellFormed().replace(/[^\P{Cc}\n\t]/gu, '');
  return shorten(maskSecrets(plain), MAX_PART_LENGTH);
}
