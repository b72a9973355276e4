import { symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Folder, repository } from '../../support/repository';
import { hits } from '../search/support';

const json = (value) => JSON.stringify(value, null, 2);
const jsonLines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
const tasks = (title, box = ' ') => `# Tasks: ${title}\n- [${box}] T001 Build ${title}\n`;
const ticket = (id, title, status) => ({
  [`backlog/tasks/task-${id} - ${title}.md`]: `---\nid: TASK-${id}\ntitle: ${title}\nstatus: ${status}\n---\n- [ ] #1 It works\n`,
});

async function proposed(shop, input = {}) {
  const { goal, steps } = await shop.run('reconstruct', input);
  return { goal, steps: steps.map(({ text, line }) => `${line} ${text}`) };
}

const PLANS = {
  'spec-kit': [
    'specs/004-returns/tasks.md',
    `---
description: "Task list"
---
# Tasks: Returns by post
## Phase 1: User Story 1
**Goal**: A shopper prints a label.
- [X] T001 [US1] Add the label model
- [ ] T002 [P] [US1] Weigh the parcel in \`src/scale.ts\`
  - [x] In grams
  - [ ] In ounces
- [-] T003 Fax the label
## Execution Order
1. Write the test first`,
    'Returns by post',
    ['8 Weigh the parcel in `src/scale.ts`: In ounces'],
  ],
  OpenSpec: [
    'openspec/changes/add-postal-returns/tasks.md',
    '## 1. Labels\n- [x] 1.1 Add the label model\n- [ ] 1.2 Weigh the parcel\n- [ ] 2 more carriers',
    'add postal returns',
    ['3 Weigh the parcel', '4 2 more carriers'],
  ],
  Kiro: [
    '.kiro/specs/postal-returns/tasks.md',
    `# Implementation Plan
- [x] 1. Labels
  - [x] 1.1 Add the label model
  - [ ]* 1.2 Test the barcode
- [ ] 2. Parcels
- [-] 3. Carriers
  - [-] 3.1 Weigh the parcel
    - _Requirements: 2.1_
  - [~] 3.2 Book the van
- [ ] 4. Vans
- [ ] 4.1 Wash the van`,
    'postal returns',
    ['7 Weigh the parcel', '4 Test the barcode', '5 Parcels', '9 Book the van', '11 Wash the van'],
  ],
  'Backlog.md': [
    'backlog/tasks/task-4 - Returns.md',
    `---
id: TASK-4
title: >-
  Returns: by
  post
status: In Progress
---
## Description
## Goal
Fewer calls.
## Acceptance Criteria
- [x] #1 A label prints
- [ ] #2 The parcel is weighed
## Implementation Plan
1. Read the carrier's manual`,
    'Returns: by post',
    ['13 The parcel is weighed'],
  ],
  Cursor: [
    '.cursor/plans/returns_0a1b.plan.md',
    `---
name: Returns
overview: Take returns by post.
todos:
  - id: label
    content: Add the label model
    status: completed
  - id: fax
    content: Fax the label
    status: cancelled
  - id: weigh
    content: "Weigh the parcel: in grams"
    status: pending
  - id: blank
    content: ""
    status: pending
---
## Next steps
- Add drones`,
    'Take returns by post.',
    ['11 Weigh the parcel: in grams'],
  ],
  'Cursor, without a header': [
    'returns.plan.md',
    '<!-- 0a1b -->\n# Take returns by post\n## Steps\n1. Read the manual\n### To-dos\n- [x] Add labels\n- [ ] Weigh the parcel',
    'Take returns by post',
    ['7 Weigh the parcel'],
  ],
  'Task Master': [
    '.taskmaster/tasks/tasks.json',
    `{"master": {"metadata": {"description": "Tasks for master context"}, "tasks": [
      {"id": 1, "title": "Open the shop", "status": "done", "subtasks": [{"title": "Paint it", "status": "pending"}]},
      {"id": 2, "title": "Refunds", "status": "pending", "subtasks": [{"title": "By card", "status": "pending"}]},
      {"id": 3, "title": "Returns by post", "status": "in-progress", "subtasks": [
        {"id": 1, "title": "Add the label model", "status": "done"},
        {"id": 2, "title": "Weigh the parcel", "status": "pending"}]},
      {"id": 4, "title": "Drones", "status": "deferred"}]}}`,
    'Returns by post',
    ['6 Weigh the parcel', '3 Refunds: By card'],
  ],
  beads: [
    '.beads/issues.jsonl',
    jsonLines(
      { id: 's-1', title: 'Open the shop', status: 'closed', updated_at: '2026-03-02T10:00:00Z' },
      { id: 's-1', title: 'Open the shop', status: 'open', updated_at: '2026-03-01T10:00:00Z' },
      { id: 's-2', title: 'Paint the van', status: 'open', priority: 3 },
      { id: 's-3', title: 'Refund by card', status: 'blocked', priority: 0 },
      { id: 's-4', title: 'Returns by post', status: 'in_progress', acceptance_criteria: '- The parcel is weighed' },
      { id: 's-5', title: 'Drones', status: 'tombstone' },
    ),
    'Returns by post',
    ['5 The parcel is weighed', '4 Refund by card', '3 Paint the van'],
  ],
  Ralph: [
    'scripts/ralph/prd.json',
    `{"description": "Returns by post", "userStories": [
      {"id": "US-1", "title": "Add the label model", "priority": 1, "passes": true},
      {"id": "US-2", "title": "Book the van", "priority": 3, "passes": false},
      {"id": "US-3", "title": "Weigh the parcel", "priority": "2", "passes": false}]}`,
    'Returns by post',
    ['4 Weigh the parcel', '3 Book the van'],
  ],
  'planning-with-files': [
    '.planning/2026-03-02-returns/task_plan.md',
    '# Task Plan\n## Goal\nReturns by post\n## Phases\n- [x] Add the label model\n- [ ] Weigh the parcel',
    'Returns by post',
    ['6 Weigh the parcel'],
  ],
};

