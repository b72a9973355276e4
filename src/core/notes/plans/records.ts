/** Plans that are data: Task Master's tasks, beads' issues, Ralph's stories, and the YAML header of a Markdown plan. */
import { t } from '@vscode/l10n';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { isNode, parseDocument } from 'yaml';
import { attempt } from '../../base/attempt';
import { LeftoffError } from '../../base/errors';
import { parseJsonc } from '../../base/jsonc';
import { splitListLine } from '../../task/format/list-syntax';
import { assertNoConflict, type Line, scanLines } from '../../text/markdown/lines';
import { frontMatterLength } from '../free-form/blocks';
import { boxesIn } from './checklist';
import { isLeft, isNamedAfter, type Plan, type PlanTask, planOf, statusNamed } from './tasks';

type Fields = Record<string, unknown>;
type Location = (string | number)[];

/** Parsed data that knows where it stands in its file. */
interface Data {
  value: Fields;
  lineOf(location: Location): number;
}

export interface PlanRecord extends PlanTask {
  fields: Fields;
  parts: PlanRecord[];
}

/** Ralph's file has one list. Task Master's has one for each tag, or only one in its first versions. */
interface List {
  tag?: string;
  /** What the list is for. */
  purpose?: string;
  line: number;
  entries: PlanRecord[];
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value ? (value as Fields) : {};
}

/** The first of these fields that holds text. */
export function textOf(fields: Fields, ...keys: string[]): string {
  return (
    keys.map((key) => fields[key]).find((value): value is string => typeof value === 'string' && value !== '') ?? ''
  );
}

function entryOf(fields: Fields, line: number, parts: PlanRecord[] = []): PlanRecord {
  const status = fields.passes === true ? 'done' : statusNamed(textOf(fields, 'status'));
  return { text: textOf(fields, 'title', 'content', 'name', 'description'), line, status, parts, fields };
}

export function entriesAt(data: Data, location: Location): PlanRecord[] {
  const list = location.reduce<unknown>((value, key) => fieldsOf(value)[key], data.value);
  return (Array.isArray(list) ? list : []).map((value, at) =>
    entryOf(
      typeof value === 'string' ? { title: value } : fieldsOf(value),
      data.lineOf([...location, at]),
      entriesAt(data, [...location, at, 'subtasks']),
    ),
  );
}

function lineAt(lines: readonly Line[], offset = 0): number {
  let [low, high] = [0, lines.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((lines[middle]?.next ?? 0) > offset) high = middle;
    else low = middle + 1;
  }
  return low + 1;
}

function notJson(path: string, line: number, cause: string): LeftoffError {
  return new LeftoffError('bad-input', t`${path}:${line} is not valid JSON (${cause}).`);
}

/** YAML with a fault still gives what stands round the fault. All values are text. */
export function readHeader(lines: readonly Line[]): Data {
  const header = lines.slice(1, Math.max(frontMatterLength(lines) - 1, 0));
  const source = header.map(({ text }) => text).join('\n');
  const document = parseDocument(source, { schema: 'failsafe', uniqueKeys: false });
  const sourceLines = scanLines(source).lines;
  return {
    value: fieldsOf(attempt(() => document.toJS())),
    lineOf(location) {
      const node = document.getIn(location, true);
      return 1 + lineAt(sourceLines, isNode(node) ? node.range?.[0] : 0);
    },
  };
}

