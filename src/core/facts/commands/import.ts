/** Reads the facts that dev-task-memory collected. Its file has no ids, and repeats everything at each save. */

import { createReadStream, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { attempt } from '../../base/attempt';
import { fileError, LeftoffError, unlessMissing } from '../../base/errors';
import { contentHash } from '../../base/hash';
import { maskSecrets } from '../../base/secrets/mask';
import { assertNotUtf16, MAX_FILE_BYTES } from '../../base/store/read';
import { listSome, shorten } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { idFromText } from '../../task/format/document';
import { readHeadline } from '../../task/format/headline';
import { plainText } from '../../task/format/item-reader';
import { isExample, isPlaceholder, saysNothing } from '../../task/format/placeholders';
import { FACT_KINDS, type Fact, IMPORTED, slotOf } from '../store/fact';
import { receive } from '../store/store';

const MAX_MEGABYTES = 256;

const text = v.nullish(v.pipe(v.string(), v.trim()));
const entrySchema = v.object({
  ts: text,
  project: text,
  fact: v.object({
    type: v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(FACT_KINDS)),
    title: text,
    why: text,
    detail: text,
  }),
});

type ImportedLine = v.InferOutput<typeof entrySchema>;

export interface Imported {
  imported: number;
  /** Lines that say nothing new. */
  repeats: number;
  placeholders: number;
  unreadableLines: number[];
}

export async function importFacts({ file }: { file?: string }, { folder }: Context): Promise<Outcome<Imported>> {
  const typed = file?.replace(/^~(?=[\\/])/, () => homedir());
  const path = typed ? resolve(folder, typed) : join(homedir(), '.hermes', 'memories', 'dev-task-facts.jsonl');
  const { facts, lines, placeholders, unreadableLines } = await readFile(path);
  if (unreadableLines.length > 0 && lines + placeholders === 0) {
    throw new LeftoffError('bad-input', t`${path} holds no fact of dev-task-memory. Nothing was imported.`);
  }
  const imported = (await receive(facts)).length;
  const repeats = lines - imported;
  const report = [
    t`Facts imported from ${path}: ${imported}. Known already: ${repeats}. Placeholders: ${placeholders}.`,
    unreadableLines[0] && t`These lines could not be read: ${listSome(unreadableLines.map(String), 10)}.`,
  ];
  return { data: { imported, repeats, placeholders, unreadableLines }, text: report.filter(Boolean).join('\n') };
}

async function readFile(
  path: string,
): Promise<{ facts: Fact[]; lines: number } & Pick<Imported, 'placeholders' | 'unreadableLines'>> {
  const facts = new Map<string, Fact>();
  const tally = { lines: 0, placeholders: 0, unreadableLines: [] as number[] };
  try {
    const stats = unlessMissing(() => statSync(path));
    if (!stats?.isFile()) throw new LeftoffError('bad-input', t`There is no file ${path}.`);
    if (stats.size > MAX_MEGABYTES * 2 ** 20) {
      throw new LeftoffError('bad-input', t`${path} is over the limit of ${MAX_MEGABYTES} MB. Import it in parts.`);
    }
    assertNotUtf16(path);
    let number = 0;
    for await (const line of createInterface({ input: Readable.from(withShortLines(path)), crlfDelay: Infinity })) {
      number++;
      if (!line.trim()) continue;
      const entry = parseEntry(line);
      const fact = entry && factFrom(entry);
      if (!entry) tally.unreadableLines.push(number);
      else if (!fact) tally.placeholders++;
      else {
        tally.lines++;
        const earlier = facts.get(slotOf(fact));
        if (!earlier || earlier.why !== fact.why) facts.set(slotOf(fact), { ...fact, at: earlier?.at ?? fact.at });
      }
    }
  } catch (error) {
    throw fileError('read', path, error);
  }
  const masked = (fact: Fact): Fact => ({
    ...fact,
    text: maskSecrets(fact.text),
    why: fact.why && maskSecrets(fact.why),
  });
  return { facts: [...facts.values()].map(masked), ...tally };
}

function parseEntry(line: string): ImportedLine | undefined {
  // Trimming also drops a byte-order mark.
  return attempt(() => v.parse(entrySchema, JSON.parse(line.trim().toWellFormed())));
}

/** It is read as its line in a task would be, so that it gets the id that it has there. */
function factFrom({ ts, project, fact: { type: kind, title, why, detail } }: ImportedLine): Fact | undefined {
  const rest = (kind === 'decision' ? '' : detail) ?? '';
  const headline = readHeadline(kind, title ? `**${title}**: ${rest}` : rest);
  if (!headline.text || saysNothing(headline.text)) return undefined;
  const text = plainText([headline.text]);
  const reason = why ?? (kind === 'decision' ? detail : undefined);
  const name = shorten(maskSecrets(project ?? ''), 200);
  const at = new Date(Date.parse(ts ?? '') || 0).toISOString();
  return {
    project: { id: contentHash(`named ${name}`), name },
    task: IMPORTED,
    id: idFromText({ kind, text }),
    kind,
    text,
    why: reason && !isPlaceholder(reason) && !isExample(reason) ? reason : undefined,
    state: headline.isStruck ? 'superseded' : undefined,
    at,
    changed: at,
  };
}

/** A file of another kind may have no line end at all, and would be held whole. */
async function* withShortLines(path: string): AsyncGenerator<Buffer> {
  let length = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    length = chunk.includes('\n') || chunk.includes('\r') ? 0 : length + chunk.length;
    if (length > MAX_FILE_BYTES) throw new LeftoffError('bad-input', t`${path} has a line over the limit of 8 MB.`);
    yield chunk;
  }
}
