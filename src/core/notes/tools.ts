/** Where the planning tools keep their plans. It reads no file, as every brief and every search looks here. */
import { join, posix } from 'node:path';
import { entriesIn, statsOf } from '../base/store/glance';
import { escapeRegExp } from '../base/text';

export interface Tool {
  /** From the project's root. A star stands for any part of one name. */
  places: string[];
  /** `checklist`: Markdown boxes. `header`: Markdown under YAML. `records`: JSON. `prose`: like any other note. */
  format: 'checklist' | 'header' | 'records' | 'prose';
  /** The file in which the tool names the plan at hand, and the key, if it is JSON. */
  pointer?: { path: string; key?: string };
  /** What a box holds while its task is being worked on. Elsewhere a dash means that the task was dropped. */
  busyTick?: string;
}

const TOOLS = {
  Kiro: { places: ['.kiro/specs/*/tasks.md'], format: 'checklist', busyTick: '-' },
  'spec-kit': {
    places: ['specs/*/tasks.md', '.specify/specs/*/tasks.md'],
    format: 'checklist',
    pointer: { path: '.specify/feature.json', key: 'feature_directory' },
  },
  OpenSpec: { places: ['openspec/changes/*/tasks.md'], format: 'checklist' },
  'Backlog.md': { places: ['backlog/tasks/*.md', '.backlog/tasks/*.md'], format: 'header' },
  Cursor: { places: ['.cursor/plans/*.md', '*.plan.md'], format: 'header' },
  'Task Master': {
    places: ['.taskmaster/tasks/tasks.json', 'tasks/tasks.json', 'tasks.json'],
    format: 'records',
    pointer: { path: '.taskmaster/state.json', key: 'currentTag' },
  },
  beads: { places: ['.beads/issues.jsonl', '.beads/beads.jsonl'], format: 'records' },
  Ralph: {
    places: ['prd.json', 'ralph/prd.json', '.ralph/prd.json', 'scripts/ralph/prd.json', 'tasks/prd.json'],
    format: 'records',
  },
  'planning-with-files': {
    places: ['.planning/*/task_plan.md'],
    format: 'prose',
    pointer: { path: '.planning/.active_plan' },
  },
} satisfies Record<string, Tool>;

export interface ToolPlans {
  tool: Tool;
  paths: string[];
}

/** For each tool that has any. `top` has the names in the root, which rule out most places. */
export function listPlans(root: string, top: string[]): ToolPlans[] {
  return Object.values(TOOLS).flatMap((tool) => {
    const paths = tool.places.flatMap((place) => {
      const [first = '', ...rest] = place.split('/');
      return matching(first, top).flatMap((name) => filesAt(root, name, rest));
    });
    return paths.length > 0 ? { tool, paths } : [];
  });
}

/** By how the path ends, so that a plan of a subproject or of another project is known too. */
export function toolOf(path: string): Tool | undefined {
  const names = path.split(/[\\/]/);
  const endsIn = (parts: string[]): boolean =>
    parts.every((part, at) => matching(part, [names.at(at - parts.length) ?? '']).length > 0);
  return Object.values(TOOLS).find(({ places }) => places.some((place) => endsIn(place.split('/'))));
}

function filesAt(root: string, path: string, [part, ...rest]: string[]): string[] {
  if (!part) return statsOf(join(root, path))?.isFile() && !/^readme\./i.test(posix.basename(path)) ? [path] : [];
  if (!part.includes('*')) return filesAt(root, `${path}/${part}`, rest);
  const entries = entriesIn(join(root, path)).filter((entry) => rest.length === 0 || !entry.isFile());
  const names = entries.map(({ name }) => name).sort();
  return matching(part, names).flatMap((name) => filesAt(root, `${path}/${name}`, rest));
}

function matching(part: string, names: string[]): string[] {
  if (!part.includes('*')) return names.filter((name) => name === part);
  const pattern = new RegExp(`^${part.split('*').map(escapeRegExp).join('.+')}$`, 'i');
  return names.filter((name) => pattern.test(name));
}
