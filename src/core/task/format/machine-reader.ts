/** Reads the fields that saves keep up to date. */
import { codeSpansIn } from '../../text/markdown/inline';
import type { Line } from '../../text/markdown/lines';
import { cellsOf, isSeparatorRow } from '../../text/markdown/table';
import { FILE_COLUMNS, type MachineField, machineFieldNamed } from './labels';
import { splitLabel, splitListLine } from './list-syntax';
import { hasOnlyTemplateWords, isPlaceholder } from './placeholders';
import type { Section } from './sections';

interface MachineLine {
  line: Line;
  /** Where the value starts in the line. */
  valueStart: number;
  /** Nothing for a blank. */
  value?: string;
}

interface FileRow {
  line: Line;
  /** Nothing for a blank row. */
  path?: string;
  /** A person wrote words in it, so saves leave it alone. */
  isAnnotated: boolean;
}

export interface MachineState {
  fields: Map<MachineField, MachineLine>;
  fileRows: FileRow[];
  /** The last line of the table's head. */
  fileHeader?: Line;
  /** Lines that still show the template's blanks, and nothing else. */
  blanks: Line[];
}

// What the original wrote when it knew nothing.
const UNKNOWN = /^(current-session|\(no-session\)|\(not a git repo\)|\(no uncommitted files\))$/;

export function readMachineState(sections: readonly Section[]): MachineState {
  const state: MachineState = { fields: new Map(), fileRows: [], blanks: [] };
  for (const { key, body } of sections) {
    if (key !== 'files' && key !== 'git' && key !== 'lineage') continue;
    for (const line of body.filter(({ kind }) => kind === 'text')) {
      const cells = cellsOf(line.text);
      if (cells && key === 'files') readFileRow(state, line, cells);
      else readField(state, line);
    }
  }
  return state;
}

function firstValue(markdown: string): string {
  return markdown.startsWith('`') ? (codeSpansIn(markdown)[0] ?? markdown) : markdown;
}

function readField(state: MachineState, line: Line): void {
  const labelled = splitLabel(splitListLine(line).text);
  if (!labelled) return;
  const value = firstValue(labelled.value);
  const isBlank = isPlaceholder(value) || value.includes('<session_id>');
  if (isBlank && hasOnlyTemplateWords(labelled.value)) state.blanks.push(line);
  const field = machineFieldNamed(labelled.label);
  if (!field || state.fields.has(field)) return;
  const valueStart = line.text.trimEnd().length - labelled.value.length;
  state.fields.set(field, { line, valueStart, value: isBlank || UNKNOWN.test(value) ? undefined : value || undefined });
}

function readFileRow(state: MachineState, line: Line, cells: string[]): void {
  const [file = '', , lastEdit = ''] = cells;
  const isHeader = Object.values(FILE_COLUMNS).some(([name]) => name?.toLowerCase() === file.toLowerCase());
  if (isHeader || isSeparatorRow(cells)) {
    state.fileHeader = line;
    return;
  }
  const path = firstValue(file);
  const isBlank = isPlaceholder(path) && hasOnlyTemplateWords(cells.slice(1).join(' '));
  if (isBlank) state.blanks.push(line);
  const isEmpty = !path || isPlaceholder(path) || UNKNOWN.test(path);
  const isAnnotated =
    !isBlank && !UNKNOWN.test(path) && (cells.length > 3 || !/^(`?[\d :-]*`?|\(now\))$/.test(lastEdit));
  state.fileRows.push({ line, path: isEmpty ? undefined : path, isAnnotated });
}
