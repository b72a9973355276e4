/** Holds the files against the ledger. It finds the words by itself, so that a fault of a parser cannot hide one. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../../src/core/base/store/read';
import { SNAPSHOT_FILE } from './command-line';
import { type Kind, WORD } from './ledger';
import { TASK_FOLDER } from './person';
import { CLI, TOPIC, type World } from './world';

const WORDS_IN_A_SEARCH = 20;
const SEARCHED_AS = { item: 'task', round: 'journal', fragment: 'memory' };
const DAMAGE = /^(unreadable|overwritten)-/;

export async function audit(world: World): Promise<void> {
  const { ledger } = world;
  // The next write completes that of a writer who died.
  await world.leftoff('log', 'start');
  const records = readRecords(world);
  for (const { word, kind, by, isAcknowledged } of ledger.entries) {
    // Other kinds quote the word: a round names the next step, and a task its files.
    const times = kind === 'snapshot' ? 1 : records[kind].filter((record) => record.includes(word)).length;
    if (times > 1 || (times === 0 && isAcknowledged))
      ledger.faults.add(`${by}'s ${kind} ${word} is there ${times} times.`);
  }
  for (const [name, entries] of ledger.groups()) {
    if (!entries.some((entry) => entry.isAcknowledged)) ledger.faults.add(`Nothing was acknowledged to ${name}.`);
  }
  await auditFiles(world, records);
  await auditSnapshots(world);
  for (const kind of ['item', 'round', 'fragment'] as const) await auditSearch(world, kind, records[kind]);
  for (const { command } of await world.processes.leftBehind()) ledger.faults.add(`Left running: ${command}`);
}

type Records = Record<Exclude<Kind, 'snapshot'>, string[]>;

function textsIn(folder: string, pattern: RegExp): string[] {
  return listFolder(folder).flatMap((name) => (pattern.test(name) ? readFileSync(join(folder, name), 'utf8') : []));
}

function roundsIn(folder: string): string[] {
  const blocks = textsIn(folder, /^devlog.*\.md$/).flatMap((text) => text.split(/^(?=## )/m));
  return blocks.filter((block) => block.startsWith('## Round'));
}

function readRecords({ root }: World): Records {
  const tasks = textsIn(join(root, TASK_FOLDER), /^dev-task-state.*\.md$/);
  return {
    item: tasks.flatMap((text) => text.replace(/<!-- leftoff\n.*/s, '').split('\n')),
    round: roundsIn(join(root, '.git/leftoff/journal')),
    fragment: textsIn(join(root, 'docs/work-memory', TOPIC), /^[^_].*\.md$/),
  };
}

async function auditFiles(world: World, { round: rounds, fragment: fragments }: Records): Promise<void> {
  const { root, ledger } = world;
  const expectWhole = (texts: string[], whole: RegExp): void => {
    for (const text of texts) if (!whole.test(text)) ledger.faults.add(`Not whole: ${text.slice(0, 300)}`);
  };
  expectWhole(textsIn(join(root, TASK_FOLDER), /^dev-task-state.*\.md$/), /^# Dev Task State.*\n-->\n$/s);
  expectWhole(rounds, /^(?!.+## Round).*\n### Status\n(DONE|IN_PROGRESS|BLOCKED|INTERRUPTED)\n/s);
  expectWhole(fragments, /^---\n.*\n---\n.*\.\n$/s);
  expectWhole(textsIn(join(root, '.git/leftoff/journal/.open'), /\.json$/), /^\{.*\}$/s);
  const [index = ''] = textsIn(join(root, 'docs/work-memory', TOPIC), /^_index\.md$/);
  for (const word of fragments.join().match(WORD) ?? []) {
    if (!index.includes(word)) ledger.faults.add(`The topic's index lacks ${word}.`);
  }
  const staged = readdirSync(join(root, '.git/leftoff')).filter((name) => /^(staging-|lock)/.test(name));
  if (staged.length > 0) ledger.faults.add(`Left in the store: ${staged.join(', ')}`);
  // It exits with 1 if it finds an error of any kind.
  const { findings } = JSON.parse((await world.processes.runLeftoff([CLI, 'check', '--json'])).stdout);
  for (const { code, path, message } of findings) if (DAMAGE.test(code)) ledger.faults.add(`${path}: ${message}`);
}

async function auditSnapshots(world: World): Promise<void> {
  for (const { kind, word, id } of world.ledger.entries) {
    if (kind !== 'snapshot' || !id) continue;
    await world.leftoff('snapshot', 'restore', id, '--file', SNAPSHOT_FILE, '--exact', '--yes');
    if (readFileSync(join(world.root, SNAPSHOT_FILE), 'utf8') === `${word}\n`) continue;
    world.ledger.faults.add(`Snapshot ${id} does not give ${word} back.`);
  }
}

/** Within one kind, as the rounds that quote a fragment's name would crowd it out of the hits. */
async function auditSearch(world: World, kind: keyof Records, records: string[]): Promise<void> {
  const words = world.ledger.entries.flatMap((entry) => (entry.kind === kind ? entry.word : []));
  const inFiles = new Set(records.join().match(WORD));
  for (let from = 0; from < words.length; from += WORDS_IN_A_SEARCH) {
    const asked = words.slice(from, from + WORDS_IN_A_SEARCH);
    const options = ['--kind', SEARCHED_AS[kind], '--limit', '50'];
    const hits = JSON.stringify((await world.leftoff<{ hits: object[] }>('search', asked.join(' '), ...options))?.hits);
    for (const word of asked.filter((each) => (hits?.includes(each) ?? false) !== inFiles.has(each))) {
      world.ledger.faults.add(`Search ${inFiles.has(word) ? 'misses' : 'still finds'} ${word}.`);
    }
  }
}
