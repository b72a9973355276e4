import { expect, it } from 'vitest';
import { readHitPage } from '../../src/extension/background/search';
import { ClaudeTranscript } from '../core/transcripts/support';
import { repository } from '../support/repository';

it.each([
  ['discount', '    It is in the discount.'],
  ['zloty', '      The bank wants zloty.'],
  ['rounding', '- abc1234 Fix the rounding'],
])('opens a session at the line that holds "%s"', async (query, expected) => {
  const shop = repository();
  const transcript = new ClaudeTranscript(shop.root);
  transcript.prompt('The total is off.');
  transcript.reply('Found it.\nIt is in the discount.');
  transcript.shell('git commit -m "Fix the rounding" -m "The bank wants zloty."', '[main abc1234] Fix the rounding');
  const [hit] = (await shop.run('search', { query, kind: 'session' })).hits;
  const { text, line } = await readHitPage(await shop.context(), hit);
  expect(text.split('\n')[line - 1]).toBe(expected);
});
