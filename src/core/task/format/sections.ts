import { headingOf, type Line } from '../../text/markdown/lines';
import { type SectionKey, sectionTitled } from './labels';
import { META_OPENING } from './meta';

export interface Section<Key = SectionKey> {
  key: Key;
  heading: Line;
  title: string;
  level: number;
  body: Line[];
}

const BOLD_LINE = /^\*\*[^*]+\*\*[:：]?\s*$/;

/** A known section keeps its unknown subsections, and those such as "Decision 3: …" that repeat its name. */
export function splitSections(lines: readonly Line[]): { known: Section[]; others: Section<undefined>[] } {
  const sections: Section<SectionKey | undefined>[] = [];
  for (const line of lines) {
    const current = sections.at(-1);
    const heading = line.kind === 'heading' ? headingOf(line) : typedHeading(line, lines[line.number]);
    const key = heading && !line.text.includes('<!-- id:') ? sectionTitled(heading.title) : undefined;
    const isDeeper =
      heading && current && heading.level > Math.max(2, current.level) && (current.key || current.level > 1);
    const isWithin = key ? isDeeper && key === current?.key : isDeeper || line.kind !== 'heading';
    if (heading && !isWithin) sections.push({ key, heading: line, ...heading, body: [] });
    else current?.body.push(line);
  }
  return {
    known: sections.filter((section): section is Section => section.key !== undefined),
    others: sections.filter((section): section is Section<undefined> => section.key === undefined),
  };
}

/** An underlined or bold line, which counts only if it names a section. */
function typedHeading(line: Line, next: Line | undefined): { level: number; title: string } | undefined {
  if (line.kind !== 'text') return undefined;
  const isUnderlined = next?.kind === 'rule' && /^[-=]/.test(next.text) && !/^[-*+\d\s]/.test(line.text);
  return isUnderlined || BOLD_LINE.test(line.text) ? { level: 2, title: line.text } : undefined;
}

/** The last line that belongs to the section's content: what follows a closing rule is a footer. */
export function lastContentLine(section: Section<unknown>): Line {
  let last = section.heading;
  for (const line of section.body) {
    if (line.kind === 'rule' && line.number === section.heading.number + 1) last = line;
    else if (line.kind === 'rule' || line.text.trim() === META_OPENING) break;
    else if (line.kind !== 'blank') last = line;
  }
  return last;
}
