/** A log's kept index and lessons index. Rows that a change is not about stay as they are. */
import type { Language } from '../../base/project/settings';
import { label, languageOf } from '../format/labels';
import type { IndexKind } from '../format/outline';
import { readIndex } from '../format/reader';
import { type Piece, type PiecedFile, pieceOf } from './pieces';

interface IndexChange {
  kind: IndexKind;
  /** By file: what its row says after the name, masked. Nothing removes the row. */
  rows: ReadonlyMap<string, ((language: Language) => string) | undefined>;
  /** The labels of a new index. Without them, no row is added. */
  addsIn?: Language;
}

export function changeIndex({ pieces, eol }: Pick<PiecedFile, 'pieces' | 'eol'>, change: IndexChange): Piece[] {
  const { kind, rows, addsIn } = change;
  const all = [...pieces];
  if (addsIn && !all.some((piece) => piece.kind === kind)) {
    all.push(pieceOf(kind, `## ${label(`${kind}Index`, addsIn)}\n`, eol));
  }
  const last = all.findLast((piece) => piece.kind === kind);
  return all.flatMap((piece) => {
    if (piece.kind !== kind) return piece;
    const language = languageOf(piece.bytes.toString()) ?? 'en';
    const lineFor = (file: string): string[] => {
      const row = rows.get(file)?.(language);
      return row ? [Buffer.from(`- \`${file}\`${label('colon', language)}${row}${eol}`).toString('latin1')] : [];
    };
    const lines = piece.bytes.toString('latin1').split(/(?<=\n)/);
    const files = lines.map((line) => readIndex(Buffer.from(line, 'latin1').toString())[0]?.file ?? '');
    const missing = addsIn && piece === last ? [...rows.keys()].filter((file) => !files.includes(file)) : [];
    if (missing.length === 0 && !files.some((file) => rows.has(file))) return piece;
    const changed = lines.map((line, index) => {
      const file = files[index] ?? '';
      return rows.has(file) ? lineFor(file) : [line.endsWith('\n') ? line : line + eol];
    });
    changed.splice(Math.max(0, files.findLastIndex(Boolean)) + 1, 0, missing.flatMap(lineFor));
    const hasRows = changed.slice(1).some((each) => each.join('').trim());
    return hasRows ? { ...piece, bytes: Buffer.from(changed.flat().join(''), 'latin1') } : [];
  });
}
