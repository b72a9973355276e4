import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { parseJsonc } from '../jsonc';
import { isInGitFolder } from '../store/containment';
import type { Mistake, Settings } from './settings';

// This module is loaded on demand, when the language is already chosen.
const INSIDE = t`must be a path inside the project, such as "docs/notes"`;
const projectPath = v.pipe(
  v.string(INSIDE),
  v.transform((path) => posix.normalize(path.replaceAll('\\', '/')).replace(/(.)\/$/, '$1')),
  v.check((path) => !/^(\/|[a-z]:|\.\.(\/|$))/i.test(path) && !isInGitFolder(path), INSIDE),
);
const pathOrOff = v.union([projectPath, v.literal(false)], t`${INSIDE}, or false`);
const megabytes = v.pipe(v.number(t`must be a number`), v.gtValue(0, t`must be more than 0`));
const WHOLE = t`must be a whole number`;
const wholeNumber = v.pipe(v.number(WHOLE), v.safeInteger(WHOLE));
const threshold = v.pipe(wholeNumber, v.minValue(1, t`must be at least 1`));

function setting<T>(type: v.GenericSchema<T>, description: string): v.OptionalSchema<v.GenericSchema<T>, undefined> {
  return v.optional(v.pipe(type, v.description(description)));
}

const IMAGE = t`must be an image name, such as "shop-web:latest"`;
const SOURCES = t`must list files, folders or globs, such as ["src"]`;
const build = v.pipe(
  v.object(
    {
      output: setting(projectPath, 'The file or folder that the build writes.'),
      image: setting(
        v.pipe(v.string(IMAGE), v.regex(/^[A-Za-z\d][\w.:/@-]{0,400}$/, IMAGE)),
        'The container image that the build makes.',
      ),
      sources: v.pipe(
        v.array(projectPath, SOURCES),
        v.minLength(1, SOURCES),
        v.description('The files, folders or globs that it is built from.'),
      ),
    },
    // The object also reports a key that is missing.
    ({ path }) => (path ? SOURCES : t`must be an object, such as { "output": "dist", "sources": ["src"] }`),
  ),
  v.check(({ output, image }) => !output !== !image, t`must have either "output" or "image"`),
);

const NO_OBJECT = t`it must be a JSON object`;
export const settingsSchema = v.object(
  {
    language: setting(
      v.picklist(['en', 'zh-TW'], t`must be "en" or "zh-TW"`),
      'The language of the labels in new task files.',
    ),
    taskFolder: setting(
      projectPath,
      'A folder of the work tree for task files and the interruption log, such as docs/_meta. Default: the store.',
    ),
    journalFolder: setting(
      v.literal('.devlog', t`must be ".devlog"`),
      'With ".devlog", the journal is kept in that folder of the work tree. Default: the store.',
    ),
    handoffFolder: setting(pathOrOff, 'Where handoffs are written, or false for none. Default: docs/retros.'),
    retroFolder: setting(pathOrOff, 'Where retros are written, or false for none. Default: docs/retros.'),
    memoryFolder: setting(
      pathOrOff,
      'Where work memory is kept, or false for none. Default: AgentCommands/WorkMemory if it exists, else docs/work-memory.',
    ),
    briefBytes: setting(
      v.pipe(wholeNumber, v.minValue(500, t`must be at least 500`)),
      'The most bytes that the brief may take. Default: 4000.',
    ),
    inject: setting(
      v.boolean(t`must be true or false`),
      'Give connected agents the brief and reminders. With false, their rounds are still recorded. Default: true.',
    ),
    shareFacts: setting(
      v.boolean(t`must be true or false`),
      'With false, the decisions, insights and risks stay out of your facts across projects, and so out of sync. Default: true.',
    ),
    builds: setting(v.array(build, t`must be a list`), 'Build outputs and images to check against their sources.'),
    keepSessions: setting(
      v.boolean(t`must be true or false`),
      'Once an agent is connected, keep masked copies of past sessions after the agents delete them. Default: true.',
    ),
    snapshotCount: setting(
      v.pipe(wholeNumber, v.minValue(2, t`must be at least 2`)),
      'The most snapshots that are kept, besides those of lost work. Default: 200.',
    ),
    snapshotStoreMegabytes: setting(megabytes, 'The most space that all snapshots may take, in MB. Default: 200.'),
    snapshotFileMegabytes: setting(megabytes, 'Snapshots skip a file that is larger than this, in MB. Default: 10.'),
    strict: setting(
      v.boolean(t`must be true or false`),
      'Enforce the journal’s rules, where the default only reminds. Default: false; true for a devlog-tracker journal.',
    ),
    checkpointRounds: setting(threshold, 'The journal gets a checkpoint after this many rounds. Default: 20.'),
    segmentMinutes: setting(threshold, 'An agent is asked for a note after this many silent minutes. Default: 10.'),
    spanTicks: setting(threshold, 'In a span, this many automatic turns share one round. Default: 5.'),
    reminderTurns: setting(
      threshold,
      'An agent is asked for why and what next after this many changing turns. Default: 5.',
    ),
    saveToolCalls: setting(threshold, 'The task is saved after this many tool calls. Default: 10.'),
    saveMinutes: setting(threshold, 'The task is saved after this many minutes of an agent’s work. Default: 30.'),
    freshSessionTurns: setting(threshold, 'A fresh session is suggested after this many turns. Default: 50.'),
  },
  NO_OBJECT,
);

