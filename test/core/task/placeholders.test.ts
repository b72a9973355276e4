import { expect, test } from 'vitest';
import { parseTask } from '../../../src/core/task/format/document';
import { repository, STATE } from '../../support/repository';

const TYPED = `## Goal

Ship coupons for <PROJECT_NAME>

## Decisions

1. TBD — waiting for the tax office
2. **<Decision 2>**
   - **Why**: the till rounds down
   - **When**: <YYYY-MM-DD HH:MM>

## Next Steps

- [ ] TODO
  - call the vendor
  - check the refunds
- [ ] TBD
  maybe after the launch
- [ ] <ask about the legacy codes>
- [ ] **<Step 4>** — \`src/till.ts\`: <what to do>
- [ ] **<Step 5>** — \`<file path>\`: <what to do>
  <!-- mind the old importer -->
  - ...

## Risks

- **TODO**: e.g. the sandbox is down on Sundays
- (待填寫) 門市名單還沒拿到
- TODO

### Files touched

| File | Status | Last edit |
|---|---|---|
| \`<file path>\` | M | the one that Ana renamed |
| ... | ... | ... |

### Git state

- **Branch**: \`<branch name>\` (ask before pushing)
- **Last commit**: \`<commit SHA> "<message>"\`

### Environment

- **Dev server**: run make dev in <file path>
- **Test status**: \`<X pass, Y fail, Z skip>\`
`;

const REAL = [
  'Ship coupons for',
  'waiting for the tax office',
  'the till rounds down',
  'call the vendor',
  'check the refunds',
  'maybe after the launch',
  '<ask about the legacy codes>',
  'src/till.ts',
  'e.g. the sandbox is down on Sundays',
  '門市名單還沒拿到',
  'run make dev in',
];

test.each(['\n', '\r\n'])('tidy takes the placeholders, and no word that a person typed (%j)', async (eol) => {
  const shop = repository().write({ [STATE]: TYPED.replaceAll('\n', eol) });
  const shown = async () => JSON.stringify(await shop.task());
  for (const words of REAL) expect(await shown()).toContain(words);
  await shop.run('tidy');
  for (const words of REAL) expect(await shown()).toContain(words);
  for (const words of ['mind the old importer', 'that Ana renamed', 'ask before pushing'])
    expect(shop.read()).toContain(words);
  expect(shop.read()).not.toMatch(/PROJECT_NAME|YYYY|<Step|what to do|\.\.\.|commit SHA|X pass|- TODO/);
  expect(await shop.findings('generic-template')).toEqual([]);
});

test('a remark in angle brackets can be recorded, and a blank cannot', async () => {
  const shop = repository();
  await shop.run('addStep', { text: '<ask about the legacy codes>' });
  await expect(shop.run('addStep', { text: '<what to do>' })).rejects.toThrow('placeholder');
  expect((await shop.task()).steps).toMatchObject([{ text: '<ask about the legacy codes>' }]);
});

test.each([
  'Support Node 18 - 22',
  'Support Node 18 – 22 only',
  'Support Node 18 - Node 22',
  'Retry after 100ms - 2s',
  'Charge $5 - $10 a parcel',
  'Deploy Mon - Thu',
  'Open 9:00 - 5:00 on weekdays',
  'Compute `total - discount` last',
  'Show "Sale - ends soon" in the banner',
  'Use cents (not floats - ever)',
])('"%s" is a decision without a why', (text) => {
  expect(parseTask(`## Decisions\n- ${text}\n`).items).toMatchObject([{ text, why: undefined }]);
});

test.each([
  ['Support Node 18 - 22 - the hosts have no other', 'Support Node 18 - 22', 'the hosts have no other'],
  ['Support Node 18 - 22 because of the hosts', 'Support Node 18 - 22', 'because of the hosts'],
  ['Use Postgres 16 - 3 teams know it', 'Use Postgres 16', '3 teams know it'],
  ['Use cents — simpler', 'Use cents', 'simpler'],
  ['Use cents (why: floats drift)', 'Use cents', 'floats drift'],
  ['Use cents - not floats\n  - Why: they drift', 'Use cents - not floats', 'they drift'],
])('%j has a why', (line, text, why) => {
  expect(parseTask(`## Decisions\n- ${line}\n`).items).toMatchObject([{ text, why }]);
});

test('a save keeps what a person wrote after one of its values', async () => {
  const lineage = '## Session Lineage\n- **Last save**: `2026-03-02 09:00:00` (trigger: manual) before the demo\n';
  const shop = repository().write({
    [STATE]: `## Goal\nShip\n## Git state\n- **Last commit**: \`abc1234\` do not amend\n${lineage}`,
  });
  for (const trigger of ['lunch (early)', 'tea']) await shop.run('save', { trigger });
  expect(shop.read()).toMatch(/"Add the cart"` do not amend\n.*` \(trigger: tea\) before the demo\n/s);
});
