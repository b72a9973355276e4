/** The projects that the benchmark measures, built from a seed. */

import { join } from 'node:path';
import { createRepository, type Repository } from '../support/repository';

const WORDS = `cart coupon receipt refund ledger invoice parcel courier stock price tax locale session retry queue cache
  token index schema export import basket voucher supplier payout audit webhook timeout 門市 取貨 運費`.split(/\s+/);

let seed = 1;
export function random(below: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}

export function sentence(length = 9): string {
  return Array.from({ length }, () => WORDS[random(WORDS.length)]).join(' ');
}

export function sourcePath(number: number): string {
  return `src/area${number % 50}/module${number}.ts`;
}

function source(number: number): string {
  const imports = number >= 50 ? `import { value0 as base } from './module${number - 50}';\n` : '';
  return imports + Array.from({ length: 40 }, (_, line) => `export const value${line} = '${sentence(5)}';\n`).join('');
}

function filesOf(amount: number, make: (number: number) => [path: string, text: string]): Record<string, string> {
  return Object.fromEntries(Array.from({ length: amount }, (_, number) => make(number)));
}

function fragment(number: number): [string, string] {
  const [id, topic] = [`pitfall_${number}`, `topic-${number % 100}`];
  const header = `id: ${id}\ntopic: ${topic}\ntitle: ${sentence(5)}\ntype: pitfall\nstatus: active\ncreated_at: 2026-03-02`;
  return [`docs/work-memory/${topic}/${id}.md`, `---\n${header}\n---\n\n${sentence(40)}\n`];
}

function round(number: number): string {
  const parts = `### User Input\n${sentence()}\n\n### Summary\n${sentence(30)}\n\n### Status\nDONE`;
  return `## Round ${number + 1} — 2026-03-02T09:00:00+0800\n\n${parts}\n`;
}

export function rounds(amount: number): string {
  return Array.from({ length: amount }, (_, number) => round(number)).join('\n');
}

export interface Size {
  files: number;
  /** Half are journal rounds, and half memory fragments. */
  records: number;
  /** Hand-written decisions and steps, beside the 30 items that commands record. */
  items?: number;
}

/** A pushed `main`, and a feature branch with a commit and a saved task. */
export function createProject({ files, records, items = 0 }: Size): Repository {
  const project = createRepository('shop');
  const topics = Math.min(100, records / 2);
  project.write({
    '.git/leftoff/journal/devlog.md': rounds(records / 2),
    ...filesOf(files, (number) => [sourcePath(number), source(number)]),
    ...filesOf(records / 2, fragment),
    ...filesOf(topics, (number) => [`docs/work-memory/topic-${number}/_topic.md`, `---\ntitle: ${sentence(3)}\n---\n`]),
  });
  project.git('config', 'gc.auto', '0');
  project.git('add', '--all');
  project.git('commit', '--quiet', '--message', 'Open the shop');
  project.git('gc', '--quiet');
  project.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  project.git('switch', '--create', 'feat/coupons');
  const handWritten = (line: () => string): string => Array.from({ length: items / 2 }, line).join('\n');
  if (items > 0) {
    const decisions = handWritten(() => `- **${sentence()}**\n  - **Why**: ${sentence()}`);
    project.write({
      '.git/leftoff/tasks/dev-task-state.md': `## Decisions\n${decisions}\n\n## Next Steps\n${handWritten(() => `- [ ] ${sentence()}`)}\n`,
    });
  }
  project.leftoff('start', 'Accept coupons at checkout');
  for (let number = 0; number < 10; number++) {
    project.leftoff('decide', sentence(), '--why', sentence(), '--file', `${sourcePath(number)}:7`);
    project.leftoff('step', 'add', sentence(), '--file', sourcePath(10 + number));
    project.leftoff(number % 2 ? 'risk' : 'insight', 'add', sentence());
  }
  project.commit('Add the coupon table', { 'db/coupons.sql': 'create table coupons;\n' });
  project.leftoff('save');
  return project;
}

/** Three in four are edits, and the rest new files. */
export function makeDirty(project: Repository, amount: number): void {
  project.write(
    filesOf(amount, (number) => [
      number % 4 ? sourcePath(100 + number) : `src/area1/new${number}.ts`,
      source(100 + number),
    ]),
  );
}

/** Where Claude Code keeps the transcripts of the sessions that ran in `cwd`. */
export function claudeFolder({ env }: Pick<Repository, 'env'>, cwd: string): string {
  return join(env.HOME ?? '', '.claude', 'projects', cwd.replace(/[^a-z\d]/gi, '-'));
}
