/** What stands under headings that Leftoff does not know. It is shown as it is, so that nothing is passed over. */
import { unescapeLine } from '../../text/markdown/inline';
import { splitListLine } from './list-syntax';
import { lastContentLine, type Section } from './sections';

export interface OtherSection {
  title: string;
  line: number;
  text: string;
}

export function readOtherSections(sections: readonly Section<undefined>[]): OtherSection[] {
  return sections.flatMap((section) => {
    const end = lastContentLine(section).number;
    const text = section.body
      .filter(({ kind, number }) => number <= end && (kind === 'text' || kind === 'code' || kind === 'heading'))
      // Its checkboxes are read as steps.
      .filter((line) => line.kind !== 'text' || splitListLine(line).tick === undefined)
      .map((line) => unescapeLine(line.text.trim()))
      .join('\n');
    return text && section.level > 1 ? { title: unescapeLine(section.title), line: section.heading.number, text } : [];
  });
}
