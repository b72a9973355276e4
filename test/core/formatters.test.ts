import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applySplices } from '../../src/core/base/store/splice';
import { readContent } from '../../src/core/handoff/read/content';
import { handoffFrom } from '../../src/core/handoff/read/find';
import { findPitfalls } from '../../src/core/memory/citations/pitfalls';
import { parseFragment } from '../../src/core/memory/entries';
import { headerSplices, withHeader } from '../../src/core/memory/header';
import { withPathsAsCode } from '../../src/core/memory/prose';
import { listTombstones } from '../../src/core/memory/tombstones';
import { parseTask } from '../../src/core/task/format/document';
import { ItemEdits } from '../../src/core/task/format/item-edits';
import { Splicer } from '../../src/core/task/format/splicer';
import { readInterruptions } from '../../src/core/task/interruption-log';
import { contentOf, ITEM_KINDS } from '../../src/core/task/item';
import { Agent, connected } from '../hook/support';
import { FORMATTERS } from '../support/formatters';
import { CODE } from '../support/memory';
import { repository } from '../support/repository';

const TESTS = 'src/__tests__/a.ts';
const LONG = 'src/checkout/coupons/expiry/time-zones/conversion.ts';
const AWKWARD = `Keep ${TESTS} and pkg/__init__.py, 2 * 3 * 4, rows(x)[0], src/**/*.ts, _private_ and https://example.com/a_b`;
const COMMAND = `grep  -r "*_a_*" ${TESTS} | wc -l`;
const WORDS = [
  ...AWKWARD.split(' '),
  ...'* ** _ __ ~ ~~ ~/a ~b~ # #12 - + 1. > | $a $5 [x] [a]: a: @a %a (b) [^1] {a} {{a}} <b> & &amp; \\ a\\b " \' : ! `c` a_b a*b 門市 門_市 ana@example.com www.example.com'.split(
    ' ',
  ),
];
const words = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 6 }).map((some) => some.join(' '));
const RUNS = { seed: 4, numRuns: 200 };

async function formatAll(shop, formatter) {
  const files = readdirSync(shop.root, { recursive: true, withFileTypes: true }).filter(({ name }) =>
    name.endsWith('.md'),
  );
  const paths = files.map(({ parentPath, name }) => relative(shop.root, join(parentPath, name)));
  for (const path of paths) shop.write({ [path]: await formatter(shop.read(path)) });
  return paths;
}

/** Without what only tells where a thing stands in its file. */
const meaning = (data) =>
  JSON.parse(JSON.stringify(data, (key, value) => (/^(line|.*Line)$/.test(key) ? undefined : value)));