describe.each(Object.entries(PLANS))('%s', (_tool, [path, text, goal, steps]) => {
  it('is found, read by its structure and searched', async () => {
    const shop = repository({ [path]: text });
    expect(await proposed(shop)).toEqual({ goal, steps });
    expect(await hits(shop, 'parcel')).toContainEqual(expect.objectContaining({ kind: 'note', path }));
  });

  it('reads the same from another project, as Windows saves it', async () => {
    const other = new Folder().write({ [path]: `\ufeff${text.replaceAll('\n', '\r\n')}` });
    expect(await proposed(repository(), { from: other.path(path) })).toEqual({ goal, steps });
  });
});

describe('the active plan', () => {
  const specs = { 'specs/001-tax/tasks.md': tasks('Tax'), 'specs/002-tips/tasks.md': tasks('Tips') };
  const goalIn = async (shop) => (await shop.run('reconstruct')).goal;

  it("is the branch's, else the one that the tool points to, else the last", async () => {
    const shop = repository({ ...specs, 'specs/003-vans/tasks.md': tasks('Vans') });
    expect(await goalIn(shop)).toBe('Vans');
    shop.write({ '.specify/feature.json': json({ feature_directory: 'specs/002-tips' }) });
    expect(await goalIn(shop)).toBe('Tips');
    shop.git('switch', '-c', 'feat/001-tax');
    expect(await goalIn(shop)).toBe('Tax');
  });

  it('is none if the one that is named is finished, or has no tasks yet', async () => {
    const shop = repository({ ...specs, 'specs/003-vans/tasks.md': tasks('Vans', 'x'), 'specs/004-tea/spec.md': '' });
    expect(await goalIn(shop)).toBe('Tips');
    for (const folder of ['specs/003-vans', 'specs/004-tea']) {
      shop.write({ '.specify/feature.json': json({ feature_directory: folder }) });
      expect((await proposed(shop)).steps).toEqual([]);
    }
  });

  it('is the one that was committed or edited last, whatever a checkout did to the times', async () => {
    const shop = repository(specs);
    shop.commit('Reword', { 'specs/001-tax/tasks.md': tasks('Sales tax') });
    utimesSync(shop.path('specs/001-tax/tasks.md'), 1, 1);
    expect(await goalIn(shop)).toBe('Sales tax');
    shop.write({ 'specs/002-tips/tasks.md': tasks('Large tips') });
    expect(await goalIn(shop)).toBe('Large tips');
  });

  it('is in progress rather than newer, and never a closed or archived one', async () => {
    const shop = repository({ ...ticket(1, 'Tax', 'In Progress'), ...ticket(2, 'Tips', 'To Do') });
    shop.write({ ...ticket(21, 'Vans', 'Done'), 'openspec/changes/archive/2026-01-01-tea/tasks.md': tasks('Tea') });
    expect(await proposed(shop)).toEqual({ goal: 'Tax', steps: ['6 It works'] });
    shop.git('switch', '-c', 'task-2-tips');
    expect(await goalIn(shop)).toBe('Tips');
    expect((await hits(shop, 'vans'))[0]).toMatchObject({ kind: 'note', title: 'Vans' });
  });

  it("is Task Master's current tag, and the bead that the branch names", async () => {
    const list = (title) => ({ tasks: [{ title, status: 'in-progress' }] });
    const shop = repository({ '.taskmaster/tasks/tasks.json': json({ master: list('Tax'), tips: list('Tips') }) });
    expect(await goalIn(shop)).toBe('Tax');
    expect(await goalIn(shop.write({ '.taskmaster/state.json': json({ currentTag: 'tips' }) }))).toBe('Tips');
    const issues = [
      { id: 's-1', title: 'Tax', status: 'in_progress' },
      { id: 's-2', title: 'Tips', status: 'open' },
    ];
    const other = repository({ '.beads/issues.jsonl': jsonLines(...issues) });
    other.git('switch', '-c', 'fix/s-2');
    expect(await goalIn(other)).toBe('Tips');
  });
});

