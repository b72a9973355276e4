/**
 * `npm run bench -- masking <path>…` measures both ways in which masking can be wrong. A path is gitleaks' `.toml`, a
 * folder of Nosey Parker's or Kingfisher's `.yml` rules, or a folder of Claude Code's and Codex's `.jsonl` transcripts.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../../../src/core/base/attempt';
import { MASK, maskSecrets } from '../../../src/core/base/secrets/mask';
import { drawnFromExamples, drawnFromPatterns, type Sample } from './secrets';

const PIECE = 6;

export function measureMasking(paths: string[]): void {
  if (paths.length === 0) throw new Error('Name the data: npm run bench -- masking <rules or transcripts>…');
  for (const path of paths) {
    const files = (ending: string): string[] =>
      readdirSync(path).flatMap((name) => (name.endsWith(ending) ? join(path, name) : []));
    const samples = path.endsWith('.toml') ? drawnFromPatterns(path) : files('.yml').flatMap(drawnFromExamples);
    console.log(`\n${basename(path)}`);
    if (samples.length > 0) reportSecrets(samples);
    else reportMessages([...new Set(files('.jsonl').flatMap(messagesIn))]);
  }
}

/** At most half of it may be left, such as a vendor's prefix or the address round it. */
export function isCaught({ text, secret }: Sample): boolean {
  const masked = maskSecrets(text);
  const pieces = secret.match(new RegExp(`.{${Math.min(PIECE, secret.length)}}`, 'g')) ?? [];
  return pieces.filter((piece) => masked.includes(piece)).length <= pieces.length / 2;
}

function reportSecrets(samples: Sample[]): void {
  const missed = samples.filter((sample) => !isCaught(sample));
  const rulesOf = (some: Sample[]): string[] => [...new Set(some.map(({ rule }) => rule))];
  const share = (100 * (1 - missed.length / samples.length)).toFixed(1);
  console.log(`  ${share}% caught: ${missed.length} of ${samples.length} missed, in ${rulesOf(samples).length} shapes`);
  console.log(`  Missed at least once: ${rulesOf(missed).join(', ')}`);
}

/** Each change is printed, as only a reader can tell a wrong one from a real secret. */
function reportMessages(messages: string[]): void {
  const changed = messages.filter((message) => maskSecrets(message) !== message);
  const start = performance.now();
  for (const message of messages) maskSecrets(message);
  const time = (performance.now() - start).toFixed(0);
  console.log(`  ${changed.length} of ${messages.length} different prompts and replies changed, in ${time} ms`);
  for (const message of changed) {
    const at = maskSecrets(message).indexOf(MASK);
    console.log(`    ${JSON.stringify(message.slice(Math.max(0, at - 50), at + 50))}`);
  }
}

function messagesIn(transcript: string): string[] {
  return readFileSync(transcript, 'utf8')
    .split('\n')
    .flatMap((line) => {
      const row = attempt(() => JSON.parse(line));
      const content = (row?.payload?.type === 'message' ? row.payload : row?.message)?.content ?? [];
      return typeof content === 'string' ? content : content.flatMap(({ text }: { text?: string }) => text || []);
    });
}
