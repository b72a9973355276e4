import { expect, test } from 'vitest';
import { Folder } from '../support/repository';
import { claude } from './support/claude';
import { codex } from './support/codex';
import { Desk, leftoff } from './support/desk';

const RULE = 'Keep the signature of total';
const CENTS = { text: 'Store money as cents', why: 'Floats lost a cent' };
const RECORD = { mcp: 'record', input: { decisions: [CENTS] } };
const DECIDE = leftoff('decide "Round once" --why "Sums differed"');
const DONE = { say: 'Here you are.' };
const FALSE_ALARM = /lost|gone|waiting on you|Interrupted|never ended|\.claude\/worktrees\/\w+\/?[,.)]/i;

function withTask(client) {
  const desk = new Desk(client);
  desk.leftoff('start', 'Accept coupons');
  desk.leftoff('constraint', 'add', RULE);
  return desk;
}

function tasks(desk) {
  return JSON.parse(desk.leftoff('task', 'list', '--all', '--json')).tasks;
}

function decisions(desk, goal = 'Accept coupons') {
  const { id } = tasks(desk).find((task) => task.goal === goal);
  return JSON.parse(desk.leftoff('show', '--task', id, '--json')).task.decisions.map(({ text }) => text);
}

function expectOneTaskWithBoth(desk) {
  expect(tasks(desk)).toHaveLength(1);
  expect(decisions(desk).sort()).toEqual(['Round once', CENTS.text]);
}

function expectNoFalseAlarm(desk, folder = desk.shop) {
  const brief = folder.cli(['resume', '--peek'], { env: desk.env }).stdout;
  expect(brief).toContain(RULE);
  expect(brief.replace(CENTS.why, '')).not.toMatch(FALSE_ALARM);
}

test.each([claude, codex])(
  'the task comes along to a branch that $label cuts, and through a compaction',
  async (client) => {
    const desk = withTask(client);
    const cut = [{ shell: 'ls' }, { shell: 'ls src' }, { shell: 'git checkout -b coupons', isFull: true }];
    const script = [...cut, { say: '<summary>We cut a branch.</summary>' }, DECIDE, RECORD, DONE];
    const { requests } = await desk.session(client, 'Add the coupons', script);
    expect(requests[4]).toMatch(new RegExp(`came along from main.*${RULE}`, 's'));
    expectOneTaskWithBoth(desk);
    expect(tasks(desk)).toMatchObject([{ branch: 'coupons', active: true }]);
  },
);

test.each([
  { client: claude, enter: { tool: 'EnterWorktree', input: { name: 'tax' } }, cd: '' },
  { client: claude, enter: { shell: 'git worktree add -b tax trees/tax && cd trees/tax' }, cd: '' },
  { client: codex, enter: { shell: 'git worktree add -b tax ../tax' }, cd: 'cd ../tax && ' },
  { client: claude, enter: { shell: 'git init -q vendor && cd vendor && mkdir src' }, cd: '' },
  { client: codex, enter: { shell: 'git init -q ../lib && mkdir ../lib/src' }, cd: 'cd ../lib && ' },
])(
  'a turn of $client.label that enters another tree by $enter is one round, in one task',
  async ({ client, enter, cd }) => {
    const desk = withTask(client);
    await desk.session(client, 'Add the tax', [
      { shell: 'echo "// first" >> src/cart.js' },
      enter,
      { shell: `${cd}echo 1 > src/tax.js` },
      (told) => ({ shell: cd + DECIDE(told).shell }),
      RECORD,
      DONE,
    ]);
    expectOneTaskWithBoth(desk);
    const journal = desk.journal();
    expect(journal.match(/^## Round/gm)).toHaveLength(1);
    expect(journal).not.toContain('INTERRUPTED');
    const [files] = /<files>.*<\/files>/s.exec(journal);
    for (const name of ['src/cart.js', 'src/tax.js']) expect(files).toContain(name);
    expectNoFalseAlarm(desk);
  },
);

test.each([
  { client: claude, flags: ['-w', 'tax'] },
  { client: codex, flags: ['--worktree'] },
])('$client.label with $flags inherits the task, and neither tree sees drift', async ({ client, flags }) => {
  const desk = withTask(client);
  desk.shop.write({ 'src/half.js': 'half\n' });
  desk.leftoff('save');
  const script = [{ shell: 'echo 1 > src/tax.js' }, DECIDE, RECORD, DONE];
  const { requests } = await desk.session(client, 'Add the tax', script, { flags });
  expect(requests[0]).toContain(RULE);
  expect(requests[0]).not.toContain('What changed or no longer holds');
  expectOneTaskWithBoth(desk);
  const [, tree] = [...desk.shop.git('worktree', 'list', '--porcelain').matchAll(/^worktree (.+)/gm)];
  for (const folder of [desk.shop, new Folder(tree[1])]) expectNoFalseAlarm(desk, folder);
  expect(JSON.parse(desk.leftoff('check', '--json')).findings.map(({ code }) => code)).not.toContain('workspace-drift');
});

test('a subagent of Claude Code with a work tree of its own inherits the task', async () => {
  const desk = withTask(claude);
  const input = { description: 'Add tax', prompt: 'Write it', isolation: 'worktree', run_in_background: false };
  let decide = {};
  const { requests } = await desk.session(claude, 'Add the tax', [
    (told) => {
      decide = DECIDE(told);
      return { tool: 'Agent', input };
    },
    { shell: 'echo 1 > src/tax.js' },
    () => decide,
    RECORD,
    { say: 'Written.' },
    DONE,
  ]);
  expect(requests[1]).toMatch(new RegExp(`behind your assignment.*${RULE}`, 's'));
  expectOneTaskWithBoth(desk);
  expect(desk.journal().match(/^## Round/gm)).toHaveLength(1);
  expectNoFalseAlarm(desk);
  expect(JSON.parse(desk.leftoff('check', '--json')).findings).toEqual([]);
});

test.each([
  { first: claude, second: codex },
  { first: codex, second: claude },
  { first: claude, second: claude },
])('$first.label keeps its task beside $second.label on one branch', async ({ first, second }) => {
  const desk = new Desk(...new Set([first, second]));
  let decide = {};
  const input = { description: 'Decide', prompt: 'Choose a money type', run_in_background: false };
  const recording = [() => decide, RECORD];
  const running = await desk.begin(first, 'Add the coupons', [
    (told) => {
      decide = DECIDE(told);
      return { mcp: 'start', input: { goal: 'Accept coupons' } };
    },
    { shell: 'node migrate.js' },
    ...(first === second ? [{ tool: 'Agent', input }, ...recording, { say: 'Chosen.' }] : recording),
    { mcp: 'brief', input: {} },
    { mcp: 'finish', input: {} },
    DONE,
  ]);
  await expect.poll(() => desk.shop.has('migrating')).toBe(true);
  await desk.session(second, 'Fix the footer', [leftoff('start "Fix the footer"'), DONE]);
  desk.shop.git('clean', '-f', 'migrating');
  const { requests } = await running.ended;
  expect(requests.at(-2)).toMatch(/Goal.{1,8}Accept coupons/s);
  expect(decisions(desk).sort()).toEqual(['Round once', CENTS.text]);
  expect(decisions(desk, 'Fix the footer')).toEqual([]);
  expect(tasks(desk).map(({ goal, status }) => [goal, status])).toEqual([
    ['Fix the footer', 'active'],
    ['Accept coupons', 'finished'],
  ]);
});
