import { describe, expect, it } from 'vitest';
import { parseTypedTime } from '../../../src/core/base/time';
import { findingsInText } from '../../../src/core/checks/rules/task-text';
import { taskFrom } from '../../../src/core/task/tasks';
import { repository, STATE } from '../../support/repository';

const read = (text) => taskFrom(STATE, text);
const gist = (text) => {
  const { goal, items } = read(text);
  return [goal, ...items.map(({ kind, text, why, done }) => [kind, text, why, done])];
};
const codes = (text) => findingsInText(read(`## Goal\nShip\n${text}`)).map(({ code, line }) => `${code}:${line}`);
const CLEAN =
  '## Goal\n\nShip it\n\n## Decisions\n\n1. **Use cents**\n   - **Why**: floats drift\n\n## Next Steps\n\n- [x] One\n- [ ] Two\n';

describe('a file as people type it', () => {
  it.each([
    [
      'other letter case',
      CLEAN.replace('Goal', 'GOAL').replace('Next Steps', 'next steps').replace('Why', 'why').replace('[x]', '[X]'),
    ],
    [
      'other bullets',
      CLEAN.replace('1. ', '* ').replace('   - ', '  + ').replace('- [x]', '• [x]').replace('- [ ]', '2) []'),
    ],
    ['tabs and trailing spaces', CLEAN.replace('   - ', '\t- ').replaceAll('\n', '  \n')],
    [
      'other heading levels',
      CLEAN.replace('## Goal', '# Goal:')
        .replace('## Decisions', '###Decisions')
        .replace('## Next Steps', '### 3. Next steps ###'),
    ],
    [
      'bold and underlined headings',
      CLEAN.replace('## Goal', '**Goal**').replace('## Decisions', 'Decisions\n---------'),
    ],
    ['the goal in its heading', CLEAN.replace('## Goal\n\n', '## Goal: ')],
    ['a title and front matter above', `---\ntitle: x\n---\n# My notes\n\nHello\n\n${CLEAN}`],
    ['empty rows', CLEAN.replaceAll('\n', '\n\n')],
    ['old Mac line ends and no last one', CLEAN.trimEnd().replaceAll('\n', '\r')],
    ['a flat why', CLEAN.replace('   - **Why**:', 'Why:')],
    ['the colon inside the bold', CLEAN.replace('**Why**:', '**Why:**')],
    ['a why after a dash', CLEAN.replace('**Use cents**\n   - **Why**:', 'Use cents -')],
    ['a why in brackets', CLEAN.replace('**Use cents**\n   - **Why**: floats drift', 'Use cents (why: floats drift)')],
    ['a decision as a subheading', CLEAN.replace('1. **Use cents**\n   ', '### Use cents\n')],
    ['steps under subheadings', CLEAN.replace('- [ ] Two', '### Later\n- [ ] Two')],
    ['nested steps', CLEAN.replace('- [ ] Two', '  - [ ] Two')],
    [
      'Chinese labels',
      CLEAN.replace('Goal', '目標')
        .replace('Decisions', '決策')
        .replace('**Why**: ', '原因：')
        .replace('Next Steps', '下一步'),
    ],
    ['an example in a fence', `${CLEAN}\n## Other\n\n\`\`\`md\n## Next Steps\n- [ ] Not a step\n\`\`\`\n`],
    ['a step commented out', `${CLEAN}<!--\n- [ ] Not a step\n-->\n`],
  ])('reads the same with %s', (_form, text) => {
    expect(gist(text)).toEqual(gist(CLEAN));
    expect(gist(CLEAN)).toHaveLength(4);
  });

  it.each([
    ['```js', 'unclosed fence'],
    ['<!-- note', 'unclosed comment'],
    ['<<<<<<< HEAD', 'conflict marker'],
  ])('loses nothing below %s, and names the line', (line) => {
    const text = `${CLEAN.replace('## Decisions', `## Other\n${line}\n## Decisions`)}\n## Git\n\`\`\`\nx\n\`\`\`\n`;
    expect(gist(text)).toEqual(gist(CLEAN));
    expect(findingsInText(read(text))).toMatchObject([{ code: 'unreadable-text', line: 6 }]);
  });

  it('passes over nothing under headings that it does not know', async () => {
    const shop = repository().write({
      [STATE]:
        '## Goal\nShip\n## Completed\n- [x] Table\n## Doing now\n- [ ] Refunds\n## Important\n- NEVER reset the database\n',
    });
    await shop.run('addStep', { text: 'Receipt' });
    await shop.run('save');
    shop.editState((text) => `${text}- [ ] Appended\n`);
    expect(await shop.brief()).toMatch(
      /\(1 of 4 done\)\n- Refunds.*\n- Receipt.*\n- Appended[\s\S]*- Important: - NEVER reset the database/,
    );
  });

  it('reads a subheading with prose below it as one item', () => {
    const text =
      '## Decisions\n### Decision 3: Postgres\n**Why**: joins\n### Hono\nSmaller.\n## Risks\n### Expiry\nTokens die.\n- refresh\n';
    expect(read(text).items.map(({ text, why, details }) => [text, why, details])).toEqual([
      ['Decision 3: Postgres', 'joins', []],
      ['Hono', undefined, ['Smaller.']],
      ['Expiry', undefined, ['Tokens die.', 'refresh']],
    ]);
  });

  it('tells open, done and dropped steps apart, and keeps what stands below one', () => {
    const text =
      '## Steps\n- [-] A\n- ~~B~~\n- C — DONE\n- [~] D\n  - [ ] E\n  - mind the body\n- [ ] Run:\n```\nmake\n```\n';
    expect(
      read(text).items.map(({ done, superseded, details }) =>
        done ? 'done' : superseded ? 'dropped' : details.join(),
      ),
    ).toEqual(['dropped', 'dropped', 'done', 'mind the body', '', 'make']);
  });

  it('says so when items stand in a table', () => {
    expect(codes('## Decisions\n| What | Why |\n| a | b |\n')).toEqual(['unreadable-text:4']);
  });

  it.each([
    '2026-03-02 14:05',
    '2026/3/2 14:05',
    '2026.03.02 2:05 PM',
    '2026年3月2日 14:05',
    'March 2, 2026 14:05',
    '2 Mar 2026 14:05',
  ])('reads the time %s', (typed) => expect(parseTypedTime(typed)).toEqual(new Date(2026, 2, 2, 14, 5)));

  it('does not guess at an ambiguous date', () => expect(parseTypedTime('01/02/2026')).toBeUndefined());

  it('keeps ids through reordering, and tells twins apart', () => {
    const ids = (text) => Object.fromEntries(read(`## Steps\n${text}`).items.map(({ text, id }) => [text, id]));
    expect(ids('1. A\n2. B <!-- id:bbbbbb -->\n3. C\n')).toEqual(ids('- [x] C\n- B <!-- id:bbbbbb -->\n- A\n'));
    const twins = read('## Steps\n- A\n- A\n- B <!-- id:bbbbbb -->\n- C <!-- id:bbbbbb -->\n').items;
    expect(new Set(twins.map(({ id }) => id)).size).toBe(4);
  });

  it('goes on in the labels that a file uses, and in Chinese by setting', async () => {
    const typed = repository().write({ [STATE]: '## 目標\n出貨\n## 決策\n* **甲**\n  * 理由：乙\n' });
    await typed.run('decide', { text: '丙', why: '丁' });
    await typed.run('addStep', { text: '戊' });
    expect(typed.read()).toMatch(/\* \*\*丙\*\* .*\n {2}- \*\*理由\*\*: 丁[\s\S]*## ⏭️ 下一步/);
    const fresh = repository({ '.leftoff.json': '{ "language": "zh-TW" }' });
    await fresh.run('start', { goal: '出貨' });
    expect(fresh.read()).toContain('## 🎯 目標');
    expect((await fresh.task()).branch).toBe('main');
  });
});

describe('the rules on wording', () => {
  it.each([
    'Return Array<string>',
    '<div>',
    '<Button />',
    'Wrap it in <div> tags',
    'Check a < b and c > d',
    'Run `leftoff step done <id>`',
    '<https://example.com>',
  ])('takes %s for real text', (text) => expect(codes(`## Insights\n- ${text}\n`)).toEqual([]));

  it('finds the blanks of a partly filled template, and keeps what is real', () => {
    const text = '## Steps\n1. [ ] **Add the table** — `<file path>`: <what to do>\n2. [ ] **<Step 2>**\n';
    expect(findingsInText(read(`## Goal\nShip\n${text}`))).toMatchObject([{ code: 'generic-template', lines: [4, 5] }]);
    expect(read(text).items).toMatchObject([{ text: 'Add the table', files: [] }]);
  });

  it('wants a why, however it is written', () => {
    expect(codes('## Decisions\n- Use cents\n- Use UTC because servers do\n- ~~Use floats~~\n')).toEqual([
      'missing-why:4',
    ]);
  });

  it.each(['continue and/or finish', 'Keep working on it.', 'fix bugs', '繼續完成。', '持續優化'])(
    'finds the step "%s" vague',
    (text) => {
      expect(codes(`## Steps\n- ${text}\n`)).toEqual(['vague-step:4']);
    },
  );

  it.each(['Deploy', 'Continue the CSV import', 'Ask finance about VAT', '繼續補離島測試'])(
    'accepts the step "%s"',
    (text) => {
      expect(codes(`## Steps\n- ${text}\n`)).toEqual([]);
    },
  );
});

describe('a command on what a person typed', () => {
  const typed = (text) => repository().write({ [STATE]: `## Goal\nShip\n${text}` });

  it.each([
    '## Decisions\n- ~~Use Redis~~ <!-- id:abcdef -->\n',
    '## Decisions\n- Use Redis <!-- id:abcdef -->\n  - Status: superseded\n',
    '## Steps\n- [-] Use Redis <!-- id:abcdef -->\n',
    '## Steps\n- ~~Use Redis~~ <!-- id:abcdef -->\n',
  ])('reopens %j', async (text) => {
    const shop = typed(text);
    await shop.run('reopen', { id: 'abcdef' });
    expect(read(shop.read()).items).toMatchObject([{ text: 'Use Redis', superseded: false, done: false }]);
  });

  it('leaves a crossed-out decision superseded when it is reworded', async () => {
    const shop = typed('## Decisions\n- ~~Use Redis~~ <!-- id:abcdef -->\n');
    await shop.run('edit', { id: 'abcdef', text: 'Use Redis 7' });
    expect(read(shop.read()).items).toMatchObject([{ text: 'Use Redis 7', superseded: true }]);
  });

  it('keeps the comments and code in a goal that it replaces', async () => {
    const kept = '<!-- ask Ana first -->\n```\ncurl localhost\n```\n';
    const shop = typed(`${kept}like that\n`);
    await shop.run('setGoal', { text: 'Ship coupons' });
    expect(shop.read()).toContain(`## Goal\nShip coupons\n${kept}`);
    expect(read(shop.read()).goal).toBe('Ship coupons');
  });

  it('replaces a copied id, and not the comment after it', async () => {
    const shop = typed('## Steps\n- [ ] One <!-- id:abcdef -->\n- [ ] Two <!-- id:abcdef --> <!-- mine -->\n');
    const { id } = (await shop.task()).steps[1];
    await shop.run('tickStep', { id });
    expect(shop.read()).toContain(`- [x] Two <!-- id:${id} --> <!-- mine -->\n`);
  });

  it('masks a password before it cuts a quotation short', async () => {
    const address = `postgres://shop:${'Tr0ub4dor3xKq92LmZp71'}@db.internal/shop`;
    const shop = typed(`## Decisions\n- Point the nightly job at the staging one, ${address}\n`);
    expect(await shop.brief()).toContain('has no why');
    expect(await shop.brief()).not.toContain('Tr0ub');
  });
});

it("gives a bullet below a nested box to the box's parent, through every edit", async () => {
  const steps = '- [ ] Pay\n  - [ ] Cards\n    - Visa first\n  - Ask the bank\n';
  const details = (text) => read(text).items.map((item) => [item.text, ...item.details]);
  const edited = async (edit) => {
    const shop = repository().write({ [STATE]: `## Goal\nShip\n\n## Next Steps\n${steps}` });
    await edit(shop, (await shop.task()).steps);
    return shop.read(STATE);
  };
  const [pay, cards] = [
    ['Pay', 'Ask the bank'],
    ['Cards', 'Visa first'],
  ];
  expect(details(await edited((shop) => shop.run('addStep', { text: 'Wrap' })))).toEqual([pay, cards, ['Wrap']]);
  const without = (at) => edited((shop, all) => shop.run('forget', { id: all[at].id, yes: true }));
  expect(details(await without(1))).toEqual([pay]);
  expect(await without(0)).not.toContain('bank');
});
