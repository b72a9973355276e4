import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { refreshHandoff } from '../../../src/core/handoff/commands/write';
import { repository } from '../../support/repository';
import { authorAtWork, GOAL, handoffText, section } from './support';

describe('a second handoff on the same day', () => {
  it("updates the machine's lines around a person's", async () => {
    const { author, step } = await authorAtWork();
    const { path } = await author.run('handoff');
    const edited = author
      .read(path)
      .replace('**Why**: Floats lost one', '**Why**: Ask accounting')
      .replace(/(## Critical Context.*\n\n)_Nothing was recorded._/, '$1The till is slow.\n\nVery slow.')
      .replace(/(Add the coupon table <!--.*\n)/, '$1  - took a day\n');
    author.write({ [path]: `${edited}Good luck` });
    await author.run('tickStep', { id: step });
    await author.run('addRisk', { text: 'No test card' });
    await author.run('setGoal', { text: 'Accept vouchers' });

    expect(await author.run('handoff')).toMatchObject({ path, updated: true });
    const text = author.read(path);
    expect(section(text, "What's Done")).toMatch(/table <!--.*\n {2}- took a day\n- \[x\] Reject expired/);
    expect(section(text, 'NOT Done')).toBe('\n_Nothing was recorded._\n\n---\n');
    expect(section(text, 'Critical Context')).toMatch(/slow\.\n\nVery slow\.\n\n### Risks.*\n\n- No test card/);
    expect(text).toContain('Ask accounting');
    expect(text).not.toContain('Floats lost one');
    expect(text.endsWith('-->\nGood luck')).toBe(true);
  });

  it("never takes over a hand-written file or another task's", async () => {
    const folder = repository();
    await folder.run('start', { goal: GOAL });
    const { path } = await folder.run('handoff');
    folder.write({ [path]: '# Mine\n' });
    const second = (await folder.run('handoff')).path;
    const before = folder.read(second);
    await folder.run('start', { goal: `${GOAL}!` });
    const third = (await folder.run('handoff')).path;
    expect([second, third]).toEqual([2, 3].map((number) => path.replace('-handoff', `-${number}-handoff`)));
    expect([folder.read(path), folder.read(second)]).toEqual(['# Mine\n', before]);
  });

  it('is refreshed with its patch, and only where there is one', async () => {
    const { author } = await authorAtWork();
    const context = await author.context();
    const { id } = await author.task();
    expect(await refreshHandoff(context, id)).toBeUndefined();
    const { path } = await author.write({ 'a.ts': 'first\n' }).run('handoff', { withPatch: true, yes: true });
    author.write({ 'a.ts': 'second\n' }).commit('Later work');
    expect(await refreshHandoff(context, id)).toBe(path);
    expect(author.read(path)).toMatch(/Later work[\s\S]*\+second/);
    expect(author.read(path)).not.toContain('+first');
    expect(readdirSync(author.path('docs/retros'))).toHaveLength(1);
  });

  it('keeps whatever a person wrote, wherever, and leaves no old line of its own', async () => {
    const edit = fc.record({
      place: fc.nat(),
      how: fc.constantFrom('insert', 'replace', 'append'),
      shape: fc.constantFrom('@ ', '\n@\n\n@\n', '  - @', '## @', '```sh\n@\n```', '@\n\n---\n\n@', '<!-- @ -->'),
    });
    const property = fc.asyncProperty(
      fc.array(edit, { minLength: 1, maxLength: 8 }),
      fc.constantFrom('\n', '\r\n'),
      async (edits, eol) => {
        const folder = repository();
        await folder.run('start', { goal: GOAL });
        const step = await folder.run('addStep', { text: 'Reject expired codes' });
        const { path } = await folder.write({ 'a.ts': '1\n' }).run('handoff');
        const lines = folder.read(path).split('\n');
        const written: string[] = [];
        const touched = new Set<number>();
        for (const [index, { place, how, shape }] of edits.entries()) {
          const at = place % (lines.length - 2);
          if (touched.has(at)) continue;
          touched.add(at);
          const words = shape.replaceAll('@', `人 wrote ${index}`);
          const own = how === 'append' ? `${lines[at]} 人 added ${index}` : words;
          lines[at] = how === 'insert' ? `${own}\n${lines[at]}` : own;
          written.push(`${own}\n`.replaceAll('\n', eol));
        }
        folder.write({ [path]: lines.join('\n').replaceAll('\n', eol) });

        await folder.run('tickStep', step);
        await folder.run('addInsight', { text: 'Codes are upper case' });
        folder.commit('Add a', { 'a.ts': '1\n' });
        for (const text of [await handoffText(folder), await handoffText(folder)]) {
          for (const own of written) expect(text).toContain(own);
          for (const fresh of ['[x] Reject expired codes', 'Codes are upper case', '| Add a |'])
            expect(text.split(fresh)).toHaveLength(2);
          expect(text).not.toMatch(/^- \[ \] Reject.*-->\r?$/m);
          expect(text.replaceAll(eol, '')).not.toMatch(/[\r\n]/);
        }
      },
    );
    await fc.assert(property, { seed: 20260304, numRuns: 25 });
  }, 120_000);
});
