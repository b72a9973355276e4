import { t } from '@vscode/l10n';
import { notCheckedOut } from '../../base/git/status';
import { memoized } from '../../base/memoized';
import { pathsOf } from '../../base/paths';
import { fingerprint, MISSING } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import {
  holdsSymbol,
  movedCitation,
  presentLine,
  readSource,
  type SourceFile,
  survivingShare,
} from '../../task/anchors';
import { citationsOf, isInsideProject, parseCitation } from '../../task/citations';
import type { Item } from '../../task/item';
import { findFormerFiles, findRename, type KnownFile } from '../../task/missing-files';
import { type Anchor, readStamp } from '../../task/records';
import type { Task } from '../../task/tasks';
import type { Finding } from '../finding';
import { checkedItems, isLastingFact, staleFinding } from './stale-finding';

const REWRITTEN_SHARE = 0.4;
const MIN_SAMPLES = 3;

interface Cited extends KnownFile {
  item: Item;
  citation: string;
}

export async function staleFiles(project: Project, task: Task): Promise<Finding[]> {
  const present = memoized((path) => fingerprint(project, path));
  const sourceOf = memoized((path) => readSource(project, path));
  const changed = checkedItems(task)
    .flatMap((item) => citedBy(task, item))
    .filter((cited) => cited.fingerprint !== MISSING && cited.fingerprint !== present(cited.path));
  const absent = changed.filter(({ path }) => present(path) === MISSING);
  const leftOut = notCheckedOut(project, pathsOf(absent));
  const missing = absent.filter(({ path }) => !leftOut.has(path));
  const { former, lacksHistory } = await findFormerFiles(
    project,
    missing.filter((cited) => !cited.fingerprint).map(({ path }) => path),
  );
  const gone = missing.map(async (cited) => {
    const known = cited.fingerprint ? cited : former.get(cited.path);
    if (known) return goneFinding(project, task, cited, await findRename(project, known));
    return lacksHistory ? uncheckedFinding(task, cited) : [];
  });
  const edited = changed.flatMap((cited) => {
    const source = isLastingFact(cited.item) ? sourceOf(cited.path) : undefined;
    return (source && editedFinding(task, cited, source)) ?? [];
  });
  return [...(await Promise.all(gone)).flat(), ...edited];
}

function citedBy(task: Task, item: Item): Cited[] {
  const citations = citationsOf(item).filter(isInsideProject);
  const stamp = citations.length > 0 ? readStamp(task.document.meta, item.id) : undefined;
  return citations.map((citation) => {
    const { path } = parseCitation(citation);
    const anchor = stamp?.anchors?.find((candidate) => candidate.citation === citation);
    return {
      item,
      citation,
      path,
      anchor,
      commit: stamp?.commit,
      fingerprint: stamp?.files?.find(([name]) => name === path)?.[1],
    };
  });
}

function relink({ item, citation }: Cited, to: string, title: string): Finding['fix'] {
  return { title, operation: 'relink', input: { id: item.id, from: citation, to } };
}

function goneFinding(project: Project, task: Task, cited: Cited, renamedTo: string | undefined): Finding[] {
  const { item, path, citation, anchor } = cited;
  const isMeantToGo =
    item.kind === 'attempt' || (item.kind === 'step' && /^(delete|remove|drop)\b|刪|删|移除/i.test(item.text));
  if (!renamedTo) return isMeantToGo ? [] : [staleFinding(task, item, path, () => t`is gone`)];
  const to = (anchor && movedCitation(project, anchor, renamedTo)) ?? renamedTo + citation.slice(path.length);
  const fix = relink(cited, to, t`Follow the rename`);
  return [
    { ...staleFinding(task, item, path, () => t`was renamed to ${renamedTo}`), evidence: [path, renamedTo], fix },
  ];
}

/** A step may name a file that is yet to be written, and a word in a sentence may be no file at all. */
function uncheckedFinding(task: Task, { item, path, citation }: Cited): Finding {
  const problem = (): string => t`is not here; this clone lacks the history to tell whether it was deleted`;
  const wasThere = isLastingFact(item) && item.files.includes(citation);
  return { ...staleFinding(task, item, path, problem), severity: wasThere ? 'warning' : 'info' };
}

function editedFinding(task: Task, cited: Cited, source: SourceFile): Finding | undefined {
  const { item, citation, path, anchor } = cited;
  const { line, endLine } = parseCitation(citation);
  const symbol = anchor?.symbols?.find((name) => !holdsSymbol(source.text, name));
  if (symbol) return staleFinding(task, item, symbol, () => t`is no longer in ${path}`);
  const now = line && anchor?.first ? presentLine(anchor, source, line) : undefined;
  if (line && !now && line > source.lines.length)
    return staleFinding(task, item, citation, () => t`is past the end of the file`);
  if (anchor && isRewritten(anchor, source)) {
    return staleFinding(task, item, citation, () => (line ? t`no longer holds that code` : t`has changed much since`));
  }
  if (!line || !now || now === line) return undefined;
  const to = `${path}:${now}${endLine ? `-${endLine + now - line}` : ''}`;
  const moved = staleFinding(task, item, citation, () => t`moved to line ${now}`);
  return { ...moved, severity: 'info', fix: relink(cited, to, t`Follow the line`), isRoutine: true };
}

/** In a file of a line or two, any edit would count as a rewrite. */
function isRewritten({ sample, lineSample }: Anchor, source: SourceFile): boolean {
  const isTelling = lineSample !== undefined || sample.split(' ').length >= MIN_SAMPLES;
  return isTelling && survivingShare(lineSample ?? sample, source) < REWRITTEN_SHARE;
}