/** Keeps each setting that is right. It never throws, as a mistake must not stop the recording. */
export function parseSettings(text: string): Partial<Settings> {
  const { value, problem } = parseJsonc(text);
  const mistakes: Mistake[] = problem ? [{ line: problem.line, text: t`it is not valid JSON (${problem.cause})` }] : [];
  const isObject = value !== null && typeof value === 'object' && !Array.isArray(value);
  if (!isObject && !problem) mistakes.push({ line: 1, text: NO_OBJECT });
  const settings: Record<string, unknown> = {};
  for (const [typed, given] of Object.entries(isObject ? value : {})) {
    const line = text.slice(0, Math.max(0, text.indexOf(JSON.stringify(typed)))).split(/\r\n?|\n/).length;
    const [key, type] =
      Object.entries(settingsSchema.entries).find(([key]) => key.toLowerCase() === typed.trim().toLowerCase()) ?? [];
    if (!key || !type) {
      if (typed !== '$schema') mistakes.push({ line, text: t`there is no setting "${typed}"` });
      continue;
    }
    const results = readingsOf(given).map((reading) => v.safeParse(type, reading, { abortPipeEarly: true }));
    const { output: data, issues } = results.find(({ success }) => success) ?? results[0] ?? {};
    const placeOf = ({ path }: v.GenericIssue): string => [key, ...(path ?? []).map((step) => step.key)].join('.');
    if (issues) mistakes.push(...issues.map((issue) => ({ line, text: `${placeOf(issue)} ${issue.message}` })));
    else if (key in settings && settings[key] !== data) mistakes.push({ line, text: t`${key} is set twice` });
    else settings[key] = data;
  }
  return mistakes.length > 0 ? { ...settings, mistakes } : settings;
}

/** What a value may mean, the likeliest first: `"6000"` is a number, `"False"` a switch and `"zh-tw"` a language. */
function readingsOf(given: unknown): unknown[] {
  const inLowerCase = (entry: unknown): unknown =>
    entry && typeof entry === 'object'
      ? Object.fromEntries(Object.entries(entry).map(([key, value]) => [key.toLowerCase(), value]))
      : entry;
  if (Array.isArray(given)) return [given.map(inLowerCase)];
  if (typeof given !== 'string') return [given];
  const plain = given.trim().toLowerCase();
  const literal = /^(true|false|\d+(\.\d+)?)$/.test(plain)
    ? [plain === 'true' || (plain !== 'false' && Number(plain))]
    : [];
  return [...literal, given, plain.replace(/-tw$/, '-TW')];
}
