/** A made-up journal of the tea shop, of any length, for the timeline's picture, tests and benchmark. */
import { DAY, HOUR, MINUTE } from '../../src/core/base/time';
import type { Round } from '../../src/core/journal/format/round';
import { roundTime, writeCheckpoint, writeRound } from '../../src/core/journal/format/writer';
import type { Files } from '../support/files';

const BRANCHES = ['main', 'fix/receipts', 'feat/coupons'];
const WORK: (Pick<Round, 'summary' | 'status' | 'reason'> & { file: string; decisions?: string; next?: string })[] = [
  { summary: 'The cart keeps its items across a reload.', status: 'DONE', file: 'cart' },
  { summary: 'Receipts show the tax of each line.', status: 'DONE', file: 'receipt' },
  { summary: 'Search finds teas by their first letters.', status: 'DONE', file: 'search' },
  { summary: 'Refunds restock the shelf; partial ones are left.', status: 'IN_PROGRESS', file: 'refund' },
  { summary: 'Shipping is free above 40 euros.', status: 'DONE', file: 'shipping' },
  { summary: 'Stock counts no longer go below zero.', status: 'DONE', file: 'stock' },
  {
    summary: 'Pickup orders need a test account from the courier.',
    status: 'BLOCKED',
    file: 'pickup',
    next: 'Run the shipping test once the account has arrived.',
  },
  { summary: 'Stopped by a usage limit.', status: 'INTERRUPTED', reason: 'StopFailure:rate_limit', file: 'coupons' },
  { summary: 'The coupon table exists, and codes ignore letter case.', status: 'DONE', file: 'coupons' },
  {
    summary: 'Percent coupons work at checkout; expiry is left.',
    status: 'IN_PROGRESS',
    file: 'checkout',
    decisions: 'Round once, on the order total: rounding each line lost a cent.',
    next: 'Refuse a coupon after its last day, in src/coupons.ts.',
  },
];

/** The same uneven pace every time: a few rounds in a working day, and now and then a day off. */
function timesBefore(end: Date, amount: number): Date[] {
  let time = end.getTime();
  return Array.from({ length: amount }, (_, index) => {
    const date = new Date(time);
    const dice = (index * index * 31 + index * 17) % 97;
    time -= (12 + dice) * MINUTE;
    if (new Date(time).getHours() < 9 || dice < 7)
      time = new Date(time - DAY).setHours(17, dice % 60) - (dice % 3) * HOUR;
    while (new Date(time).getDay() % 6 === 0) time -= DAY;
    return date;
  }).reverse();
}

export function demoJournal(amount: number, end: Date, branches = BRANCHES): Files {
  const logs = branches.map((branch) => ({ branch, blocks: [] as string[], rounds: 0 }));
  for (const [index, time] of timesBefore(end, amount).entries()) {
    const left = amount - 1 - index;
    const log = logs.at(-1 - (Math.floor(left / 3) % logs.length));
    const work = WORK.at(-1 - (left < WORK.length ? left : (left * left + (left >> 2)) % WORK.length));
    if (!log || !work) continue;
    const { file, decisions, next, ...told } = work;
    const handoff = {
      decisions,
      files: `not committed:\nchanged: src/${file}.ts, test/${file}.test.ts`,
      workspace: `${log.branch} @ 4be91c7\nuncommitted: src/${file}.ts, test/${file}.test.ts`,
      state: 'Tests passed: npm test',
      next,
    };
    const round = {
      ...told,
      number: ++log.rounds,
      at: roundTime(time),
      agent: left % 4 === 1 ? 'codex' : 'claude',
      input: `Please look at src/${file}.ts and carry on with what is open there, ticket ${index}.`,
      segments: [],
      reply: `I changed src/${file}.ts and added a test for each case. The totals of older orders stay as they were.`,
      handoff,
    };
    log.blocks.push(writeRound(round, 'en'));
    if (log.rounds % 20 > 0) continue;
    const carried = { decisions: [], openQuestions: ['Can a coupon cover shipping?'], failedAttempts: [] };
    log.blocks.push(writeCheckpoint(log.rounds - 19, log.rounds, carried, 'en'));
  }
  return Object.fromEntries(
    logs.map(({ branch, blocks }) =>
      branch === 'main'
        ? ['.git/leftoff/journal/devlog.md', blocks.join('\n')]
        : [
            `.git/leftoff/journal/devlog.${branch.replace('/', '-')}.md`,
            [`<!-- devlog-origin: branch=${branch} -->`, ...blocks].join('\n'),
          ],
    ),
  );
}
