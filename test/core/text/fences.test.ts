import { expect, it } from 'vitest';
import { headingsIn } from '../../../src/core/text/markdown/headings';
import { headingOf, scanLines } from '../../../src/core/text/markdown/lines';

it.each([
  ['backticks', '```\n## Quoted\n```'],
  ['tildes', '~~~md\n## Quoted\n~~~'],
  ['a longer fence round a shorter one', '````\n```sh\nls\n```\n## Quoted\n````'],
  ['Markdown with a fence of its own', '```markdown\n```sh\nls\n```\n## Quoted\n```'],
  ['a code span of three backticks', '```ls``` lists them'],
  ['a fence that is left open', '```sh\nls'],
])('both readers of headings agree on %s', (_name, block) => {
  const text = `## First\n${block}\n## Second\n\`\`\`text\nHello\n\`\`\`\n`;
  const scanned = scanLines(text).lines.filter(({ kind }) => kind === 'heading');
  expect(scanned.map((line) => headingOf(line).title)).toEqual(['First', 'Second']);
  expect(headingsIn(text, '##').map(({ title }) => title)).toEqual(['First', 'Second']);
});

it.each(['~~~', '````', '```markdown'])('lets no %s that two rounds leave open hide the second', (fence) => {
  const round = (number) => `## Round ${number}\n\`\`\`text\nHello\n\`\`\`\n${fence}\n`;
  expect(headingsIn(round(1) + round(2), '##').map(({ title }) => title)).toEqual(['Round 1', 'Round 2']);
});