describe.each(Object.entries(FORMATTERS))('after %s', (_name, formatter) => {
  test('any item of a task reads as it was recorded', async () => {
    const text = fc.array(words, { minLength: 1, maxLength: 2 }).map((lines) => lines.join('\n'));
    const item = fc.record({ kind: fc.constantFrom(...ITEM_KINDS), text, why: text, run: words, done: fc.boolean() });
    const property = fc.asyncProperty(text, item, async (goal, given) => {
      const content = contentOf({ ...given, files: [TESTS] });
      const splicer = new Splicer(parseTask(''), 'en', '# Title');
      const edits = new ItemEdits(splicer);
      edits.setStatement('goal', goal);
      edits.add(content, 'first');
      splicer.setEntry('format', 1);
      const task = parseTask(await formatter(applySplices('', splicer.finish())));
      expect([task.goal.text, ...task.items.map(contentOf)]).toEqual([goal, content]);
    });
    await fc.assert(property, RUNS);
  });

  test('any header of a fragment reads as it was written, and can be changed', async () => {
    const property = fc.asyncProperty(words, fc.array(words, { maxLength: 4 }), async (title, relatedDocs) => {
      const text = await formatter(withHeader({ title, related_docs: relatedDocs, status: 'closed' }, 'Body'));
      expect(parseFragment('a/state_b.md', text)).toMatchObject({ title, relatedDocs, status: 'closed' });
      const changed = applySplices(text, headerSplices(text, { title: 'New', related_docs: ['a.ts'] }, {}));
      expect(changed).toBe('---\ntitle: New\nrelated_docs: [a.ts]\nstatus: closed\n---\n\nBody\n');
    });
    await fc.assert(property, RUNS);
  });

  test('every file that Leftoff writes means the same', async () => {
    const shop = repository({ [TESTS]: CODE, [LONG]: CODE, 'main.go': 'func a() {\n\treturn\n}\n' });
    shop.git('switch', '--create', 'coupons');
    for (const topic of ['gone', 'coupons']) await shop.run('memoryInit', { topic, title: AWKWARD, desc: TESTS });
    const pitfall = { topic: 'coupons', type: 'pitfall', id: 'zone', title: `Fix #12 in ${TESTS}` };
    await shop.run('memoryAdd', { ...pitfall, body: `See ${TESTS}.`, docs: `${TESTS}:3, ${LONG}:10-12` });
    await shop.run('memoryTasks', { topic: 'coupons', set: Array.from({ length: 30 }, (_, at) => at + 1).join() });
    shop.commitAll(`Test ${TESTS}`);
    await shop.run('memoryDelete', { topic: 'gone', confirm: true });
    await shop.run('start', { goal: AWKWARD, doneWhen: AWKWARD, topic: 'coupons' });
    await shop.run('decide', { text: AWKWARD, why: AWKWARD, file: [`${TESTS}:3`] });
    for (const kind of ['Step', 'Risk', 'Constraint', 'Reference']) await shop.run(`add${kind}`, { text: AWKWARD });
    await shop.run('addCommand', { text: COMMAND });
    await shop.run('addClaim', { text: AWKWARD, run: COMMAND });
    const agent = new Agent(connected(undefined, shop));
    agent.send('UserPromptSubmit', { prompt: AWKWARD });
    await shop.run('addLogSegment', { text: AWKWARD });
    await shop.run('closeLogRound', {
      summary: AWKWARD,
      status: 'in-progress',
      state: AWKWARD,
      next: AWKWARD,
      file: [TESTS],
    });
    agent.send('Stop', { last_assistant_message: `${AWKWARD}\n\n- one\n- two` });
    await shop.run('turnLessonsOn');
    await shop.run('addLesson', { topic: 'paths', text: AWKWARD });
    shop.write({ 'main.go': 'func a() {\n\tpanic(1) \n\n\n}\n' });
    await shop.run('pause', { reason: AWKWARD });
    const { path: handoff } = await shop.run('handoff', { withPatch: true, yes: true });
    await shop.run('promoteRules', { rule: AWKWARD });
    await shop.run('draftPullRequest');
    const read = async () => {
      const { project } = await shop.context();
      return meaning({
        task: await shop.run('show'),
        topic: await shop.run('memoryRead', { topic: 'coupons' }),
        pitfalls: [...(await findPitfalls(project, [LONG]))],
        journal: await shop.run('reportLog', { rounds: true, withInput: true }),
        lessons: await shop.run('listLessons', { topic: 'paths' }),
        interruptions: readInterruptions(project),
        tombstones: listTombstones(project),
        handoff: readContent(handoffFrom(handoff, shop.read(handoff))),
        patch: /diff --git.*?\n```/s.exec(shop.read(handoff))[0],
      });
    };
    const before = await read();
    expect(before.pitfalls).toHaveLength(1);
    expect(before.task.task.commands).toMatchObject([{ text: COMMAND }]);
    const paths = await formatAll(shop, formatter);
    expect(await read()).toEqual(before);
    expect(await shop.run('promoteRules', { rule: AWKWARD })).toMatchObject({ added: [] });
    for (const path of paths) expect(shop.read(path), path).not.toMatch(/\*\*(tests|init)\*\*|\[x\]\(0\)/);

    // The formatted lines are still known as the machine's, so they are brought up to date.
    await shop.run('setGoal', { text: 'Accept coupons' });
    await shop.run('resolve', { id: before.task.task.risks[0].id });
    shop.git('commit', '--amend', '--message', 'Reworded');
    await shop.run('handoff');
    expect(shop.read(handoff)).not.toContain(`${before.task.task.risks[0].id} -->`);
    expect(shop.read(handoff)).not.toMatch(/\| Test src|Original task:.*Keep/);
  });
});

test.each([
  ['related_docs:\n  [\n    a.ts:1,\n    "b, c.ts",\n  ]', ['a.ts:1', 'b, c.ts']],
  ['related_docs: [a.ts,\n  b.ts]', ['a.ts', 'b.ts']],
  ['related_docs: [\n  a.ts, # the cart\n  b.ts\n]', ['a.ts', 'b.ts']],
  ['related_docs:\n  [\n    app/[id]/page.tsx,\n    0012,\n  ]', ['app/[id]/page.tsx', '0012']],
  ["related_docs:\n- 'a.ts' # the cart\n- b.ts", ['a.ts', 'b.ts']],
])('the list %j is read whole, beside a line that is not YAML', (list, relatedDocs) => {
  const text = `---\ncreated_by: a: b\n${list}\ntitle: >-\n  Expiry is\n  local: mind\n---\n`;
  for (const saved of [text, text.replaceAll('\n', '\r\n')]) {
    expect(parseFragment('a/state_b.md', saved)).toMatchObject({ relatedDocs, title: 'Expiry is local: mind' });
  }
});

test("a body's paths become code, and its Markdown stays", () => {
  const kept = '**src/a.ts**, _so_, snake_case.py, `a/__b__/c`, [a](x/_b_/c), https://x.io/_a_/\n\n```\na/__b__/c\n```';
  expect(withPathsAsCode(`See ${TESTS}:3, **pkg/__init__.py** and src/**/*.ts.\n${kept}`)).toBe(
    `See \`${TESTS}:3\`, **\`pkg/__init__.py\`** and \`src/**/*.ts\`.\n${kept}`,
  );
});
