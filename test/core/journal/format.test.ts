import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { maskDeep } from '../../../src/core/base/secrets/mask';
import { decode, outlineOf } from '../../../src/core/journal/format/outline';
import { readCarried, readCheckpoint, readIndex, readRound } from '../../../src/core/journal/format/reader';
import { writeWorkspace } from '../../../src/core/journal/format/workspace';
import { writeRound } from '../../../src/core/journal/format/writer';
import { Folder } from '../../support/repository';
import { LOG, roundsOf } from './support';

const sample = (name) => new Folder().copyFixture(`devlog/${name}`);
const numbers = async (folder) => (await roundsOf(folder)).map(({ number }) => number);

describe("devlog-tracker's files", () => {
  it('reads rounds round indexes in mid-file, and the open round', async () => {
    const [open, fifth, fourth, third] = await roundsOf(sample('en'));
    expect(open).toMatchObject({ number: 6, isOpen: true, input: 'Carry on with expiry.', status: 'IN_PROGRESS' });
    expect(fifth).toMatchObject({
      segments: [
        { time: '11:12', text: 'The cart already has a total hook.' },
        { kind: 'answer', text: 'One code per order.' },
      ],
      handoff: { state: 'Holds while total < 10000 && count > 0.', next: 'Check expiry in src/coupon.ts.' },
      sessionHandoff: { decisions: ['Money is integer cents.'], failedAttempts: [] },
    });
    expect(fourth).toMatchObject({ status: 'INTERRUPTED', reason: 'dangling:next_prompt' });
    expect(fourth.input).toBe('This note breaks the page:\n```\n## Round 99 — not a heading\n```');
    expect(third).toMatchObject({ number: 3, line: 5, agent: 'claude', at: '2026-03-02T09:15:00+0800' });
  });

  it('reads legacy rounds and the legacy handoff', async () => {
    const legacy = sample('legacy');
    const [third, , first] = await roundsOf(legacy);
    expect(first).toMatchObject({ input: 'What does wrapping cost us?', summary: 'About 12 per box.', status: 'DONE' });
    expect(third.handoff).toMatchObject({ doneWhen: 'The total rises by 30.', next: 'Add the fee in src/cart.ts.' });
    expect(third.sessionHandoff.openQuestions).toEqual(['Is the card free?']);
    expect(readCarried(legacy.readLog('handoff.md'))).toEqual(third.sessionHandoff);
  });

  it("reads another branch's log, with the agent from the heading", async () => {
    const [round] = await roundsOf(sample('zh-TW'), { branch: 'feat/pickup' });
    expect(round).toMatchObject({ agent: 'codex', at: '2026-03-04T10:00:00+0800', status: 'BLOCKED' });
  });

  it('reads the same after a BOM and CRLF', async () => {
    const shop = sample('legacy');
    shop.write({ [LOG]: shop.readLog().trimStart() });
    const before = await roundsOf(shop);
    shop.write({ [LOG]: `\ufeff${shop.readLog().replaceAll('\n', '\r\n')}` });
    expect(await roundsOf(shop)).toEqual(before);
    expect(before).toHaveLength(3);
  });

  it.each(['The table exists and is committed.', 'The turn stopped early.', 'Promised expiry next.'])(
    'hides nothing behind a fence left open after "%s"',
    async (line) => {
      const shop = sample('en');
      shop.write({ [LOG]: shop.readLog().replace(line, `${line}\n\`\`\`js`) });
      expect(await numbers(shop)).toEqual([6, 5, 4, 3]);
      expect((await roundsOf(shop)).map(({ status }) => status)).toEqual([
        'IN_PROGRESS',
        'IN_PROGRESS',
        'INTERRUPTED',
        'DONE',
      ]);
    },
  );

  it('takes the first line under Status', () => {
    expect(readRound('## Round 1 — x\n### Status\nBLOCKED\nDONE\n').status).toBe('BLOCKED');
  });

  it('reads both forms of a kept row', () => {
    const rows =
      '- `devlog.a.md`：Round 1-2，kept_at 2026-03-02T10:20:00+08:00\n- `devlog.b.md`：keep-all，3 輪，kept_at 2026-03-02T10:20:00+08:00，tax，VAT';
    expect(readIndex(rows).map(({ description }) => description)).toEqual(['', 'tax，VAT']);
  });
});

const PIECES = [
  '\n',
  '\n\n',
  ' ',
  '\\',
  '`',
  '```',
  '```text',
  '⟨fence⟩',
  '⟨\\fence⟩',
  '## Round 7 — x',
  '### Status',
  '#### 決策',
  'DONE',
  '</next>',
  '<state>',
  '<!--',
  '-->',
  '- ',
  '&#32;',
  '門😀',
  '\t',
  '\u2028',
  'a',
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));
const field = text.map((inner) => `${inner}x`.replace(/^\n+/, ''));

describe('any text', () => {
  it('comes back as it went in, and leaves the structure whole for devlog-tracker', () => {
    const rounds = fc.record({
      input: text,
      reply: text,
      summary: field,
      segments: fc.array(fc.record({ text, kind: fc.constantFrom(undefined, 'answer', 'notice') }), { maxLength: 2 }),
      handoff: fc.record({ state: field, next: field }),
      sessionHandoff: fc.record({
        decisions: fc.array(field, { maxLength: 2 }),
        openQuestions: fc.constant([]),
        failedAttempts: fc.constant([]),
      }),
    });
    const property = fc.property(rounds, fc.constantFrom('en', 'zh-TW'), (content, language) => {
      const round = { ...content, number: 3, at: '2026-03-02T09:15:00+0800', agent: 'gemini', status: 'BLOCKED' };
      const written = writeRound(round, language);
      expect(readRound(written)).toMatchObject(maskDeep(round));
      expect(outlineOf(Buffer.from(`${written}\n${written}`)).blocks).toHaveLength(2);
      // The original's own rule: each line that opens with three backticks toggles the fence.
      let isFenced = false;
      const seen = written.split('\n').filter((line) => {
        if (/^\s*```/.test(line)) isFenced = !isFenced;
        return !isFenced && /^(#{2,4} (?!Segment|段落)|<\/?(state|next)>$)/.test(line);
      });
      expect(seen.join('|')).toBe(
        '## Round 3 — 2026-03-02T09:15:00+0800|### User Input|### Summary|### Reply|### Handoff|<state>|</state>|<next>|</next>|### Session Handoff|### Status',
      );
    });
    fc.assert(property, { numRuns: 1000, seed: 4 });
  });

  it('never fails a reader', () => {
    const property = fc.property(text, fc.uint8Array(), (start, noise) => {
      const bytes = Buffer.concat([Buffer.from(start), noise]);
      const block = decode(bytes);
      expect(
        [outlineOf(bytes).blocks, readRound(block).segments, readCheckpoint(block).decisions, readIndex(block)].every(
          Array.isArray,
        ),
      ).toBe(true);
    });
    fc.assert(property, { numRuns: 500, seed: 4 });
  });
});

it.each([
  [{ branch: 'main', commit: '4be91c7aa', dirty: [] }, 'main @ 4be91c7，工作樹乾淨'],
  [{ branch: 'main', dirty: ['門 市.ts', 'b'] }, 'main @ (尚無 commit)\n未提交：門 市.ts, b'],
  [{ commit: '4be91c7aa', dirty: [] }, 'HEAD detached @ 4be91c7'],
  [{ isRepository: false, dirty: [] }, '非 git 工作區'],
])('writes the workspace %j as the original does', (state, expected) => {
  expect(writeWorkspace({ isRepository: true, ...state }, 'zh-TW')).toBe(expected);
});