it("takes an OpenSpec change's goal from its proposal, and only the task list from a named folder", async () => {
  const folder = 'openspec/changes/returns';
  const shop = repository({
    [`${folder}/proposal.md`]: '# Change: Take returns by post',
    [`${folder}/plan.md`]: '## Steps\n1. Read the manual',
    [`${folder}/tasks.md`]: '- [ ] 1.1 Weigh the parcel',
  });
  expect(await proposed(shop, { from: folder })).toEqual({
    goal: 'Take returns by post',
    steps: ['1 Weigh the parcel'],
  });
});

it.each([
  ['Returns - Implementation Tasks', 'Returns'],
  ['Tasks: Recurring tasks', 'Recurring tasks'],
  ['Tasks: [FEATURE NAME]', 'postal returns'],
])('takes the goal of a list titled "%s"', async (title, goal) => {
  const shop = repository({ 'specs/007-postal-returns/tasks.md': `# ${title}\n- [ ] T001 Weigh the parcel` });
  expect((await proposed(shop)).goal).toBe(goal);
});

it("names the line of a damaged plan, and passes over another program's data", async () => {
  const shop = repository({
    '.beads/issues.jsonl': '{"id":"s-1","title":"Tax","status":"open"}\n{"id":',
    'tasks.json': json({ tasks: [{ name: 'build', command: 'make' }] }),
  });
  const { steps, unreadable } = await shop.run('reconstruct');
  expect(steps).toEqual([]);
  expect(unreadable).toEqual([expect.stringContaining('.beads/issues.jsonl:2 is not valid JSON')]);
});

it('masks a secret before it cuts a step, and follows no committed link out of the project', async () => {
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const story = { title: `${'Weigh it. '.repeat(48)}${token}`, passes: false };
  const shop = repository({ 'prd.json': json({ userStories: [story] }) });
  const outside = new Folder().write({ 'tea/tasks.md': tasks('Oolong') });
  symlinkSync(outside.root, shop.path('specs'), 'junction');
  shop.commitAll();
  const { steps } = await proposed(shop);
  expect(steps).toEqual([expect.stringContaining('Weigh it')]);
  expect(steps[0]).not.toContain('ghp_a1');
  expect(await hits(shop, 'oolong')).toEqual([]);
});

it('searches a loose note once, at its line', async () => {
  const shop = repository({ 'HANDOFF.md': '# Shop\n\n## Traps\nThe scale drifts.' });
  expect(await hits(shop, 'scale')).toMatchObject([
    { kind: 'note', path: 'HANDOFF.md', line: 4, title: 'Shop: Traps' },
  ]);
});

it.each(['## 後續計劃\n- 運費（已解決）\n- 退貨', '## 后续计划\n- 运费（已解决）\n- 退貨'])(
  'reads either Chinese script in the built program, whose patterns are escaped: %j',
  (text) => {
    const { stdout } = repository({ 'HANDOFF.md': text }).cli(['reconstruct', '--json']);
    expect(JSON.parse(stdout).steps).toMatchObject([{ text: '退貨' }]);
  },
);