export function readLists(path: string, source: string): List[] {
  const text = source.replace(/^\ufeff/, '');
  const { lines, problems } = scanLines(text);
  assertNoConflict(path, problems);
  if (/\.jsonl$/i.test(path)) return [{ line: 1, entries: issuesIn(path, lines) }];
  if (!text.trim()) return [];
  const { value, problem } = parseJsonc(text);
  if (problem) throw notJson(path, problem.line, problem.cause);
  const tree = parseTree(text);
  const data: Data = {
    value: fieldsOf(value),
    lineOf: (location) => lineAt(lines, tree && findNodeAtLocation(tree, location)?.offset),
  };
  const key = ['userStories', 'stories', 'tasks'].find((each) => Array.isArray(data.value[each]));
  if (key || Array.isArray(value)) {
    const purpose = textOf(data.value, 'description', 'title');
    return [{ purpose, line: data.lineOf(['description']), entries: entriesAt(data, key ? [key] : []) }];
  }
  return Object.entries(data.value).map(([tag, list]) => ({
    tag,
    // Task Master fills in a description that nobody gave.
    purpose: textOf(fieldsOf(fieldsOf(list).metadata), 'description').replace(
      /^(?:Tasks for .+ context|Tag created .*|Tasks live here by default)$/,
      '',
    ),
    line: data.lineOf([tag, 'metadata', 'description']),
    entries: entriesAt(data, [tag, 'tasks']),
  }));
}

/** Of two lines with one id, as a merge leaves them, the one that was changed last holds. */
function issuesIn(path: string, lines: readonly Line[]): PlanRecord[] {
  const issues = new Map<unknown, PlanRecord>();
  for (const { text, number } of lines.filter(({ kind }) => kind !== 'blank')) {
    const value: unknown = attempt(() => JSON.parse(text));
    if (value === undefined) throw notJson(path, number, parseJsonc(text).problem?.cause ?? 'InvalidSymbol');
    const issue = entryOf(fieldsOf(value), number);
    const id = issue.fields.id ?? number;
    const earlier = issues.get(id);
    if (!earlier || byLastChange(issue, earlier) <= 0) issues.set(id, issue);
  }
  return [...issues.values()];
}

function byLastChange(a: PlanRecord, b: PlanRecord): number {
  const changedAt = ({ fields }: PlanRecord): number => Date.parse(textOf(fields, 'updated_at', 'updatedAt')) || 0;
  return changedAt(b) - changedAt(a);
}

/** Where the list does not say what it is for, the task at hand is the goal, and its parts are the first steps. */
export function planOfLists(lists: List[], branch?: string, currentTag = 'master'): Plan {
  const list =
    lists.find(({ tag }) => tag === currentTag) ?? lists.find(({ entries }) => entries.some(isLeft)) ?? lists[0];
  const rank = ({ fields: { priority } }: PlanRecord): number =>
    Number(/^P?(\d+)$/i.exec(String(priority))?.[1] ?? Number.MAX_VALUE);
  // What has no status is some other program's data.
  const entries = (list?.entries ?? [])
    .filter(({ fields }) => 'status' in fields || 'passes' in fields)
    .sort((a, b) => rank(a) - rank(b));
  const current = taskAtHand(entries.filter(isLeft), branch);
  if (list?.purpose || !current) return planOf(list && { text: list.purpose ?? '', line: list.line }, entries);
  const others = entries.filter((entry) => entry !== current);
  const { items, ...plan } = planOf(current, [...current.parts, ...criteriaOf(current)], current.status);
  return { ...plan, items: [...items, ...planOf(undefined, others).items] };
}

function taskAtHand(left: PlanRecord[], branch: string | undefined): PlanRecord | undefined {
  const wholes = left.filter(({ parts, fields }) => parts.length > 0 || fields.issue_type === 'epic');
  return (
    left.find(({ fields }) => isNamedAfter(branch, textOf(fields, 'id'))) ??
    left.filter(({ status }) => status === 'busy').sort(byLastChange)[0] ??
    left.find(({ parts }) => parts.some(({ status }) => status === 'done' || status === 'busy')) ??
    (wholes.length === 1 ? wholes[0] : undefined)
  );
}

/** An issue's acceptance criteria, and the boxes in its description. */
function criteriaOf({ fields, line }: PlanRecord): PlanTask[] {
  const criteria = scanLines(textOf(fields, 'acceptance_criteria')).lines.map((each) => {
    const { tick, text } = splitListLine(each);
    return tick !== undefined || /^$|[:：]$/.test(text) || each.kind !== 'text' ? each.text : `- [ ] ${text}`;
  });
  const { lines } = scanLines([textOf(fields, 'description'), '', ...criteria].join('\n'));
  return boxesIn(lines).map((task) => ({ ...task, line }));
}
