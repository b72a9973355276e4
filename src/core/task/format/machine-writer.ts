/** Writes the fields that saves keep up to date, in the places where the file already has them. */
import { CODE_SPAN } from '../../text/markdown/inline';
import { tableHeader, tableRow } from '../../text/markdown/table';
import { FILE_COLUMNS, type MachineField, machineFieldLabel } from './labels';
import { hasOnlyTemplateWords } from './placeholders';
import type { Splicer } from './splicer';

const REMARK = new RegExp(`^${CODE_SPAN}(?: \\(trigger: (?:[^()]|\\([^()]*\\))*\\)| \\(trigger: .*)?(?<remark>.*)`);
const GIT_FIELDS: readonly MachineField[] = ['branch', 'commit', 'uncommitted'];

export function setMachineField(splicer: Splicer, field: MachineField, markdown: string): void {
  const existing = splicer.document.machine.fields.get(field);
  if (existing) {
    const { line, valueStart } = existing;
    const gap = /\s$/.test(line.text.slice(0, valueStart)) ? '' : ' ';
    // What a person wrote after the value stays.
    const remark = REMARK.exec(line.text.slice(valueStart))?.groups?.remark ?? '';
    splicer.replaceInLine(
      line,
      valueStart,
      line.text.length,
      gap + markdown + (hasOnlyTemplateWords(remark) ? '' : remark),
    );
  } else {
    const label = machineFieldLabel(field, splicer.language);
    splicer.append(GIT_FIELDS.includes(field) ? 'git' : 'lineage', [`- **${label}**: ${markdown}`]);
  }
}

export function setFileRows(splicer: Splicer, rows: readonly { path: string; cells: string[] }[]): void {
  const { fileRows, fileHeader } = splicer.document.machine;
  for (const { line, isAnnotated } of fileRows) if (!isAnnotated) splicer.removeLines(line);
  const annotated = new Set(fileRows.filter(({ isAnnotated }) => isAnnotated).map(({ path }) => path));
  const lines = rows.filter(({ path }) => !annotated.has(path)).map(({ cells }) => tableRow(cells));
  const last = fileRows.at(-1)?.line ?? fileHeader;
  if (last) splicer.insertAfter(last, lines);
  else if (lines.length > 0) splicer.append('files', [...tableHeader(FILE_COLUMNS[splicer.language]), ...lines]);
}
